"""Figures: pictures and drawings, with the labels that stand in and around them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from lixtopdf.spatial.box import Box, Boxed, area, around, grown, shared_area, touch
from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import Role
from lixtopdf.understand.passages import Passage, ends_sentence, marker_of
from lixtopdf.understand.surroundings import Surroundings
from lixtopdf.understand.tables.rules import WHITE

# In body sizes: shapes this near to each other are one drawing.
_NEAR = 1.5
# In body sizes: the least width and height of a figure. Smaller things are icons and ornaments.
_SMALLEST = 3.0
# A drawing has at least this many shapes. Fewer are frames and tints.
_SHAPES = 4
# In body sizes: a caption this near says that a single shape is a figure.
_CAPTIONED = 4.0
# In body sizes: how far outside a drawing its labels stand.
_LABEL_REACH = 1.3
# In body sizes: larger text is a heading, even on a picture.
_LABEL_SIZE = 1.25
# As a share of the page's height: a picture that stays within this of the edge is a logo.
_MARGIN = 0.12
# As a share of the page: a shape that stays within this of an edge is part of a border.
_SIDE = 0.085
# Running text may cover this share of a figure's box. With more, the shapes are its background.
_COVERED = 0.12
# In square points: less of a row than one letter.
_GRAZE = 20.0


@dataclass(slots=True)
class _Drawing:
    x0: float
    y0: float
    x1: float
    y1: float
    weight: int

    def take(self, other: Boxed) -> None:
        self.x0, self.y0, self.x1, self.y1 = around((self, other))


def with_figures(passages: list[Passage], near: Surroundings) -> list[Passage]:
    """Return the passages and the page's figures, which take the place of their labels."""
    page, size = near.page, near.body.size
    if not (page.pictures or page.curves or page.fills):
        return passages
    tables = [passage for passage in passages if passage.role is Role.TABLE]
    shapes = _shapes(near, tables)
    captions = [
        p for p in passages if p.rows and vocabulary.caption_kind(p.rows[0].text) == "figure"
    ]
    if sum(shape.weight for shape in shapes) < (1 if captions else _SHAPES):
        return passages
    shapes += _axes(near, tables)
    texts = [p for p in passages if p.role is not Role.TABLE and not _may_label(p, size)]
    shapes = [shape for shape in shapes if not _is_background(shape, texts, size)]
    walls = [text for text in texts if text.is_prose] + tables
    drawings = [
        drawing
        for drawing in _clusters(shapes, _NEAR * size, walls)
        if drawing.weight
        >= (1 if any(touch(grown(drawing, _CAPTIONED * size), c) for c in captions) else _SHAPES)
        and min(drawing.x1 - drawing.x0, drawing.y1 - drawing.y0) >= _SMALLEST * size
        and drawing.y1 > _MARGIN * page.height
        and drawing.y0 < (1 - _MARGIN) * page.height
        and _covered(drawing, texts + tables) < _COVERED
    ]
    fixed = {*texts, *tables}
    labels = [passage for passage in passages if passage not in fixed]
    figures: list[Passage] = []
    for drawing in sorted(drawings, key=area, reverse=True):
        if any(shared_area(drawing, figure) > area(drawing) / 2 for figure in figures):
            continue
        own = _take_labels(drawing, labels, size, texts + tables)
        labels = [label for label in labels if label not in own]
        rows = [row for label in sorted(own, key=lambda p: (p.y0, p.x0)) for row in label.rows]
        figure = Passage(drawing.x0, drawing.y0, drawing.x1, drawing.y1, rows, Role.FIGURE)
        figure.breaks = {label.rows[-1] for label in own}
        figures.append(figure)
    return texts + tables + labels + figures


def _shapes(near: Surroundings, tables: list[Passage]) -> list[_Drawing]:
    """Return what may be part of a figure: not a table's tints, nor a band behind a line."""
    page, large = near.page, _SMALLEST * near.body.size
    repeated = {box for other in near.neighbours for box in other.pictures if _is_logo(box, near)}
    shapes = [_Drawing(*box, _SHAPES) for box in page.pictures if box not in repeated]
    shapes += [
        _Drawing(*box, 2 if min(box.width, box.height) > large else 1) for box in page.curves
    ]
    shapes += [_Drawing(f.x0, f.y0, f.x1, f.y1, 0) for f in page.fills if f.colour != WHITE]
    shapes = [shape for shape in _outside(shapes, tables, near) if not _is_border(shape, near)]
    baselines = [line.baseline for line in page.lines]
    for shape in shapes:
        if not shape.weight:
            lines = page.lines[bisect_left(baselines, shape.y0) : bisect_right(baselines, shape.y1)]
            shape.weight = not any(
                shape.x0 < (phrase.x0 + phrase.x1) / 2 < shape.x1 and not phrase.text[0].isdigit()
                for line in lines
                for phrase in line.phrases
            )
    return shapes


