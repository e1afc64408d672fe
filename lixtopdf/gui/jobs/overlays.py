"""Jobs that turn each stage of the layout analysis into shapes to draw."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from lixtopdf.export.overlay import COLOURS
from lixtopdf.gui.jobs import shelf
from lixtopdf.gui.jobs.messages import Arrow, Drawing, Layer, Shape, Source
from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Boxed
from lixtopdf.spatial.index import Index
from lixtopdf.spatial.tbrr import relate_boxes
from lixtopdf.understand.pages import PageReader
from lixtopdf.understand.tables.find import find_tables

_reader_of = lru_cache(maxsize=1)(PageReader)


def draw(source: Source, number: int, layer: Layer) -> Drawing:
    document = shelf.document(source)
    page = document.page(number)
    shown = page.to_display
    match layer:
        case Layer.WORDS:
            return _outlines(page, page.words)
        case Layer.LINES:
            return _outlines(page, [*page.lines, *page.turned])
        case Layer.RULINGS:
            return _outlines(page, page.rulings)
        case Layer.BLOCKS:
            return Drawing([Shape(shown(b), font_size=b.style.size) for b in page.blocks])
        case Layer.TABLES:
            tables = find_tables(page)
            frames = [Shape(shown(t.box), f"{t.row_count} × {t.column_count}") for t in tables]
            return Drawing([*frames, *(Shape(shown(c.box)) for t in tables for c in t.cells)])
        case Layer.ROLES:
            elements = _reader_of(document).elements(number)
            return Drawing([Shape(shown(e.box), e.role.value, COLOURS[e.role]) for e in elements])
        case Layer.ORDER:
            boxes = [shown(element.box) for element in _reader_of(document).elements(number)]
            shapes = [Shape(box, str(place)) for place, box in enumerate(boxes, 1)]
            return Drawing(shapes, [Arrow(*pair) for pair in pairwise(boxes)])
        case Layer.GRAPH:
            arrows = []
            for block, neighbours in zip(page.blocks, Index(page.blocks).graph(), strict=True):
                for other in neighbours.values():
                    ends = shown(block), shown(other)
                    arrows.append(Arrow.named(*ends, relate_boxes(*ends, block.style.size)))
            return Drawing(_outlines(page, page.blocks).shapes, arrows)


def _outlines(page: Page, things: Iterable[Boxed]) -> Drawing:
    return Drawing([Shape(page.to_display(thing)) for thing in things])
