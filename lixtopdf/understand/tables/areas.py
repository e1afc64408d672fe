"""Tables in places that the user gives, one by one or in a Tabula template."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

from lixtopdf.errors import LixtoError
from lixtopdf.spatial.box import Box

LARGEST_TEMPLATE = 20_000_000  # bytes: about 100,000 areas


@dataclass(frozen=True, slots=True)
class Area:
    """A place that holds one table, in points on the page as displayed."""

    box: Box | None = None
    """The whole page if there is none."""
    columns: tuple[float, ...] = ()
    """Where one column ends and the next starts. Without any, the columns are found."""
    page: int | None = None
    """Every page if there is none."""

    def reaches(self, edge: float) -> bool:
        """Say whether a column can end here, on an upright page or one displayed on its side."""
        box = self.box
        return box is None or box.x0 < edge < box.x1 or box.y0 < edge < box.y1


def parse_box(text: str) -> Box:
    numbers = _numbers(text, "an area")
    if len(numbers) != 4:
        raise LixtoError(f"the area {text!r} needs four numbers: LEFT,TOP,RIGHT,BOTTOM")
    box = Box(*numbers)
    if box.width <= 0 or box.height <= 0:
        raise LixtoError(
            f"the area {text!r} is empty: give LEFT,TOP,RIGHT,BOTTOM in points from the top left"
        )
    return box


def parse_columns(text: str) -> tuple[float, ...]:
    return tuple(sorted(set(_numbers(text, "a list of columns"))))


def _numbers(text: str, what: str) -> list[float]:
    try:
        numbers = [float(part) for part in text.strip("[]() ").replace(",", " ").split()]
    except ValueError:
        numbers = []
    if not numbers or not all(map(math.isfinite, numbers)):
        raise LixtoError(f"{text!r} is not {what}: give numbers of points, with commas between")
    return numbers


def load_template(path: Path) -> tuple[Area, ...]:
    """Read a template that Tabula exported. Its extraction methods are not needed."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEMPLATE + 1)
    except OSError as error:
        raise LixtoError(f"{path}: cannot read the template: {error.strerror}") from None
    if len(data) > LARGEST_TEMPLATE:
        raise LixtoError(f"{path}: a template may have {LARGEST_TEMPLATE // 10**6} MB at most")
    try:
        selections = json.loads(data, parse_int=float)
    except (ValueError, RecursionError) as error:
        raise LixtoError(f"{path}: this is not valid JSON: {error}") from None
    if not isinstance(selections, list) or not selections:
        raise LixtoError(f"{path}: a Tabula template is a list of one or more areas")
    return tuple(_area(one, f"{path}: area {n}") for n, one in enumerate(selections, 1))


def _area(selection: object, where: str) -> Area:
    if not isinstance(selection, dict):
        raise LixtoError(f"{where} is not an object with page, x1, y1, x2 and y2")
    numbers = []
    for key in ("page", "x1", "y1", "x2", "y2"):
        if key not in selection:
            raise LixtoError(f"{where} has no {key}")
        number = selection[key]
        if not isinstance(number, float) or not math.isfinite(number):
            raise LixtoError(f"{where}: {key} must be a number, not {json.dumps(number)[:40]}")
        numbers.append(number)
    page, box = numbers[0], Box(*numbers[1:])
    if page < 1 or not page.is_integer():
        raise LixtoError(f"{where}: there is no page {page:g}, as pages count from 1")
    if box.width <= 0 or box.height <= 0:
        raise LixtoError(f"{where} is empty: x2 and y2 must be greater than x1 and y1")
    return Area(box, page=int(page))
