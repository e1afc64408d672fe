"""Documents of a family, changed or broken as publishers change and break them."""

import pymupdf

from tests.generator.data import LABELS
from tests.generator.families import draw, family, kind_of
from tests.generator.job import ODD
from tests.generator.task import Document

DAMAGES = (
    "new column",
    "renamed label",
    "removed label",
    "restyled row",
    "lost page",
    "garbled font",
)
# A text map that sends every one-byte code to the private use area.
GARBLE = b"""/CIDInit /ProcSet findresource begin 12 dict begin begincmap
1 begincodespacerange <00> <FF> endcodespacerange
1 beginbfrange <21> <FF> <E021> endbfrange
endcmap CMapName currentdict /CMap defineresource pop end end"""


def damaged(seed, damage, kind=None, options=None):
    """A fourth document of `family(seed, kind, options)`, or None if it cannot be so damaged.

    Its rows are what the publisher meant. After a lost page or a garbled font they cannot all be
    read, so the only right outcome is a flag. A page is lost only where the pages are numbered.
    """
    if damage not in DAMAGES:
        raise ValueError(f"unknown damage {damage!r}; choose from {', '.join(DAMAGES)}")
    kind, index = kind or kind_of(seed), ODD + 1
    fields = family(seed, kind, options).fields
    job = draw(seed, kind, index, options)
    records = list(job.root.levels())[-1]
    record = records[len(records) // 2]
    pieces = [piece for value in record.filled().values() for piece in value.pieces]

    if damage == "new column":
        job = draw(seed, kind, index, options, new_column=True)
        if "batch" not in job.labels:
            return None
    elif damage.endswith("label"):
        names = sorted(job.labels & {field.rpartition("_")[2] for field in fields})
        if not names:
            return None
        name = job.random.choice(names)
        wording = LABELS[name][-1] if damage == "renamed label" else ""
        job = draw(seed, kind, index, options, reworded={name: wording})
    elif damage == "restyled row":
        for piece in pieces:
            piece.font = piece.font.but(bold=not piece.font.bold, italic=True, colour="#c00000")
    job.watermark()
    if damage == "lost page":
        numbered = "furniture" in job.traits or kind == "line-printer"
        lost, last = pieces[-1].page, len(job.sheet.pages)
        # Without a page count, nothing shows that the last page is gone.
        if not numbered or last == 1 or (kind == "line-printer" and lost == last):
            return None
        del job.sheet.pages[lost - 1]

    document = Document.of(f"{damage.replace(' ', '-')}.pdf", job.sheet, job.root, fields)
    if damage == "garbled font":
        return _garbled(document, pieces[-1]) if job.data.space else None
    return document


def _garbled(document, piece):
    with pymupdf.open(stream=document.pdf) as pdf:
        text_map = pdf.get_new_xref()
        pdf.update_object(text_map, "<<>>")
        pdf.update_stream(text_map, GARBLE)
        for xref, _, _, face, *_ in pdf.get_page_fonts(piece.page - 1):
            if face == piece.font.face:
                pdf.xref_set_key(xref, "ToUnicode", f"{text_map} 0 R")
        return Document(document.name, pdf.tobytes(no_new_id=True), document.rows, document.values)
