"""What clicks take and become, and what is suggested, with no window."""

import pytest
from reportlab.pdfgen.canvas import Canvas

from lixtopdf.errors import ExampleError
from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.induce.propose import targets
from lixtopdf.induce.propose_evidence import name_from
from lixtopdf.induce.propose_groups import covers_group, groups, place_group
from lixtopdf.induce.propose_place import Scene, place
from lixtopdf.induce.propose_types import Aim
from lixtopdf.induce.suggest import suggest
from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.examples import Examples, Level, Mark


@pytest.fixture
def documents(invoices):
    with Document(invoices / "invoice-1.pdf") as a, Document(invoices / "invoice-2.pdf") as b:
        yield {"a": a, "b": b}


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


def suggested_rows(documents):
    wrapper = learn(suggest(documents), documents)
    results = (extract(wrapper, document) for document in documents.values())
    return [{k: v.text for k, v in row.values.items()} for r in results for row in r.rows()]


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


def test_suggestion_gives_every_item_with_its_invoice(documents):
    rows = suggested_rows(documents)
    assert len(rows) == 14
    assert rows[-1].items() >= {"invoice_number": "HS-20455", "amount": "6,492.08"}.items()


def test_suggestion_finds_records_made_of_labelled_values(tmp_path):
    people = [(name, f"R-{n}7", f"{n}1 May 2020") for n, name in enumerate(("Ada", "Bo", "Cy"))]
    labels = ("Name:", "Licence:", "Issued:")
    lines = [
        line
        for person in people
        for line in (
            *([(50, a, 10), (130, b, 10)] for a, b in zip(labels, person, strict=True)),
            [],
        )
    ]
    rows = suggested_rows({"a": written(tmp_path / "a.pdf", lines)})
    assert [(row["name"], row["licence"], row["issued"]) for row in rows] == people


def test_prose_has_nothing_to_suggest(tmp_path):
    document = written(tmp_path / "a.pdf", [[(50, "It was a quiet morning by the sea.", 10)]])
    with pytest.raises(ExampleError, match="no list and no labelled values"):
        suggest({"a": document})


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
