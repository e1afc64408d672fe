"""Mends the fonts of files from old Ghostscripts, which map a ligature to its last letter only."""

import re

import pymupdf

_NAME = re.compile(r"ff[il]?|f[il]|[A-Za-z](?:_[a-z])+")
_REFERENCE = re.compile(r"(\d{1,9}) 0 R")


def may_have_cut_ligatures(document: pymupdf.Document) -> bool:
    """Whether Ghostscript wrote the file. Tools that cut out pages leave no producer at all."""
    kind, producer = document.xref_get_key(-1, "Info/Producer")
    return kind == "null" or "Ghostscript" in producer


def mend_ligatures(document: pymupdf.Document, page: pymupdf.Page, seen: set[int]) -> None:
    """Give the page's ligatures the letters that their glyphs' names spell, in memory only."""
    _, fonts = document.xref_get_key(page.xref, "Resources/Font")
    if found := re.fullmatch(_REFERENCE, fonts):
        fonts = document.xref_object(int(found[1]))
    for font in {int(number) for number in _REFERENCE.findall(fonts)} - seen:
        if not 0 < font < document.xref_length():
            continue
        seen.add(font)
        kind, reference = document.xref_get_key(font, "ToUnicode")
        if kind != "xref" or not (ligatures := _ligatures(document, font)):
            continue
        number = int(reference.split()[0])
        table = original = document.xref_stream(number) or b""
        for code, letters in ligatures.items():
            entry = f"<{code:02x}><{code:02x}><{{}}>"
            cut, whole = (entry.format(s.encode("utf-16-be").hex()) for s in (letters[-1], letters))
            table = table.replace(cut.encode(), whole.encode())
        if table != original:
            document.update_stream(number, table, compress=False)


def _ligatures(document: pymupdf.Document, font: int) -> dict[int, str]:
    _, differences = document.xref_get_key(font, "Encoding/Differences")
    ligatures = {}
    code = 0
    for name, number in re.findall(r"/([^\s/\[\]]*)|(\d{1,3})", differences):
        if _NAME.fullmatch(name):
            ligatures[code] = name.replace("_", "")
        code = int(number) if number else code + 1
    return ligatures
