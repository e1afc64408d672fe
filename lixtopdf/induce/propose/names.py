"""Names a field after its label or heading."""

import re
import unicodedata
from collections.abc import Container

from lixtopdf.concepts.ontology import builtin
from lixtopdf.induce.propose.aims import UNNAMED
from lixtopdf.induce.propose.items import FIGURES, family_of
from lixtopdf.wrapper.validity import RESERVED

NAME_LENGTH = 28
"""Characters: about what a column of a spreadsheet shows."""
_IDENTIFIER = re.compile(r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d{4}|\d[./]\d+[./]\d")
_NAME_BY_KIND = {"number": "number", "calendar": "date", "clock": "time", "code": "code"}


def name_from(wording: str, kind: str, taken: Container[str]) -> str:
    """Turn a label into a name that is not taken. Without a label, the kind of value serves."""
    if (
        family_of(wording) in FIGURES
        or _IDENTIFIER.search(wording)
        or builtin().find("calendar", wording)
    ):
        wording = ""  # it is some record's data, which a wrapper must not keep
    text = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]", "", wording)).lower()
    text = text.replace("#", " no ").replace("%", " percent ")
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    while len(words) > 1 and len("_".join(words)) > NAME_LENGTH:
        words.pop()
    name = base = "_".join(words)[:NAME_LENGTH] or _NAME_BY_KIND.get(kind, UNNAMED)
    count = 1
    while name in taken or name in RESERVED:
        count += 1
        name = f"{base}_{count}"
    return name
