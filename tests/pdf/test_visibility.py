import pymupdf
import pytest

from tests.layout.drawn import line, pdf, phrases, read, rectangle, show, width

AREA = rectangle(40, 88, 200, 104)
SECRET = show(50, 100, "secret")
OTHER = show(50, 300, "shown")


@pytest.mark.parametrize(
    "drawing",
    [
        show(50, 100, "secret", state="3 Tr"),
        show(50, 100, "secret", state="1 g"),
        show(50, 100, "secret", state="1 g") + line(60, 50, 60, 150),
        show(50, 100, "secret", 0.1),
        show(-200, 100, "secret"),
        SECRET + f"q 1 g {AREA} f Q ",
        SECRET + f"{AREA} f ",
        f"{AREA} f " + SECRET,
        f"q {rectangle(0, 0, 40, 200)} W n {SECRET} Q ",
        f"q {rectangle(40, 70, 200, 93.5)} W n {show(50, 100, 'SECRET')} Q "
        + line(40, 93.5, 200, 93.5),
    ],
    ids=[
        "unpainted",
        "white",
        "white across a ruling",
        "tiny",
        "off the page",
        "whited out",
        "blacked out",
        "black on black",
        "clipped",
        "clipped to a sliver",
    ],
)
def test_what_cannot_be_seen_is_not_text(tmp_path, drawing):
    assert phrases(read(tmp_path, drawing + OTHER)) == ["shown"]


@pytest.mark.parametrize(
    "drawing",
    [
        f"{AREA} f " + show(50, 100, "seen", state="1 g"),
        f"q 1 g {AREA} f Q " + show(50, 100, "seen"),
        show(50, 100, "seen") + f"{AREA} {rectangle(42, 90, 198, 102)} f* ",
        show(50, 100, "seen") + line(40, 97, 200, 97),
        f"q {rectangle(40, 70, 200, 98)} W n {show(50, 100, 'seen')} Q " + line(40, 98, 200, 98),
    ],
    ids=["white on black", "on a white box", "in a frame", "struck through", "feet clipped"],
)
def test_what_can_be_seen_is_text(tmp_path, drawing):
    assert phrases(read(tmp_path, drawing)) == ["seen"]


def test_a_correction_replaces_what_it_covers(tmp_path):
    drawing = show(50, 100, "100.00") + f"q 1 g {AREA} f Q " + show(50, 100, "250.00")
    assert phrases(read(tmp_path, drawing)) == ["250.00"]


def test_the_next_cell_hides_the_end_of_a_long_one(tmp_path):
    cell = f"q 0.9 g {rectangle(50 + width('Northern Fre'), 88, 300, 104)} f Q "
    drawing = show(50, 100, "Northern Freight") + cell + show(200, 100, "12")
    assert phrases(read(tmp_path, drawing)) == ["Northern Fre", "12"]


def test_a_highlight_hides_nothing(tmp_path):
    document = pdf(show(50, 100, "marked"))
    page = document[0]
    page.add_highlight_annot((40, 88, 200, 104))
    page.add_rect_annot((40, 88, 200, 104))
    assert phrases(read(tmp_path, document)) == ["marked"]


def test_a_picture_hides_what_was_drawn_before_it(tmp_path):
    document = pdf(SECRET + OTHER)
    blank = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 8, 8))
    blank.clear_with(255)
    document[0].insert_image((40, 88, 200, 104), pixmap=blank, keep_proportion=False)
    page = read(tmp_path, document)
    assert (phrases(page), page.pictures) == (["shown"], [(40, 88, 200, 104)])


def test_a_filled_form_field_is_text(tmp_path):
    document = pdf(show(50, 100, "Name"))
    field = pymupdf.Widget()
    field.field_type, field.field_name = pymupdf.PDF_WIDGET_TYPE_TEXT, "name"
    field.rect, field.field_value, field.text_fontsize = (
        pymupdf.Rect(100, 89, 300, 103),
        "Ada King",
        10,
    )
    document[0].add_widget(field)
    assert phrases(read(tmp_path, document)) == ["Name", "Ada King"]


@pytest.mark.parametrize("state", ["3 Tr", "0 Tr"], ids=["unpainted", "under the picture"])
def test_an_ocr_layer_is_used(tmp_path, state):
    picture = pdf(show(50, 100, "scanned words" + " and more" * 6))[0].get_pixmap(dpi=150)
    document = pdf(show(50, 100, "scanned w0rds" + " and more" * 6, state=state))
    document[0].insert_image(document[0].rect, pixmap=picture)
    assert phrases(read(tmp_path, document)) == ["scanned w0rds" + " and more" * 6]


def with_ligature(drawing, letters):
    """Return a file and its font, whose code 28 is drawn as "fi" and stands for these letters."""
    document = pdf(drawing)
    font = next(entry[0] for entry in document[0].get_fonts() if entry[4] == "helv")
    table = document.get_new_xref()
    document.update_object(table, "<<>>")
    meaning = letters.encode("utf-16-be").hex().encode()
    ranges = b"2 beginbfrange\n<1c><1c><%b>\n<61><7a><0061>\nendbfrange" % meaning
    document.update_stream(
        table, b"begincmap 1 begincodespacerange <00><ff> endcodespacerange " + ranges + b" endcmap"
    )
    document.xref_set_key(font, "ToUnicode", f"{table} 0 R")
    document.xref_set_key(font, "Encoding", "<</Differences[28/fi]>>")
    return document, font


def test_a_ligature_that_ghostscript_cut_short_is_whole(tmp_path):
    document, _ = with_ligature(show(50, 100, "\\034nd"), "i")
    document.set_metadata({"producer": "GPL Ghostscript 9.06"})
    assert phrases(read(tmp_path, document)) == ["find"]


@pytest.mark.parametrize("ascent", [700, 1])
def test_a_ligature_in_a_low_font_is_no_wider_than_its_glyph(tmp_path, ascent):
    document, font = with_ligature(show(50, 100, "\\034 nd"), "fi")
    metrics = f"/FontName/Helvetica/Flags 32/Ascent {ascent}/Descent -1"
    document.xref_set_key(font, "FontDescriptor", f"<<{metrics}>>")
    document.xref_set_key(font, "BaseFont", "/Low")
    page = read(tmp_path, document)
    assert [word.text for word in page.words] == ["fi", "nd"]
    assert page.words[0].x1 == pytest.approx(55, abs=0.1)


def test_a_glyph_without_a_meaning_is_marked(tmp_path):
    assert phrases(read(tmp_path, show(50, 100, "12\\0015"))) == ["12\ufffd5"]
