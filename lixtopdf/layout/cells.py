"""Ruled cells: the rectangles that rulings close in."""

import numpy as np
import shapely

from lixtopdf.pdf.content import Ruling
from lixtopdf.spatial.box import Box

# In points: rulings that stop this short of each other look joined.
_REACH = 2.5
# In points: a narrower cell is the room inside a double ruling.
_NARROWEST = 4.0
# More crossings than a sheet of graph paper has: such a grid is a picture, not a table.
_MOST_CROSSINGS = 100_000


def ruled_cells(horizontals: list[Ruling], verticals: list[Ruling]) -> list[Box]:
    """Return the cells by their tops, then from left to right. A frame around cells is one too."""
    if len(horizontals) < 2 or len(verticals) < 2:
        return []
    across = shapely.linestrings(
        [[(r.x0 - _REACH, r.y0), (r.x1 + _REACH, r.y0)] for r in horizontals]
    )
    down = shapely.linestrings([[(r.x0, r.y0 - _REACH), (r.x0, r.y1 + _REACH)] for r in verticals])
    if shapely.STRtree(np.asarray(across)).query(np.asarray(down)).shape[1] > _MOST_CROSSINGS:
        return []
    network = shapely.node(shapely.multilinestrings(np.concatenate([across, down])))
    faces = shapely.get_parts(shapely.polygonize(np.array([network], object)))
    boxes = [Box(*bounds) for bounds in shapely.bounds(faces).tolist()]
    cells = [box for box in boxes if min(box.width, box.height) >= _NARROWEST]
    return sorted(cells, key=lambda box: (box.y0, box.x0))
