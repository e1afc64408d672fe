import pickle

from lixtopdf.batch.packing import pack, unpack
from lixtopdf.extract.drafts import Draft, Scan
from lixtopdf.extract.nesting import Nest
from lixtopdf.extract.result import Problem, Value
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark
from lixtopdf.wrapper.model import Field, Locator, Pattern


def test_packed_scan_keeps_its_values_with_all_their_marks():
    first, second = Mark(1, Box(1, 2, 3, 4.1)), Mark(2, Box(5, 6, 7, 8))
    values = [
        {"a": Value("one", (first,)), "b": Value("two pieces", (first, second))},
        {},
        {"b": Value("three", (second,))},
    ]
    drafts = [Draft(level, 1, named, certainty=0.5) for level, named in enumerate(values)]
    scan = unpack(pack(Scan(drafts, [Problem("cut short")])))
    assert scan.problems == [Problem("cut short")]
    assert [(draft.level, draft.certainty) for draft in scan.drafts] == [(n, 0.5) for n in range(3)]
    assert pickle.loads(pickle.dumps([draft.values for draft in scan.drafts])) == values


def test_unpacked_pieces_of_one_record_are_joined_without_touching_others():
    def value(text, page):
        return Value(text, (Mark(page, Box(1, 2, 3, 4)),))

    fields = tuple(Field(name=name, locators=(Locator(),)) for name in "ab")
    first = Draft(0, 1, {"a": value("one", 1)}, shares={"a": 1.0})
    second = Draft(0, 2, {"b": value("two", 2)}, shares={"b": 0.5}, ranks={"b": 0})
    drafts = unpack(pack(Scan([first, second, Draft(0, 3, {})]))).drafts
    nest = Nest((Pattern(name="form", fields=fields),))
    for draft in drafts[:2]:
        nest.add(draft)
    (record,) = nest.finish()
    assert (list(record.values), record.ranks, drafts[2].ranks) == (["a", "b"], {"b": 0}, {})
