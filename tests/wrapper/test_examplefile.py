import json

import pytest

from lixtopdf.errors import ExampleError
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examplefile import load_examples
from lixtopdf.wrapper.examples import Example, Level, Mark

VALID = """{
  "document": "März.pdf",
  "patterns": [
    {"name": "report", "fields": ["day"]},
    {"name": "item", "parent": "report", "fields": ["text"]}
  ],
  "examples": [
    {"pattern": "report", "fields": {"day": {"page": 1, "box": [1, 2, 30, 12]}}},
    {"pattern": "item", "partial": true, "fields": {"text": [
      {"page": 1, "box": [5, 700, 90, 710]}, {"page": 2, "box": [5, 40, 60, 50]}]}},
    {"pattern": "item", "document": "b.pdf", "reject": true,
     "fields": {"text": {"page": 3, "box": [5, 60, 70, 70]}}}
  ]
}"""


@pytest.fixture
def opened(tmp_path):
    def open_text(text, encoding="utf-8"):
        (tmp_path / "examples.json").write_bytes(text.encode(encoding))
        return load_examples(tmp_path / "examples.json")

    return open_text


def test_marks_pieces_and_flags_are_read(opened):
    examples = opened(VALID)
    assert examples.levels == (Level("report", ("day",)), Level("item", ("text",)))
    pieces = (Mark(1, Box(5, 700, 90, 710)), Mark(2, Box(5, 40, 60, 50)))
    assert examples.examples[1:] == (
        Example("item", {"text": pieces}, "März.pdf", partial=True),
        Example("item", {"text": (Mark(3, Box(5, 60, 70, 70)),)}, "b.pdf", reject=True),
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_example_file_may_be_saved_by_any_editor(opened, encoding):
    assert opened(VALID.replace("\n", "\r\n"), encoding) == opened(VALID)


def test_notes_are_passed_over(opened):
    assert opened(json.dumps({"note": "checked in May", **json.loads(VALID)})) == opened(VALID)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("]\n}", "],\n}", "not valid JSON.*line 14"),
        ('"reject"', '"rejected"', 'example 3 has "rejected"; did you mean "reject"'),
        ('"reject": true', '"reject": "no"', "must be true or false"),
        ('"page": 1, "box": [1,', '"page": 0, "box": [1,', 'example 1, field "day".*from 1'),
        ("[1, 2, 30, 12]", "[1, 2, 30]", "four numbers"),
        ("[1, 2, 30, 12]", "[1, 2, NaN, 12]", "four numbers"),
        ("[1, 2, 30, 12]", "[30, 2, 1, 12]", "left, top, right, bottom"),
        ('"pattern": "report"', '"pattern": "head"', 'no pattern "head"'),
        ('{"day": {', '{"date": {', '"report" has no field "date"'),
        ('["day"]', '["day", "depot"]', 'no example marks the field "depot"'),
        ('["day"]', '["day", "text"]', 'two fields are called "text"'),
        ('["day"]', '["day", "file"]', 'may not be called "file"'),
        ('"parent": "report"', '"parent": "item"', "its parent must be"),
        ('"document": "März.pdf",', "", 'example 1: "document" is missing'),
        ('"partial": true', '"partial": true, "partial": false', "given twice"),
    ],
)
def test_a_faulty_example_file_is_refused_with_the_place_and_cause(opened, right, wrong, cause):
    with pytest.raises(ExampleError, match=f"examples.json: .*{cause}"):
        opened(VALID.replace(right, wrong))
