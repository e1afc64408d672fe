from pathlib import Path

import pytest

from lixtopdf.concepts.convert import Conversion
from lixtopdf.wrapper.edit import entries
from lixtopdf.wrapper.model import Field, Locator, Part, Pattern
from lixtopdf.wrapper.wording import field_words, pattern_words, wrapper_lines
from lixtopdf.wrapper.xmlfile import load

SHIPPED = sorted((Path(__file__).parents[2] / "wrappers").rglob("*.xml"))


def test_a_field_is_worded_by_its_heading_or_label(stock_wrapper):
    report, item = stock_wrapper.patterns
    assert field_words(stock_wrapper.field("price"), item) == "price is the text under “Price”."
    assert field_words(stock_wrapper.field("day"), report).startswith(
        "day is the date right of “Counted on:”"
    )


def test_a_pattern_is_worded_by_where_its_records_are(stock_wrapper):
    assert list(map(pattern_words, stock_wrapper.patterns)) == [
        "Each report takes one or more whole pages.",
        "Each item is a row under the headings “No”, “Article”, “Qty”, “Price” and “Value”.",
    ]


def test_a_conversion_is_named(stock_wrapper):
    wrapper = stock_wrapper.with_conversion("price", Conversion("money", "."))
    assert "Money (1,234.56)" in field_words(wrapper.field("price"), wrapper.patterns[1])


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (Part(after="-", before="("), "what follows “-”, then what precedes “(”"),
        (Part(after="/", after_nth=-1), "what follows the last “/”"),
        (Part(concept="date", nth=2), "the 2nd date"),
        (Part(words=(13, -3)), "the 13th word to the 3rd last"),
        (Part(run=1), "the first run of one style"),
    ],
)
def test_a_part_is_worded_step_by_step(part, words):
    field = Field(name="x", locators=(Locator(part=part),))
    assert field_words(field, Pattern(name="p", fields=(field,))).endswith(f"of that, {words}.")


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.parent.name)
def test_the_outline_leaves_no_rule_out(path):
    wrapper = load(path)
    outline = "\n".join(wrapper_lines(wrapper))
    assert [e for e in entries(wrapper) if e.rule.words() not in outline] == []
