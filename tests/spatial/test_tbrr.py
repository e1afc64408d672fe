from hypothesis import given, settings
from hypothesis import strategies as st

from lixtopdf.spatial.box import Box
from lixtopdf.spatial.tbrr import Relation, relate, relate_boxes

intervals = st.lists(st.integers(0, 24), min_size=2, max_size=2).map(sorted)


def holding(a0, a1, b0, b1, thickness):
    """Return the relations whose definitions hold, each tested by itself."""

    def order(p, q):
        return "=" if abs(p - q) <= thickness else "<" if p < q else ">"

    ends = order(a0, b0) + order(a1, b1)
    definitions = {
        "precedes": ends == "<<" and order(a1, b0) == "<",
        "meets": ends == "<<" and order(a1, b0) == "=",
        "overlaps": ends == "<<" and order(a1, b0) == ">",
        "finished-by": ends == "<=",
        "contains": ends == "<>",
        "starts": ends == "=<",
        "equals": ends == "==",
        "started-by": ends == "=>",
        "during": ends == "><",
        "finishes": ends == ">=",
        "overlapped-by": ends == ">>" and order(a0, b1) == "<",
        "met-by": ends == ">>" and order(a0, b1) == "=",
        "preceded-by": ends == ">>" and order(a0, b1) == ">",
    }
    return [name for name, holds in definitions.items() if holds]


@settings(derandomize=True, max_examples=400)
@given(intervals, intervals, st.integers(0, 4))
def test_exactly_one_relation_holds(a, b, thickness):
    assert holding(*a, *b, thickness) == [relate(*a, *b, thickness)]


@settings(derandomize=True, max_examples=300)
@given(intervals, intervals, intervals, intervals, st.integers(0, 16))
def test_swapping_the_boxes_gives_the_inverse(ax, ay, bx, by, size):
    a, b = Box(ax[0], ay[0], ax[1], ay[1]), Box(bx[0], by[0], bx[1], by[1])
    assert relate_boxes(b, a, size) == relate_boxes(a, b, size).inverse


def test_all_thirteen_relations_occur():
    found = {relate(a0, a1, 4, 8, 0) for a0 in range(12) for a1 in range(a0 + 1, 13)}
    assert found == set(Relation)
    assert len(found) == 13


def test_boundaries_thicken_with_the_font():
    a, b = Box(0, 0, 50, 10), Box(3, 20, 50, 30)
    assert relate_boxes(a, b, 6) == ("finished-by", "precedes")
    assert relate_boxes(a, b, 20) == ("equals", "precedes")
