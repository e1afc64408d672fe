"""The style of a span of text, from its font's name and flags."""

import re
from functools import lru_cache

import pymupdf

from lixtopdf.pdf.words import Style, interned

_SUBSET = re.compile(r"^(?:[A-Z]{6}\+)+")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi)|[-,]Bd|-Medi(?:Ital)?$|^(?:CM|SF|EC)(?:SS)?BX|-B$")
_ITALIC = re.compile(r"(?i:ital|oblique|kursiv)|[-,]\w*It$|^(?:CM|SF|EC)(?:BX)?(?:TI|SL)")
_MONO = re.compile(
    r"(?i:courier|mono(?!type)|nimbusmon|menlo|consol|typewriter|letter ?gothic)|^(?:CM|SF)TT"
)
_VARIANT = re.compile(r"[-,].*|(?:PS|MT|Regular|(?:Semi|Demi)?[Bb]old|Italic|Oblique)+$")


@lru_cache(maxsize=4096)
def style_of(font: str, size: float, flags: int, colour: int) -> Style:
    """Return the style for a font's name and PyMuPDF's flags. Many fonts leave the flags unset."""
    name = _SUBSET.sub("", font).replace(" ", "")
    return interned(
        Style(
            font=_VARIANT.sub("", _VARIANT.sub("", name)) or name,
            size=round(size, 1) if size > 0.1 else 0.1,
            bold=bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD.search(name)),
            italic=bool(flags & pymupdf.TEXT_FONT_ITALIC or _ITALIC.search(name)),
            mono=bool(flags & pymupdf.TEXT_FONT_MONOSPACED or _MONO.search(name)),
            colour=colour & 0xFFFFFF,
        )
    )
