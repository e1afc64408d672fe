import pickle

from lixtopdf.batch.packing import pack, unpack
from lixtopdf.extract.drafts import Draft, Scan
from lixtopdf.extract.result import Problem, Value
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark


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
