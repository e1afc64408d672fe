import csv
from pathlib import Path

import pytest

import lixtopdf
from tests.paper import rows_of

EXAMPLES = sorted((Path(__file__).parents[2] / "wrappers").glob("*/examples.json"))


@pytest.mark.parametrize("examples", EXAMPLES, ids=lambda path: path.parent.name)
def test_the_shipped_clicks_teach_the_expected_rows(examples):
    wrapper = lixtopdf.learn(examples)
    rows = [["file", *wrapper.fields]]
    for path in sorted(examples.parent.glob("*.pdf")):
        rows += [[path.name, *row] for row in rows_of(wrapper.extract(path), wrapper.rules)]
    with examples.with_name("expected.csv").open(encoding="utf-8", newline="") as file:
        assert rows == list(csv.reader(file))
