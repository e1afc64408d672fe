"""Concepts by name: the kinds of value, the kinds of label, and a wrapper's own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from lixtopdf.concepts import labels, values
from lixtopdf.concepts.labels import LabelMatch, Labels
from lixtopdf.concepts.values import Span
from lixtopdf.errors import WrapperError


@dataclass(frozen=True, slots=True)
class Concept:
    """A wrapper's own concept. Under the name of a built-in one, it adds to that."""

    name: str
    words: tuple[str, ...] = ()
    """Compared as labels are: without case, accents, spaces or punctuation."""
    regex: str | None = None
    """Must match the whole text, as printed."""


class Ontology:
    """Says what a text is. Start from `builtin()`."""

    def __init__(self, own: Iterable[Concept] = ()) -> None:
        self.own = tuple(own)
        self._words: dict[str, list[str]] = {}
        self._patterns: dict[str, list[re.Pattern[str]]] = {}
        for concept in self.own:
            self._words.setdefault(concept.name, []).extend(concept.words)
            if concept.regex is not None:
                self._patterns.setdefault(concept.name, []).append(_compiled(concept))
        self._labels = Labels(self._words) if self.own else labels.builtin_labels()
        self._labels_of = lru_cache(maxsize=16384)(self._labels.of)

    def __reduce__(self) -> tuple[type["Ontology"], tuple[tuple[Concept, ...]]]:
        return Ontology, (self.own,)

    def __contains__(self, name: str) -> bool:
        return name in values.parents() or self._is_label(name)

    def extended(self, concepts: Iterable[Concept]) -> "Ontology":
        """This ontology with more concepts. A faulty regular expression is a `WrapperError`."""
        more = tuple(concepts)
        return Ontology(self.own + more) if more else self

    @property
    def kinds(self) -> tuple[str, ...]:
        """The names of the kinds of value."""
        return tuple(values.parents())

    def lineage(self, name: str) -> tuple[str, ...]:
        """A concept and then its ancestors: ("money", "number")."""
        parent = (values.parents() if name in values.parents() else labels.parents()).get(name)
        return (name, *self.lineage(parent)) if parent else (name,)

    def holds(self, name: str, text: str) -> bool:
        """Whether the whole text is an instance. It can be of several kinds, as 12:30 is."""
        if any(pattern.fullmatch(text.strip()) for pattern in self._patterns.get(name, ())):
            return True
        if name in values.parents():
            if values.kind_of(text) == name != "text" or values.is_of_kind(name, text):
                return True
            if name not in self._words:
                return False
        self._require(name)
        return name in self._labels_of(text)

    def kind_of(self, text: str) -> str:
        """The most specific built-in kind of value: at worst "code" or "text"."""
        return values.kind_of(text)

    def common_kind(self, texts: Iterable[str]) -> str | None:
        """The most specific kind of value that holds for all the texts, if there is one."""
        distinct = dict.fromkeys(texts)
        lineages = [self.lineage(kind) for kind in dict.fromkeys(map(values.kind_of, distinct))]
        candidates = [line[0] for line in lineages] + [k for line in lineages for k in line[1:]]
        # Nearly any value is also a code, so that comes last.
        candidates.sort(key="code".__eq__)
        return next((k for k in candidates if all(self.holds(k, text) for text in distinct)), None)

    def labels_of(self, text: str) -> tuple[str, ...]:
        """The kinds of label that the whole text is, the most specific first.

        Case, accents and punctuation are ignored, as is a rate or a currency within the label.
        """
        return self._labels_of(text)

    def label_at_start(self, text: str) -> LabelMatch | None:
        """The longest label that the text begins with, in whole words."""
        return self._labels.at(text)

    def find(self, name: str, text: str) -> list[Span]:
        """The start and stop of each instance inside a text, from left to right."""
        self._require(name)
        spans = [
            match.span()
            for pattern in self._patterns.get(name, ())
            for match in pattern.finditer(text)
            if match[0]
        ]
        if name in values.parents():
            spans += values.find(name, text)
        if name in self._words or name not in values.parents():
            spans += self._labels.find(name, text)
        apart: list[Span] = []
        for start, stop in sorted(spans, key=lambda span: (span[0], -span[1])):
            if not apart or start >= apart[-1][1]:
                apart.append((start, stop))
        return apart

    def _is_label(self, name: str) -> bool:
        return name in self._words or name in labels.parents()

    def _require(self, name: str) -> None:
        if name not in self:
            raise WrapperError(f'there is no concept named "{name}"')


def _compiled(concept: Concept) -> re.Pattern[str]:
    try:
        return re.compile(concept.regex or "")
    except (re.error, OverflowError, RecursionError) as error:
        raise WrapperError(
            f'the regular expression of the concept "{concept.name}" is faulty: {error}'
        ) from error


@cache
def builtin() -> Ontology:
    """The ontology in resources/concepts/."""
    return Ontology()
