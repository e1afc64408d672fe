import pymupdf
import pytest

from lixtopdf.layout.text import text_of
from lixtopdf.spatial.box import Box
from tests.layout.drawn import line, pdf, phrases, read, show, width, words


def one_by_one(x, y, text, tracking=0):
    steps = [width(text[:i]) + tracking * i for i in range(len(text))]
    return "".join(show(x + step, y, c) for step, c in zip(steps, text, strict=True) if c != " ")


def test_a_word_knows_its_style_and_place(tmp_path):
    (word,) = read(tmp_path, show(50, 100, "Total", 20, "hebo", "1 0 0 rg")).words
    style = word.style
    assert (style.font, style.size, style.bold, style.colour) == ("Helvetica", 20, True, 0xFF0000)
    place = (word.x0, word.y0, word.x1, word.y1, word.baseline)
    assert place == pytest.approx((50, 84, 50 + width("Total", 20, "hebo"), 104, 100))


def test_wide_gaps_part_phrases(tmp_path):
    page = read(
        tmp_path, show(50, 100, "Net  amount     12.50") + show(50, 120, "a b  c", font="cour")
    )
    assert phrases(page) == ["Net amount", "12.50", "a b", "c"]
    assert [row.text for row in page.lines] == ["Net amount 12.50", "a b c"]


def test_lines_do_not_follow_the_drawing_order(tmp_path):
    page = read(
        tmp_path,
        show(200, 120, "d") + show(200, 101, "b") + show(50, 120, "c") + show(50, 100, "a"),
    )
    assert [row.text for row in page.lines] == ["a b", "c d"]


@pytest.mark.parametrize(
    "drawing",
    [
        one_by_one(50, 100, "Grand Total 2024"),
        one_by_one(50, 100, "Grand Total 2024", tracking=2.5),
        show(50, 100, "Grand Total 2024", state="3 Tc"),
        show(50, 100, "[(Grand) -200 (Total) -200 (2024)]"),
        show(50, 100, "[(Gra ) 278 (nd Total 2024)]"),
        show(50, 100, "Grand Total 2024") + show(50.3, 100.2, "Grand Total 2024"),
        show(50, 100, "Grand Total 2024")
        + show(50, 300, " ")
        + show(50.3, 100, "Grand Total 2024"),
        show(50, 100, "Grand Total 2024", state="60 Tz"),
        "BT /helv 10 Tf 1 0 0.3 1 50 700 Tm (Grand Total 2024) Tj ET",
    ],
    ids=[
        "glyph by glyph",
        "spaced glyph by glyph",
        "letter-spaced",
        "no space characters",
        "space without width",
        "overprinted",
        "overprinted later",
        "condensed",
        "slanted",
    ],
)
def test_words_do_not_depend_on_how_they_are_drawn(tmp_path, drawing):
    page = read(tmp_path, drawing)
    assert words(page) == ["Grand", "Total", "2024"]
    assert phrases(page) == ["Grand Total 2024"]


def test_single_digits_in_close_columns_are_not_one_number(tmp_path):
    assert words(read(tmp_path, one_by_one(50, 100, "10421", tracking=5))) == list("10421")


def test_a_long_cell_that_runs_under_the_next_is_not_interleaved(tmp_path):
    page = read(tmp_path, show(50, 100, "Northern Freight Company") + show(130, 100, "Leeds"))
    assert phrases(page) == ["Northern Freight Company", "Leeds"]


@pytest.mark.parametrize(
    "cells", [("Freight", "12.50"), ("01/02/24", "03/04/24"), ("Freight", "Leeds")]
)
def test_cells_that_overlap_a_little_in_one_string_are_parted(tmp_path, cells):
    assert phrases(read(tmp_path, show(50, 100, f"[({cells[0]}) 400 ({cells[1]})]"))) == list(cells)


def test_numbers_that_nearly_touch_stay_apart(tmp_path):
    page = read(tmp_path, show(50, 100, "1,250") + show(51 + width("1,250"), 100, "310"))
    assert page.lines[0].text == "1,250 310"


