"""The examples so far, seen together with the pages that they are marked on."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lixtopdf.induce.propose.items import Item
from lixtopdf.induce.propose.marks import item_at
from lixtopdf.induce.propose.rates import rate_of
from lixtopdf.induce.propose.wording import wording_of
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Example, Examples, Level, Mark


@dataclass(frozen=True)
class Scene:
    """The examples so far, and the document that is being marked."""

    examples: Examples
    documents: Mapping[str, Document]
    name: str
    matches: Sequence[Example] = ()
    """The records that the wrapper finds near the mark."""
    _rates: dict[str, float] = dataclasses.field(default_factory=dict, init=False)

    @property
    def fields(self) -> list[str]:
        return [name for level in self.examples.levels for name in level.fields]

    def level_of(self, field: str) -> Level:
        return next(level for level in self.examples.levels if field in level.fields)

    def marked(self, pattern: str) -> list[Example]:
        return [e for e in self.examples.examples if e.pattern == pattern and not e.reject]

    def page(self, mark: Mark, document: str | None = None) -> Page:
        return self.documents[document or self.name].page(mark.page)

    def item(self, mark: Mark, document: str | None = None) -> Item:
        return item_at(self.page(mark, document), mark)

    def wording(self, mark: Mark, document: str | None = None) -> str:
        return wording_of(self.page(mark, document), self.item(mark, document))

    def rate(self, mark: Mark, document: str | None = None) -> float:
        opened = self.documents[document or self.name]
        return rate_of(opened, opened.page(mark.page), self.item(mark, document))

    def rate_of_level(self, level: Level) -> float:
        """Return how often a pattern's records recur on a page, or 0 if it occurs once."""
        if level.name not in self._rates:
            self._rates[level.name] = self._rate_of_level(level)
        return self._rates[level.name]

    def _rate_of_level(self, level: Level) -> float:
        examples = self.marked(level.name)
        rate = self.rate(first_mark(examples[0]), examples[0].document) if examples else 0.0
        repeats = level != self.examples.levels[0] or len(examples) > len(self.marked_in(level))
        return rate or float(repeats)

    def marked_in(self, level: Level) -> set[str]:
        return {example.document for example in self.marked(level.name)}

    def upright(self, mark: Mark) -> Box:
        return self.page(mark).from_display(mark.box)


def first_mark(example: Example) -> Mark:
    return next(iter(example.fields.values()))[0]
