"""Normal forms of text: `fold` to compare labels, and `plain` to read values."""

import unicodedata
from collections.abc import Callable

_LOOK_ALIKES = {
    **dict.fromkeys("‐‑‒–—―−﹣\N{SOFT HYPHEN}", "-"),
    **dict.fromkeys("’‘′´ʼ٬", "'"),
    **dict.fromkeys("”″", '"'),
    "٫": ".",
    "،": ",",
    "٪": "%",
}
_FULL_WIDTH_FORMS = range(0xFF01, 0xFFE7)
# Latin, Greek and Cyrillic accents, and the optional vowel points of Hebrew and Arabic. The marks
# of other scripts are part of the spelling.
_ACCENTS = (range(0x0300, 0x0370), range(0x0591, 0x05C8), range(0x064B, 0x0660))


class _Table(dict[int, str | None]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, replace: Callable[[str], str]) -> None:
        self._replace = replace

    def __missing__(self, code: int) -> str | None:
        replacement = self[code] = self._replace(chr(code)) or None
        return replacement


def _folded(character: str) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return "".join(
        part
        for part in parts.replace("œ", "oe").replace("æ", "ae").replace("ı", "i")
        if unicodedata.category(part)[0] in "LNM"
        and not any(ord(part) in accents for accents in _ACCENTS)
    )


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character.isspace() or character in "\u200b\u200e\u200f\u061c":
        return " "
    if ord(character) in _FULL_WIDTH_FORMS:
        return unicodedata.normalize("NFKC", character)[0]
    return _LOOK_ALIKES.get(character, character)


_FOLDED = _Table(_folded)
_PLAIN = _Table(_plain)


def fold(text: str) -> str:
    """Keep only letters and digits, without case or accents: "Échéance :" gives "echeance"."""
    folded = text.translate(_FOLDED)
    return folded if folded.isascii() else unicodedata.normalize("NFC", folded)


def plain(text: str) -> str:
    """Write digits, spaces, dashes and full-width forms in ASCII, a character for a character.

    Raised digits stay raised, so that a footnote mark never becomes part of a number.
    """
    return text if text.isascii() and text.isprintable() else text.translate(_PLAIN)


def tidy(text: str) -> str:
    """The `plain` text with single spaces, and none at its ends."""
    return " ".join(plain(text).split())