def _axes(near: Surroundings, tables: list[Passage]) -> list[_Drawing]:
    """Return the rulings that can hold a drawing together. A rule across the page cannot."""
    page = near.page
    xs = [ruling.x0 for ruling in page.verticals]
    rulings = page.verticals + [
        ruling
        for ruling in page.horizontals
        if ruling.x1 - ruling.x0 < page.width / 3
        or any(
            touch(grown(ruling, 2), vertical)
            for vertical in page.verticals[
                bisect_left(xs, ruling.x0 - 2) : bisect_right(xs, ruling.x1 + 2)
            ]
        )
    ]
    shapes = [
        _Drawing(r.x0, r.y0, r.x1, r.y1, 0) for r in rulings if r.y1 - r.y0 < 0.7 * page.height
    ]
    return _outside(shapes, tables, near)


def _outside(shapes: list[_Drawing], tables: list[Passage], near: Surroundings) -> list[_Drawing]:
    for table in tables:
        x0, y0, x1, y1 = (2 * edge for edge in grown(table, near.body.size))
        shapes = [s for s in shapes if not (x0 < s.x0 + s.x1 < x1 and y0 < s.y0 + s.y1 < y1)]
    return shapes


def _is_border(shape: _Drawing, near: Surroundings) -> bool:
    """Whether a shape lies wholly in a margin, or off the page."""
    width, height = near.page.width, near.page.height
    return (
        shape.x1 < _SIDE * width
        or shape.x0 > (1 - _SIDE) * width
        or shape.y1 < _SIDE * height
        or shape.y0 > (1 - _SIDE) * height
    )


def _is_logo(box: Box, near: Surroundings) -> bool:
    return area(box) < _MARGIN**2 * 2 * near.page.width * near.page.height


def _may_label(passage: Passage, size: float) -> bool:
    if passage.role is not Role.PARAGRAPH or passage.is_prose:
        return False
    first, last = passage.rows[0], passage.rows[-1]
    if vocabulary.caption_kind(first.text) or vocabulary.NOTE.match(first.text):
        return False
    if len(first.words) > 5 and (ends_sentence(last.text) or marker_of(first)):
        return False
    return passage.style.size <= _LABEL_SIZE * size or len(first.text) < 4


def _is_background(shape: _Drawing, texts: list[Passage], size: float) -> bool:
    if shape.x1 - shape.x0 < _SMALLEST * size:
        return False
    under = [text for text in texts if shared_area(shape, text) > area(text) / 2]
    return bool(under) and (
        shape.weight < _SHAPES or len(under) > 2 or _covered(shape, under) >= _COVERED
    )


def _clusters(shapes: list[_Drawing], reach: float, texts: list[Passage]) -> list[_Drawing]:
    """Merge shapes that are near each other, unless running text would come to lie in them."""
    while True:
        done: list[_Drawing] = []
        active: list[_Drawing] = []
        for shape in sorted(shapes, key=lambda shape: shape.y0):
            done += [other for other in active if other.y1 + reach < shape.y0]
            active = [other for other in active if other.y1 + reach >= shape.y0]
            for other in active:
                if shape.x0 - reach <= other.x1 and other.x0 <= shape.x1 + reach:
                    inside = other.x0 <= shape.x0 and shape.x1 <= other.x1 and shape.y1 <= other.y1
                    if inside or _may_grow(other, shape, texts):
                        other.take(shape)
                        other.weight += shape.weight
                        break
            else:
                active.append(shape)
        if len(done) + len(active) == len(shapes):
            return shapes
        shapes = done + active


def _may_grow(drawing: _Drawing, addition: Boxed, texts: list[Passage]) -> bool:
    larger = around((drawing, addition))
    return not any(
        shared_area(larger, part)
        > shared_area(drawing, part) + shared_area(addition, part) + _GRAZE
        for part in _parts(larger, texts)
    )


def _parts(box: Boxed, texts: list[Passage]) -> Iterator[Boxed]:
    """Yield the tables and rows near a box. Text may flow round a figure, so its rows count."""
    for text in texts:
        if touch(box, text):
            yield from [text] if text.table else text.rows


def _take_labels(
    drawing: _Drawing, labels: list[Passage], size: float, texts: list[Passage]
) -> list[Passage]:
    """Grow a drawing by what stands in it, and twice by the small type next to it."""
    own: dict[Passage, None] = {}
    for _ in range(2):
        box, reach = grown(drawing, 0), grown(drawing, _LABEL_REACH * size)
        for label in labels:
            if label in own or not touch(reach, label):
                continue
            row = label.rows[0]
            minor = row.size < 0.95 * size or label.aside or not any(map(str.isalpha, row.text))
            inside = shared_area(box, label) > area(label) / 2
            if inside or (minor and _may_grow(drawing, label, texts)):
                own[label] = None
                drawing.take(label)
    return list(own)


def _covered(box: Boxed, texts: list[Passage]) -> float:
    """Return the share of a box that text covers."""
    return sum(shared_area(box, part) for part in _parts(box, texts)) / (area(box) or 1)
