"""The elements of one page, with their roles and in reading order."""

from dataclasses import dataclass
from functools import lru_cache

from lixtopdf.layout.document import Document
from lixtopdf.layout.furniture import NEIGHBOURS, neighbours
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Phrase, Word
from lixtopdf.understand import tagged
from lixtopdf.understand.captions import with_captions
from lixtopdf.understand.element import Element, Role
from lixtopdf.understand.figures import with_figures
from lixtopdf.understand.formulas import take_formulas
from lixtopdf.understand.furniture import furniture_of
from lixtopdf.understand.headings import find_headings
from lixtopdf.understand.joining import running_text
from lixtopdf.understand.listings import code_text, find_code
from lixtopdf.understand.lists import find_items, nest_items
from lixtopdf.understand.notes import find_notes
from lixtopdf.understand.order import in_reading_order
from lixtopdf.understand.pairs import find_keys, with_pairs
from lixtopdf.understand.paragraphs import passages_of
from lixtopdf.understand.passages import Passage
from lixtopdf.understand.rows import free_phrases, row_of, rows_of
from lixtopdf.understand.strays import mark_drawn_bullets, with_strays_returned
from lixtopdf.understand.surroundings import Surroundings, Survey
from lixtopdf.understand.tables.find import find_tables

# In rows: with fewer outside its tables, a page's tags are not worth the time to read them.
_WORTH_TAGS = 3


@dataclass(frozen=True, slots=True)
class Reading:
    """A page's elements, each with the passage from which it was made."""

    near: Surroundings
    parts: list[tuple[Element, Passage]]


class PageReader:
    """Understands pages in any order. A page's elements do not depend on which are selected."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._survey = lru_cache(len(NEIGHBOURS) + 1)(Survey)

    def elements(self, number: int) -> list[Element]:
        """Return the elements of a page, of which exactly one holds each of its words.

        Paragraphs are not joined over columns, and headings have no place in an outline yet.
        """
        return [element for element, _ in self.read(number).parts]

    def read(self, number: int) -> Reading:
        near = self._surroundings(number)
        passages = self._passages(near)
        ids = {passage: f"p{number}-{index}" for index, passage in enumerate(passages, 1)}
        return Reading(near, [(_element(passage, number, ids), passage) for passage in passages])

    def _surroundings(self, number: int) -> Surroundings:
        own = self._document.page(number)
        others = [self._survey(page) for page in neighbours(self._document, own)]
        return Surroundings(self._survey(own), others)

    def _passages(self, near: Surroundings) -> list[Passage]:
        page = near.page
        tables = [Passage(*table.box, [], Role.TABLE, table=table) for table in find_tables(page)]
        taken = {word for table in tables for word in table.words}
        for table in tables:
            table.rows = [row_of([leader]) for leader in _leaders_in(table, page, taken)]
            taken.update(word for row in table.rows for word in row.words)
        furniture = []
        for piece in furniture_of(near, taken):
            furniture.append(Passage.of([row_of([piece.phrase])], piece.role))
            furniture[-1].text = piece.phrase.text
            taken.update(piece.phrase.words)
        body = self._body(near, tables, taken)
        upper = [passage for passage in furniture if passage.y0 < page.height / 2]
        return upper + body + [passage for passage in furniture if passage.y0 >= page.height / 2]

    def _body(self, near: Surroundings, tables: list[Passage], taken: set[Word]) -> list[Passage]:
        page = near.page
        formulas, rows = take_formulas(rows_of(page, taken, near.from_right), near)
        rows = with_strays_returned(rows)
        mark_drawn_bullets(page, rows)
        tags = self._document.tags(page.number) if len(rows) >= _WORTH_TAGS else []
        passages = passages_of(rows, near, tagged.tags_of_rows(rows, tags, page) if tags else {})
        passages += _turned(page, taken)
        tagged.take_roles(passages)
        passages = with_figures(passages + formulas + tables, near)
        passages = with_captions(passages, near)
        notes = find_notes(passages, near)
        passages = find_code(_ordered(passages, notes, near), near)
        for passage in passages:
            passage.text = _text(passage, near)
        passages = with_pairs(passages)
        find_headings(passages, near)
        find_items(passages)
        find_keys(passages)
        nest_items(passages)
        return passages


def _leaders_in(table: Passage, page: Page, taken: set[Word]) -> list[Phrase]:
    """Return the leaders and typed rules that lie among a table's cells."""
    return [
        phrase
        for line in page.lines
        if table.y0 < line.baseline < table.y1 and not taken.issuperset(line.words)
        for phrase in free_phrases(line.phrases, taken)
        if phrase.x0 < table.x1 and table.x0 < phrase.x1 and not any(map(str.isalnum, phrase.text))
    ]


def _turned(page: Page, taken: set[Word]) -> list[Passage]:
    """Return a passage for each run of turned lines that stand side by side."""
    passages: list[Passage] = []
    for phrase in free_phrases(page.turned, taken):
        row = row_of([phrase])
        last = passages[-1].rows[-1] if passages else None
        if (
            last is not None
            and last.style is row.style
            and last.words[0].turn == phrase.turn
            and max(last.x0 - row.x1, row.x0 - last.x1, last.y0 - row.y1, row.y0 - last.y1)
            < row.size / 2
        ):
            passages[-1] = Passage.of([*passages[-1].rows, row])
        else:
            passages.append(Passage.of([row]))
    for passage in passages:
        passage.aside = True
    return passages


def _ordered(passages: list[Passage], notes: set[Passage], near: Surroundings) -> list[Passage]:
    """Sort the passages for reading. The notes at the foot of the columns come last."""
    main = in_reading_order([passage for passage in passages if passage not in notes], near)
    last = in_reading_order([passage for passage in passages if passage in notes], near)
    return tagged.in_tag_order(main, near.body.size) + last


def _text(passage: Passage, near: Surroundings) -> str:
    if passage.table:
        return "\n".join("\t".join(row) for row in passage.table.grid())
    if passage.role is Role.CODE:
        return code_text(passage.rows)
    return passage.text or running_text(passage, near)


def _element(passage: Passage, page: int, ids: dict[Passage, str]) -> Element:
    return Element(
        id=ids[passage],
        role=passage.role,
        page=page,
        box=passage.box,
        text=passage.text,
        words=passage.words,
        level=passage.level,
        parent=ids.get(passage.owner) if passage.owner else None,
        marker=passage.marker,
        key=passage.key,
        table=passage.table,
    )
