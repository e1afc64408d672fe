import pytest

from lixtopdf.spatial.box import Box
from lixtopdf.spatial.frame import Frame
from lixtopdf.spatial.index import Index, Side

GRID = [Box(x, y, x + 10, y + 5) for y in (0, 20, 40) for x in (0, 30, 60)]


def test_a_window_finds_what_it_touches():
    window = Box(8, 0, 40, 21)
    assert Index(GRID).touching(window) == [GRID[0], GRID[1], GRID[3], GRID[4]]


def test_a_click_hits_the_smallest_thing_under_it():
    index = Index([Box(0, 0, 70, 45), *GRID])
    assert index.at(35, 22) == GRID[4]
    assert index.at(74, 10) is None
    assert index.at(74, 10, reach=5) == Box(0, 0, 70, 45)


def test_neighbours_are_the_nearest_things_that_face_each_side():
    graph = Index(GRID).graph()
    assert graph[4] == {"left": GRID[3], "right": GRID[5], "above": GRID[1], "below": GRID[7]}
    assert graph[0] == {"right": GRID[1], "below": GRID[3]}


def test_an_empty_index_finds_nothing():
    index = Index([])
    assert (index.touching(GRID[0]), index.at(0, 0, 9)) == ([], None)
    assert index.neighbour(GRID[0], Side.LEFT) is None


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_turned_page_lies_against_the_axes_and_maps_back(turn):
    frame = Frame.of_page(turn, 600, 800)
    assert frame.inward(Box(0, 0, 600, 800)) == (
        (0, 0, 800, 600) if turn % 180 else (0, 0, 600, 800)
    )
    assert frame.outward(frame.inward(GRID[5])) == GRID[5]
