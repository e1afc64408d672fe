"""A wrapper that was learnt from some rows of listings, with the marks that it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from lixtopdf.errors import ExampleError
from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.replay import scan
from lixtopdf.induce.learn import learn
from lixtopdf.induce.propose.items import family_of
from lixtopdf.induce.propose.listing import Cell, Listing
from lixtopdf.induce.propose.names import name_from
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.examples import Example, Examples, Level
from lixtopdf.wrapper.model import Wrapper


class Part(NamedTuple):
    """A pattern, and the field that each column of its listing has become."""

    name: str
    fields: dict[int, str]

    def example(self, row: Mapping[int, Cell], document: str) -> Example:
        marks = {name: row[column].marks for column, name in self.fields.items() if column in row}
        return Example(self.name, marks, document)


@dataclass(frozen=True, slots=True)
class Trial:
    """It starts empty, and grows from the innermost pattern outwards."""

    documents: Mapping[str, Document]
    parts: tuple[Part, ...] = ()
    marked: tuple[Example, ...] = ()
    wrapper: Wrapper | None = None
    _scans: dict[object, list[Draft]] = field(default_factory=dict, init=False)

    @property
    def examples(self) -> Examples:
        levels = tuple(Level(part.name, tuple(part.fields.values())) for part in self.parts)
        hashes = {e.document: self.documents[e.document].sha256 for e in self.marked}
        return Examples(levels, self.marked, hashes)

    def inside(self, name: str, listing: Listing) -> "Trial | None":
        """Add an outer pattern, for a listing in the first document."""
        taken = {field for part in self.parts for field in part.fields.values()}
        part, models = Part(name, {}), listing.models()
        for column, wording in listing.wordings.items():
            if cell := next((row[column] for row in models if column in row), None):
                part.fields[column] = name_from(wording, family_of(cell.text), taken)
                taken.add(part.fields[column])
        marked = (part.example(row, next(iter(self.documents))) for row in models)
        return replace(self, parts=(part, *self.parts), marked=(*marked, *self.marked))._learnt()

    def taught(self, examples: Sequence[Example]) -> "Trial | None":
        """Add examples, unless the learner can take them only by guessing at a field."""
        other = replace(self, marked=(*self.marked, *examples))._learnt()
        return other if other and other._guesses() <= self._guesses() else None

    def drafts(self, part: Part, document: str, pages: Sequence[int]) -> list[Draft]:
        return [draft for draft in self._scan(document, pages) if self.parts[draft.level] == part]

    def has_barren_parent(self, document: str, pages: Sequence[int]) -> bool:
        """Tell whether the outermost pattern is found again where it has nothing in it."""
        outer = [draft.level == 0 for draft in self._scan(document, pages)]
        return sum(outer) > 1 and any(a and b for a, b in pairwise([*outer, True]))

    def _guesses(self) -> int:
        fields = (f for p in (self.wrapper.patterns if self.wrapper else ()) for f in p.fields)
        return sum(all(locator.guess for locator in one.locators) for one in fields)

    def _scan(self, document: str, pages: Sequence[int]) -> list[Draft]:
        assert self.wrapper
        if (key := (document, *pages)) not in self._scans:
            self._scans[key] = scan(self.wrapper, self.documents[document], pages).drafts
        return self._scans[key]

    def _learnt(self) -> "Trial | None":
        try:
            return replace(self, wrapper=learn(self.examples, self.documents))
        except ExampleError:
            return None
