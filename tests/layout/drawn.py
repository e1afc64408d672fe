"""Pages that are written operator by operator, so that a test says exactly how text is drawn."""

import pymupdf

from lixtopdf.layout.document import Document

WIDTH, HEIGHT = 600, 800


def show(x, y, string, size=10, font="helv", state=""):
    """Return the operators for a string, or a TJ array, whose baseline starts at x and y."""
    operator = f"{string} TJ" if string.startswith("[") else f"({string}) Tj"
    return f"q BT {state} /{font} {size} Tf {x} {HEIGHT - y} Td {operator} ET Q\n"


def rectangle(x0, y0, x1, y1):
    return f"{x0} {HEIGHT - y1} {x1 - x0} {y1 - y0} re "


def line(x0, y0, x1, y1):
    return f"{x0} {HEIGHT - y0} m {x1} {HEIGHT - y1} l S\n"


def width(string, size=10, font="helv"):
    return pymupdf.get_text_length(string, font, size)


def pdf(*pages):
    """Return an open file with one page for each content stream."""
    document = pymupdf.open()
    for operators in pages:
        page = document.new_page(width=WIDTH, height=HEIGHT)
        for font in ("helv", "hebo", "cour"):
            page.insert_font(font)
        stream = document.get_new_xref()
        document.update_object(stream, "<<>>")
        document.update_stream(stream, operators.encode("latin-1") or b" ")
        page.set_contents(stream)
    return document


def opened(folder, document):
    path = folder / f"{len(list(folder.iterdir()))}.pdf"
    document.save(path)
    return Document(path)


def read(folder, content):
    """Return the first page of an open file, or the page that a content stream draws."""
    with opened(folder, pdf(content) if isinstance(content, str) else content) as document:
        return document.page(1)


def phrases(page):
    return [phrase.text for phrase in page.phrases]


def words(page):
    return [word.text for word in page.words]
