import csv
import json
from collections import Counter
from itertools import combinations

import pymupdf
import pytest

from tests.generator import DAMAGES, KINDS, damaged, family
from tests.generator.__main__ import main
from tests.generator.canvas import Piece
from tests.generator.families import draw
from tests.generator.showcase import ROOT, SHOWCASES, showcase
from tests.generator.task import overlap


def squeezed(text):
    return "".join(text.split())


def text_of(pdf):
    with pymupdf.open(stream=pdf) as pages:
        return squeezed("".join(page.get_text() for page in pages))


def characters(page):
    for block in page.get_text("rawdict")["blocks"]:
        for line in block["lines"]:
            for char in (char for span in line["spans"] for char in span["chars"]):
                box = pymupdf.Rect(char["bbox"])
                yield char["c"], (box.tl + box.br) / 2 * page.rotation_matrix


def check_marks(made):
    """What each example's boxes hold, as another library reads it, is part of an expected row."""
    sample = made.documents[0]
    with pymupdf.open(stream=sample.pdf) as pdf:
        pages = [list(characters(page)) for page in pdf]

    def selected(marks):
        return "".join(
            char
            for mark in (marks if isinstance(marks, list) else [marks])
            for x0, y0, x1, y1 in [mark["box"]]
            for char, centre in pages[mark["page"] - 1]
            if x0 <= centre.x <= x1 and y0 <= centre.y <= y1
        )

    patterns = {pattern["name"]: pattern["fields"] for pattern in made.examples["patterns"]}
    for example in made.examples["examples"]:
        names = patterns[example["pattern"]]
        held = [squeezed(selected(example["fields"].get(name, []))) for name in names]
        assert held in [[squeezed(row[name]) for name in names] for row in sample.rows]
    counts = Counter(example["pattern"] for example in made.examples["examples"])
    assert counts.keys() == patterns.keys() and max(counts.values()) <= 3
    assert len(patterns) <= 3 and len(set(made.fields)) == len(made.fields)


def check_rows(path, made):
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows == [{"file": d.name} | row for d in made.documents for row in d.rows]


def check_legible(sheet):
    for page in sheet.pages:
        pieces = [p for p in page if isinstance(p, Piece) and not p.angle and p.text.strip()]
        for piece in pieces:
            x0, y0, x1, y1 = piece.box
            assert 0 < x0 < x1 < sheet.width and 0 < y0 < y1 < sheet.height, piece
        for a, b in combinations([(piece.box, piece.text) for piece in pieces], 2):
            assert not overlap(a[0], b[0]), (a, b)


@pytest.mark.parametrize("kind", KINDS)
def test_marks_select_the_expected_values(kind):
    check_marks(family(1, kind))


@pytest.mark.parametrize(
    "options",
    [
        {"rotation": "attribute"},
        {"rotation": "sideways", "scale": 1.5},
        {"language": "ja"},
        {"language": "zh", "watermark": True, "cover page": True},
    ],
    ids=str,
)
def test_marks_follow_rotation_scale_and_script(options):
    check_marks(family(2, "paragraphs", options))


@pytest.mark.parametrize("kind", KINDS)
def test_text_stays_on_the_page_and_clear_of_other_text(kind):
    check_legible(draw(3, kind, 2).sheet)


def test_a_vertical_heading_is_marked_where_it_stands():
    options = {"rulings": "grid", "column headings": "words", "vertical headings": True}
    check_marks(family(0, "cross", options))


def test_a_seed_always_gives_the_same_bytes_and_another_seed_others():
    assert family(5, "form") == family(5, "form")
    assert family(5, "form").documents[0].pdf != family(6, "form").documents[0].pdf


def test_values_hold_the_data_that_no_field_takes_too():
    document = family(0, "table", {"unwanted column": True, "watermark": False}).documents[1]
    taken = {value for row in document.rows for value in row.values() if value}
    assert taken < set(document.values)
    text = text_of(document.pdf)
    assert all(squeezed(value) in text for value in document.values)


@pytest.mark.parametrize("damage", DAMAGES)
def test_only_a_lost_page_or_a_garbled_font_makes_rows_unreadable(damage):
    options = {"language": "en", "furniture": "footer", "rows": 55}
    document = damaged(0, damage, "table", options)
    text = text_of(document.pdf)
    readable = all(squeezed(value) in text for row in document.rows for value in row.values())
    assert readable == (damage not in ("lost page", "garbled font"))
    intact = draw(0, "table", 3, options)
    intact.watermark()
    assert document.pdf != intact.sheet.pdf()


def test_command_writes_task_folders(tmp_path):
    main([str(tmp_path), "--seeds", "3-4", "--kind", "form"])
    made, folder = family(4, "form"), tmp_path / "form-0004"
    assert len(list(tmp_path.iterdir())) == 2
    assert json.loads((folder / "examples.json").read_bytes()) == made.examples
    assert json.loads((folder / "task.json").read_bytes())["traits"] == made.traits
    check_rows(folder / "expected.csv", made)


@pytest.mark.parametrize("name", SHOWCASES)
def test_example_folders_are_what_the_generator_makes(name):
    made, folder = showcase(name), ROOT / "wrappers" / name
    check_marks(made)
    check_rows(folder / "expected.csv", made)
    assert json.loads((folder / "examples.json").read_bytes()) == made.examples
    for document in made.documents:
        assert text_of((folder / document.name).read_bytes()) == text_of(document.pdf)


def test_the_classification_is_a_second_task_on_the_timing_sheets():
    made = showcase("race-timing", classification=True)
    check_marks(made)
    check_rows(ROOT / "wrappers" / "race-timing" / "classification.csv", made)


def test_the_built_in_sample_is_two_of_the_example_invoices():
    samples = sorted((ROOT / "resources" / "sample").glob("*.pdf"))
    assert len(samples) == 2
    for path in samples:
        assert path.read_bytes() == (ROOT / "wrappers" / "invoices" / path.name).read_bytes()
