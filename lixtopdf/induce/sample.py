"""The examples as text on pages, and the pages that are read along with them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, groupby

from lixtopdf.concepts.ontology import Ontology
from lixtopdf.errors import ExampleError
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.result import Value
from lixtopdf.extract.sheets import Book, Sheet
from lixtopdf.extract.texts import Span, squeezed
from lixtopdf.layout.document import Document
from lixtopdf.layout.text import Phrase, Word, phrase_of
from lixtopdf.spatial.box import Box, Boxed, around
from lixtopdf.wrapper.examples import Example, Examples, Level, Mark

# How much of a document is read beyond its marked pages. More adds time, and little evidence.
_WORDS, _PAGES = 5000, 14
# The shares of the smaller text's width and height that are more than a sliver.
_SLIVER_ACROSS, _SLIVER_DOWN = 0.3, 0.45
# In points: edges that are closer than this are one edge, computed in two ways.
HAIR = 0.1
# In points: how far under a raised word the baseline of its line may be.
_RAISED = 9
# In pages: a book that keeps so many forgets none, and its phrases keep their identity.
_ALL = 10**6


@dataclass(slots=True, eq=False)
class Marked:
    """One marked value: its lines, and the whole phrases in which they start."""

    pieces: list[tuple[Sheet, Phrase]]
    hosts: list[Phrase]

    @property
    def sheet(self) -> Sheet:
        return self.pieces[0][0]

    @property
    def first(self) -> Phrase:
        return self.pieces[0][1]

    @property
    def host(self) -> Phrase:
        return self.hosts[0]

    @property
    def text(self) -> str:
        return Passage(self.pieces).text

    @property
    def box(self) -> Box:
        """Around its lines on its first page."""
        return around(phrase for sheet, phrase in self.pieces if sheet is self.sheet)

    def touches(self, sheet: Sheet, phrase: Boxed) -> bool:
        return any(s is sheet and overlap(piece, phrase) for s, piece in self.pieces)

    def span_in(self, passage: Passage) -> Span | None:
        """Return where the value is in a passage, if all of it is."""
        text, start = passage.text, None
        for index, word, at in passage.spans():
            if passage.pieces[index][0] is self.sheet and overlap(word, self.first.words[0]):
                start = at
                break
        if start is None:
            return None
        found = text.find(self.text, start if self.text.isascii() else 0)
        if found > start and self.first.x0 > word.x0 + HAIR:
            # The mark starts inside a word, which may have the same characters earlier too.
            inside = sum(edge < self.first.x0 - HAIR for edge in self.sheet.page.edges(word))
            found = start + inside if text.startswith(self.text, start + inside) else found
        return (found, found + len(self.text)) if found >= 0 else None

    def is_given_by(self, value: Value | None) -> bool:
        return value is not None and squeezed(value.text) == squeezed(self.text)

    def stands_at(self, value: Value | None) -> bool:
        if value is None or value.page != self.sheet.number:
            return False
        return overlap(self.sheet.page.to_display(self.first), value.box)


@dataclass(slots=True, eq=False)
class Instance:
    """One example. Its number counts from 1, as in messages."""

    number: int
    level: int
    values: dict[str, Marked]
    book: Book
    partial: bool
    reject: bool


def overlap(a: Boxed, b: Boxed) -> bool:
    """Whether two texts share more than a sliver."""
    across, down = min(a.x1, b.x1) - max(a.x0, b.x0), min(a.y1, b.y1) - max(a.y0, b.y0)
    width, height = min(a.x1 - a.x0, b.x1 - b.x0), min(a.y1 - a.y0, b.y1 - b.y0)
    return across > _SLIVER_ACROSS * width and down > _SLIVER_DOWN * height


def stacked(a: Boxed, b: Boxed) -> bool:
    """Whether some of one thing stands straight over or under the other."""
    return a.x0 < b.x1 and a.x1 > b.x0


class Sample:
    """The examples, found in their documents, of which only some pages are read."""

    def __init__(self, examples: Examples, documents: Mapping[str, Document], ontology: Ontology):
        self.levels: tuple[Level, ...] = examples.levels
        books = {name: Book(d, ontology, kept=_ALL) for name, d in documents.items()}
        self.instances = [
            self._instance(number, example, books)
            for number, example in enumerate(examples.examples, 1)
        ]
        _refuse_contradictions(self.instances)
        self.books = list(dict.fromkeys(instance.book for instance in self.instances))
        self.others = [book for book in books.values() if book not in self.books]
        """Unmarked documents, which help to tell template from data."""
        self.size = self.marked()[0].sheet.page.body_size
        for book in books.values():
            pages = {s.number for v in self.marked(book) for s, _ in v.pieces}
            book.numbers, book.size = _pages_to_read(book, pages, len(books)), self.size
        self._scale()

    def positives(self, level: int) -> list[Instance]:
        return [i for i in self.instances if i.level == level and not i.reject]

    def rejects(self, level: int) -> list[Instance]:
        return [i for i in self.instances if i.level == level and i.reject]

    def marked(self, book: Book | None = None) -> list[Marked]:
        return [v for i in self.instances if book in (None, i.book) for v in i.values.values()]

    def sheets(self) -> Iterator[Sheet]:
        return (book.sheet(number) for book in self.books for number in book.numbers)

    def _instance(self, number: int, example: Example, books: dict[str, Book]) -> Instance:
        if example.document not in books:
            raise ExampleError(f'example {number}: the document "{example.document}" is not open')
        book = books[example.document]
        level = [level.name for level in self.levels].index(example.pattern)
        values = {
            field: _marked(book, example.fields[field], f'example {number}, field "{field}"')
            for field in self.levels[level].fields
            if field in example.fields
        }
        return Instance(number, level, values, book, example.partial, example.reject)

    def _scale(self) -> None:
        """Give each further marked document its scale, by a field that is marked in both."""
        sizes: dict[str, float] = {}
        for book in self.books:
            own = {
                name: value.first.style.size
                for instance in self.instances
                if instance.book is book and not instance.reject
                for name, value in instance.values.items()
            }
            book.scale = next((own[n] / sizes[n] for n in own if n in sizes), 1.0)
            sizes = {name: size / book.scale for name, size in own.items()} | sizes


def _marked(book: Book, marks: tuple[Mark, ...], what: str) -> Marked:
    value = Marked([], [])
    for mark in marks:
        if mark.page > book.document.page_count:
            last = book.document.page_count
            raise ExampleError(f"{what}: there is no page {mark.page}; the last is {last}")
        sheet = book.sheet(mark.page)
        words = sheet.page.select(sheet.page.from_display(mark.box))
        held = [(host, word) for word in words if (host := _host(sheet, word))]
        if not held:
            cause = "the page has no text layer" if not sheet.page.words else "it is on blank paper"
            raise ExampleError(f"{what}: the mark on page {mark.page} holds no text: {cause}")
        for _, line in groupby(held, lambda pair: round(pair[0].baseline / pair[0].style.size * 2)):
            hosts, kept = zip(*line, strict=True)
            value.pieces.append((sheet, hosts[0] if kept[0].turn else phrase_of(list(kept))))
            value.hosts.append(hosts[0])
    return value


def _host(sheet: Sheet, word: Word) -> Phrase | None:
    """Return the phrase that a word is in, or was cut from."""
    near = (
        sheet.phrases
        if word.turn
        else [p for s in sheet.between(word.y0, word.y1 + _RAISED) for p in s.phrases]
    )
    exact = next((phrase for phrase in near if word in phrase.words), None)
    return exact or next((p for p in near if not word.leader and overlap(p, word)), None)


def _refuse_contradictions(instances: list[Instance]) -> None:
    for a, b in combinations(instances, 2):
        if cause := _contradiction(a, b):
            raise ExampleError(f"examples {a.number} and {b.number} contradict each other: {cause}")


def _contradiction(a: Instance, b: Instance) -> str:
    """Say how two examples disagree, if they are of one record and do."""
    if a.level != b.level or a.book is not b.book or (a.reject and b.reject):
        return ""
    shared = {name: (a.values[name], b.values[name]) for name in a.values if name in b.values}
    if not shared or not all(one.touches(two.sheet, two.first) for one, two in shared.values()):
        return ""
    differing = [name for name, (one, two) in shared.items() if one.text != two.text]
    if a.reject != b.reject:
        same = not differing and (a if a.reject else b).values.keys() <= shared.keys()
        return "one marks a record that the other rejects" if same else ""
    if differing:
        return f'they mark "{differing[0]}" of one record differently'
    for whole, other in ((a, b), (b, a)):
        if not whole.partial and (empty := [n for n in other.values if n not in whole.values]):
            return f'one marks "{empty[0]}", and the other leaves it empty'
    return ""


def _pages_to_read(book: Book, marked: set[int], documents: int) -> list[int]:
    """Return the marked pages, the first, and as many around them as are worth reading."""
    selected = book.document.numbers
    chosen = marked | {selected[0]}
    words = sum(len(book.sheet(number).page.words) for number in chosen)
    most_words, most_pages = (limit / min(documents, 2) for limit in (_WORDS, _PAGES))
    for distance in range(1, _PAGES):
        near = {
            number + step for number in (*marked, selected[0]) for step in (distance, -distance)
        }
        for number in sorted(near - chosen):
            if words > most_words or len(chosen) >= most_pages:
                return sorted(chosen)
            if number in selected:
                chosen.add(number)
                words += len(book.sheet(number).page.words)
    return sorted(chosen)
