"""What clicks take and become, with no window."""

import pytest
from reportlab.pdfgen.canvas import Canvas

from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.induce.propose.aims import Aim
from lixtopdf.induce.propose.groups import covers_group, groups, place_group
from lixtopdf.induce.propose.marks import targets
from lixtopdf.induce.propose.names import name_from
from lixtopdf.induce.propose.place import place
from lixtopdf.induce.propose.scene import Scene
from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.examples import Examples, Level, Mark


def written(path, lines):
    """Write lines of (x, text, font size) pieces, 18 points apart. Large text is bold."""
    canvas = Canvas(str(path))
    for number, line in enumerate(lines):
        for x, text, size in line:
            canvas.setFont("Helvetica-Bold" if size > 10 else "Helvetica", size)
            canvas.drawString(x, 800 - 18 * number, text)
    canvas.save()
    return Document(path)


def marks(document, text):
    (target, *_) = (t for t in targets(document.page(1)) if t.text == text)
    return [Mark(1, box) for box in target.boxes]


def clicked(documents, *clicks):
    examples = Examples()
    for name, text in (click if isinstance(click, tuple) else ("a", click) for click in clicks):
        examples = place(
            Scene(examples, documents, name), marks(documents[name], text), Aim()
        ).examples
    return examples


def test_click_takes_a_wrapped_cell_whole_and_an_address_line_by_line(documents):
    texts = [target.text for target in targets(documents["a"].page(1))]
    assert "Insulated hose clamp tested on site for the east depot as per drawing" in texts
    assert "63 Cedar Road" in texts


def test_click_takes_a_value_without_its_label(tmp_path):
    document = written(tmp_path / "a.pdf", [[(50, "Case: 24-117 Filed: 3 May 2024", 10)]])
    examples = clicked({"a": document}, "24-117", "3 May 2024")
    assert examples.levels == (Level("document", ("case", "filed")),)


def test_order_of_clicks_does_not_change_the_nesting(documents):
    examples = clicked(documents, "5.34", "19,534.78", "SG-304", "Maple Falls Tools Ltd")
    assert examples.levels == (
        Level("document", ("total_due_eur", "bill_to")),
        Level("row", ("amount", "article")),
    )
    assert [len(example.fields) for example in examples.examples] == [2, 2]


def test_missed_value_joins_its_field_in_any_document(documents):
    examples = clicked(documents, "HS-20417", "5.34", "855.85", ("b", "HS-20455"), ("b", "4.00"))
    assert [level.fields for level in examples.levels] == [("invoice_number",), ("amount",)]
    assert [example.document for example in examples.examples] == ["a", "a", "a", "b", "b"]


def test_heading_over_rows_becomes_the_pattern_around_them(tmp_path):
    lines = []
    for group, name in enumerate(("North", "South", "East", "West", "Centre")):
        lines.append([(50, name, 13)])
        lines += [
            [(50, f"Shop {c}", 10), (200, f"{group}{n}", 10), (300, "1.50", 10)]
            for n, c in enumerate("ABCD", 1)
        ]
    examples = clicked({"a": written(tmp_path / "a.pdf", lines)}, "Shop A", "North")
    assert [level.name for level in examples.levels] == ["group", "row"]


@pytest.mark.parametrize(
    ("wording", "name"),
    [
        ("Unit price (€):", "unit_price"),
        ("Page", "page_2"),
        ("Order #", "order_no"),
        ("12.50", "number"),
    ],
)
def test_name_comes_from_the_label_and_never_from_a_figure(wording, name):
    assert name_from(wording, "number", taken=()) == name


def test_table_and_labelled_block_are_offered_whole(documents):
    offered = groups(documents["a"].page(1))
    table = next(group for group in offered if group.is_table)
    block = next(g for g in offered if g.box.holds(*marks(documents["a"], "HS-6354")[0].box[:2]))
    examples = clicked(documents, "5.34")
    for group in (table, block):
        examples = place_group(Scene(examples, documents, "a"), Mark(1, group.box)).examples
    assert examples.levels == (
        Level("document", ("invoice_number", "invoice_date", "due_date", "your_order")),
        Level("row", ("amount", "article", "description", "qty", "unit_price")),
    )


def test_drag_around_some_columns_takes_those_columns(documents):
    corners = [*marks(documents["a"], "2.67"), *marks(documents["a"], "650.20")]
    region = Mark(1, around(mark.box for mark in corners))
    assert covers_group(documents["a"].page(1), region)
    assert place_group(Scene(Examples(), documents, "a"), region).fields == ("unit_price", "amount")


def test_values_on_other_lines_join_the_record_that_is_being_marked(tmp_path):
    lines = []
    for name, town in (("Ada", "Leeds"), ("Bo", "Bath"), ("Cy", "York"), ("Di", "Hull")):
        lines += [[(50, name, 13)], [(70, town, 10), (200, f"{name}@example.org", 10)], []]
    documents, examples = {"a": written(tmp_path / "a.pdf", lines)}, Examples()

    def click(text, aim):
        nonlocal examples
        placed = place(Scene(examples, documents, "a"), marks(documents["a"], text), aim)
        examples = placed.examples
        return placed.fields[0]

    name = click("Ada", Aim())
    town = click("Leeds", aim := Aim(pattern=examples.levels[0].name))
    click("Ada@example.org", aim)
    click("Cy", Aim(field=name))
    click("York", Aim(field=town))
    assert [len(example.fields) for example in examples.examples] == [3, 2]


def names(paper, *texts):
    with Document(paper.path) as document:
        levels = (clicked({"a": document}, text).levels[0] for text in texts)
        return [(level.name, *level.fields) for level in levels]


def test_line_of_an_address_occurs_once_and_is_named_after_its_block(documents):
    assert clicked(documents, "Aldermouth").levels == (Level("document", ("bill_to",)),)


def test_bold_words_over_a_value_name_it(paper):
    assert names(paper("*Hazard class*\nCorrosive\n"), "Corrosive") == [
        ("document", "hazard_class")
    ]


def test_column_is_named_by_its_heading_and_not_by_a_line_in_between(paper):
    laps = "".join(f"  {n}        2{n}.104      3{n}.220      4{n}.871\n" for n in range(1, 5))
    page = f"Lap         First      Second       Third\nDriven by Ada Marsh      Soft tyres\n{laps}"
    assert names(paper(page), "32.220")[0][1] == "second"


def test_second_line_of_a_row_repeats_with_its_row(paper):
    clubs = ("Leeds Harriers", "Bath Striders", "York Road Club", "Hull Athletic")
    page = "".join(
        f"{n}    *Runner {c[0]}*          1{n}.5      {n}0\n     {c}\n\n"
        for n, c in enumerate(clubs, 1)
    )
    assert names(paper(page), "Bath Striders")[0][0] != "document"


def test_colon_inside_a_cell_makes_no_label(paper):
    titles = ("River survey", "Bridges: a new method", "Soil samples", "Night flights")
    page = "".join(f"10{n}    {title:30}{n}00\n" for n, title in enumerate(titles, 1))
    with Document(paper(page).path) as document:
        assert titles[1] in [target.text for target in targets(document.page(1))]


@pytest.mark.parametrize(
    ("text", "other"), [("63 Cedar Road", "76 Stone Road"), ("3,255.80", "1,661.39")]
)
def test_one_click_on_a_labelled_value_gives_one_value_a_document(documents, text, other):
    wrapper = learn(clicked(documents, text), documents)
    rows = (row for document in documents.values() for row in extract(wrapper, document).rows())
    assert [value.text for row in rows for value in row.values.values()] == [text, other]