def test_a_value_that_touches_its_label_is_a_word_of_its_own(tmp_path):
    page = read(tmp_path, show(50, 100, "Date:") + show(50 + width("Date:"), 100, "4 May"))
    assert words(page) == ["Date:", "4", "May"]


def test_a_change_of_style_starts_a_glued_word(tmp_path):
    page = read(
        tmp_path,
        show(50, 100, "un", font="hebo") + show(50 + width("un", font="hebo"), 100, "paid"),
    )
    assert [(word.text, word.glued) for word in page.words] == [("un", False), ("paid", True)]
    assert phrases(page) == ["unpaid"]


def test_a_bold_word_that_is_drawn_later_fills_its_hole(tmp_path):
    hole = 50 + width("is ")
    after = hole + width("not ", font="hebo")
    page = read(
        tmp_path,
        show(50, 100, "is") + show(after, 100, "due") + show(hole, 100, "not", font="hebo"),
    )
    assert phrases(page) == ["is not due"]


@pytest.mark.parametrize(
    ("base", "mark", "text"),
    [("24.91", "2", "24.91²"), ("m", "2", "m²"), ("1", "st", "1st"), ("17", "a", "17ᵃ")],
)
def test_a_raised_mark_never_fuses_with_a_number(tmp_path, base, mark, text):
    page = read(tmp_path, show(50, 100, base) + show(50 + width(base), 96, mark, 6))
    assert phrases(page) == [text]
    assert [word.raised for word in page.words] == [False, True]


def test_a_mark_of_the_same_size_is_raised_too(tmp_path):
    page = read(tmp_path, "BT /helv 10 Tf 50 700 Td (24.91) Tj 4 Ts (2) Tj 0 Ts ( and 7) Tj ET")
    assert phrases(page) == ["24.91² and 7"]


def test_text_after_a_subscript_is_not_raised(tmp_path):
    x = 50 + width("H")
    page = read(
        tmp_path, show(50, 100, "H") + show(x, 102.5, "2", 7) + show(x + width("2", 7), 100, "O")
    )
    assert phrases(page) == ["H2O"]


@pytest.mark.parametrize(
    "drawing",
    [
        show(50, 100, "[(B\xa8) 445 (orse)]"),
        show(50, 100, "[(Bo) 445 (\xa8) -112 (rse)]"),
        show(50, 100, "B\xa8") + show(50 + width("B") - 1.1, 100, "orse"),
    ],
)
def test_a_separate_accent_joins_its_letter(tmp_path, drawing):
    assert words(read(tmp_path, drawing)) == ["Börse"]


def test_a_leader_is_a_phrase_of_its_own(tmp_path):
    short = show(50 + width("Rent" + "." * 20) - width("Long label..."), 120, "Long label...")
    page = read(
        tmp_path, show(50, 100, "Rent" + "." * 20 + "12") + short + show(50, 140, "and so on...")
    )
    assert [(p.text, p.leader) for p in page.lines[0].phrases] == [
        ("Rent", False),
        ("." * 20, True),
        ("12", False),
    ]
    assert phrases(page)[3:] == ["Long label", "...", "and so on..."]


def test_a_ruling_parts_words_but_not_a_word_that_overflows(tmp_path):
    x = 51.4 + width("12")
    page = read(
        tmp_path, show(50, 100, "12 Leeds") + show(50, 115, "Overflow") + line(x, 80, x, 130)
    )
    assert phrases(page) == ["12", "Leeds", "Overflow"]


def test_a_box_selects_the_characters_whose_centres_it_holds(tmp_path):
    page = read(tmp_path, show(50, 100, "No.4711 of May") + show(50, 112, "next line"))
    box = Box(50 + width("No.") + 1, 92, 50 + width("No.4711 of") - 1, 102)
    selected = page.select(box)
    assert text_of(selected) == "4711 of"
    assert selected[0].x0 == pytest.approx(50 + width("No."))
    assert page.edges(page.words[0]) == pytest.approx([50 + width("No.4711"[:i]) for i in range(8)])


