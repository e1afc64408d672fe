from dataclasses import replace

import pytest

from lixtopdf.concepts.convert import Conversion
from lixtopdf.errors import WrapperError
from lixtopdf.induce.learn import learn
from lixtopdf.layout.document import Document
from lixtopdf.wrapper import edit
from lixtopdf.wrapper.checks import Product, Running
from lixtopdf.wrapper.conditions import HasText, Matches
from lixtopdf.wrapper.model import Landmark, OwnConcept
from lixtopdf.wrapper.xmlfile import dumps, loads


@pytest.fixture
def taught_again(stock_paper):
    """Saves a wrapper, opens it, and learns from its examples and one more."""

    def again(wrapper):
        base = loads(dumps(wrapper))
        inner = base.levels[-1]
        more = stock_paper.example(inner.name, partial=True, price="12.75")
        examples = replace(base.examples, examples=(*base.examples.examples, more))
        with Document(stock_paper.path) as document:
            return learn(examples, {stock_paper.name: document}, base=base)

    return again


def rules(wrapper, kind):
    return [entry for entry in edit.entries(wrapper) if isinstance(entry.rule, kind)]


def test_a_check_that_was_switched_off_stays_off(stock_wrapper, taught_again):
    (entry,) = rules(stock_wrapper, Running)
    again = taught_again(edit.switched(stock_wrapper, entry, on=False))
    assert [entry.rule.off for entry in rules(again, Running)] == [True]


def test_a_check_deleted_from_the_xml_does_not_come_back(stock_wrapper, taught_again):
    lines = dumps(stock_wrapper).splitlines()
    edited = loads(b"\n".join(line for line in lines if b"<product" not in line))
    assert rules(stock_wrapper, Product)
    assert not rules(taught_again(taught_again(edited)), Product)


def test_a_condition_added_by_hand_keeps_its_effect(stock_paper, stock_wrapper, taught_again):
    no_oak = HasText(of="article", has="Oak", negate=True, weight=2)
    edited = edit.with_condition(stock_wrapper, "item", False, no_oak)
    wanted = [row for row in stock_paper.rows(stock_wrapper) if "Oak panel" not in row]
    assert stock_paper.rows(edited) == stock_paper.rows(taught_again(edited)) == wanted


def test_a_condition_on_a_labelled_field_narrows_it(stock_paper, stock_wrapper):
    for form, depot in (("East.*", "Eastmere"), ("West.*", "")):
        edited = edit.with_condition(stock_wrapper, "depot", True, Matches(regex=form))
        assert stock_paper.rows(edited)[0][0] == depot


def test_a_condition_that_a_column_meets_changes_nothing(stock_paper, stock_wrapper):
    edited = edit.with_condition(stock_wrapper, "value", True, Matches(regex=r"\d+\.\d\d"))
    assert stock_paper.rows(edited) == stock_paper.rows(stock_wrapper)


def test_conversions_concepts_and_landmarks_are_kept(stock_wrapper, taught_again):
    edited = replace(
        stock_wrapper.with_conversion("day", Conversion("date")),
        concepts=(OwnConcept(name="shelf", regex=r"S\d+"),),
        landmarks=(*stock_wrapper.landmarks[1:], Landmark(text="night shift")),
    )
    again = taught_again(edited)
    assert again.conversion("day") == Conversion("date")
    assert again.concepts == edited.concepts
    assert edited.landmarks[-1] in again.landmarks
    assert stock_wrapper.landmarks[0] not in again.landmarks


def test_what_was_not_edited_is_learnt_afresh(stock_paper, stock_wrapper, taught_again):
    again = taught_again(stock_wrapper)
    with Document(stock_paper.path) as document:
        assert again.pattern == learn(again.examples, {stock_paper.name: document}).pattern


def test_a_renamed_field_keeps_its_values_and_checks(stock_paper, stock_wrapper, taught_again):
    renamed = edit.renamed(edit.renamed(stock_wrapper, "qty", "count"), "item", "line", False)
    for wrapper in (renamed, taught_again(renamed)):
        assert wrapper.levels[1].name == "line" and "count" in wrapper.field_names
        assert stock_paper.rows(wrapper) == stock_paper.rows(stock_wrapper)
        assert [entry.rule.field for entry in rules(wrapper, Product)] == ["count"]


@pytest.mark.parametrize("name", ["price", "page", " "])
def test_a_field_cannot_take_an_unusable_name(stock_wrapper, name):
    with pytest.raises(WrapperError):
        edit.renamed(stock_wrapper, "qty", name)


def test_fields_can_be_put_in_another_order(stock_paper, stock_wrapper):
    reordered = edit.reordered(stock_wrapper, "report", ["day", "depot"])
    assert stock_paper.rows(loads(dumps(reordered)))[0][:2] == ("14.03.2024", "Eastmere")


@pytest.mark.parametrize("field", ["depot", "qty", "value"])
def test_a_removed_field_leaves_the_others_as_they_were(stock_paper, stock_wrapper, field):
    index = stock_wrapper.field_names.index(field)
    rest = [row[:index] + row[index + 1 :] for row in stock_paper.rows(stock_wrapper)]
    smaller = loads(dumps(edit.without_field(stock_wrapper, field)))
    assert stock_paper.rows(smaller) == rest
    assert stock_paper.extract(smaller).problems == []


def test_a_wrapper_to_be_shared_can_drop_its_examples(stock_paper, stock_wrapper):
    bare = edit.without_examples(stock_wrapper)
    assert {"Depot:", stock_paper.name} <= set(edit.stored_texts(stock_wrapper))
    assert stock_paper.name.encode() not in dumps(bare)
    assert stock_paper.rows(bare) == stock_paper.rows(stock_wrapper)
