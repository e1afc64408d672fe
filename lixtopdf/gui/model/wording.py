"""Words counts and command lines."""

import re
import shlex
import sys
from collections.abc import Sequence


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def quoted(words: Sequence[str], *, powershell: bool = sys.platform == "win32") -> str:
    """Join words so that the shell passes each on unchanged."""
    if not powershell:
        return shlex.join(words)
    # PowerShell takes curly single quotes for straight ones, and each is escaped by doubling.
    return " ".join(
        word
        if re.fullmatch(r"[\w\\:./-]+", word)
        else "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
        for word in words
    )