@pytest.mark.parametrize(
    "text", ["שלום עולם 47 פעמים", "שמי Anna Lee היום", "The word שלום עולם is here"]
)
def test_right_to_left_text_is_read_in_its_own_order(tmp_path, text):
    document = pdf("")
    direction = "ltr" if text[0].isascii() else "rtl"
    document[0].insert_htmlbox((50, 50, 500, 100), f'<p dir="{direction}">{text}</p>')
    assert phrases(read(tmp_path, document)) == [text]


def test_ideographs_have_no_spaces_but_close_cells_are_parted(tmp_path):
    document = pdf("")
    document[0].insert_text((50, 100), "患者の発生状況", fontname="japan", fontsize=10)
    document[0].insert_text((128, 100), "合計", fontname="japan", fontsize=10)
    assert phrases(read(tmp_path, document)) == ["患者の発生状況", "合計"]


@pytest.mark.parametrize("turn", [90, 180, 270])
@pytest.mark.parametrize("by_page", [True, False])
def test_a_turned_page_is_turned_back(tmp_path, turn, by_page):
    document = pdf("")
    page = document[0]
    page.insert_text((300, 400), "first line", rotate=0 if by_page else turn)
    page.draw_rect((200, 300, 400, 500))
    page.set_rotation(turn if by_page else 0)
    shown = page.search_for("first")[0] * page.rotation_matrix
    upright = read(tmp_path, document)
    assert [row.text for row in upright.lines] == ["first line"]
    assert text_of(upright.select(upright.from_display(Box(*shown)))) == "first"
    assert shown.contains(upright.to_display(upright.words[0]))
    (cell,) = upright.cells
    frame = pymupdf.Rect(200, 300, 400, 500) * page.rotation_matrix
    assert upright.to_display(cell) == pytest.approx(tuple(frame))


def test_turned_headings_and_watermarks_stay_out_of_lines(tmp_path):
    heading = "BT /helv 10 Tf 0 1 -1 0 200 690 Tm (Unit price) Tj ET "
    watermark = "BT /helv 40 Tf .7 .7 -.7 .7 20 620 Tm (DRAFT COPY) Tj ET "
    page = read(tmp_path, heading + watermark + show(50, 100, "A line that is longer than both"))
    assert [row.text for row in page.lines] == ["A line that is longer than both"]
    assert [(p.text, p.turn) for p in page.turned] == [("Unit price", 270)]
    assert [p.text for p in page.slanted] == ["DRAFT COPY"]
    assert text_of(page.select(Box(190, 90, 205, 112))) == "Unit"


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Ann Lee (LIB).  .  .  .  .  .     12", "Ann Lee (LIB)"),
        ("Ann Lee   .   .   .   .   . 12", "Ann Lee"),
        ("Acme Inc. .  .  .  .  .  .  .     12", "Acme Inc."),
        ("A very long label here.  .     12", "A very long label here"),
        ("A very long label . .     12", "A very long label"),
    ],
)
def test_sparse_dots_in_a_typed_report_are_one_leader(tmp_path, typed, label):
    page = read(tmp_path, show(50, 100, typed, font="cour"))
    assert [p.text if not p.leader else None for p in page.phrases] == [label, None, "12"]


def test_a_piece_that_is_drawn_again_does_not_break_its_word(tmp_path):
    pieces = [("Alpine ", ""), ("S", "Alpine "), ("pine", "Al"), ("ports", "Alpine S")]
    drawing = "".join(show(50 + width(before), 100, piece) for piece, before in pieces)
    assert phrases(read(tmp_path, drawing)) == ["Alpine Sports"]


def test_a_ruling_parts_cells_that_are_nearer_than_a_space(tmp_path):
    x = 50 + width("Ashford")
    drawing = (
        show(50, 100, "Ashford") + show(x + 1, 100, "Bexley") + line(x + 0.5, 80, x + 0.5, 110)
    )
    assert phrases(read(tmp_path, drawing)) == ["Ashford", "Bexley"]
