"""A value's text over one or more lines, and the part of it that a field takes."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from lixtopdf.concepts.ontology import Ontology
from lixtopdf.extract.result import Value
from lixtopdf.extract.sheets import Sheet, misread
from lixtopdf.extract.texts import Span, occurrences
from lixtopdf.layout.text import Phrase, Word, cut, in_reading_order
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.examples import Mark
from lixtopdf.wrapper.model import Part

LABELLED = re.compile(r"[^\W\d][^\d\s:：.]*(?: [^\d\s:：.]+){0,2}\.? ?[:：](?!//)")
"""Matches up to three words and a colon."""
ENUMERATOR = re.compile(r"(?:\(?(?:[A-Za-z]|\d{1,2}|[ivx]{2,4})\)|[A-Ha-h]\.)(?= |$)")
"""Matches the letter or number of an item in a list."""
_OPENING_LABEL = re.compile(r"[^:]{1,30}[^\W\d]\.?: (?=\S)")
_WORD = re.compile(r"\S+")


class Passage:
    """Phrases in reading order, each with its page. Their texts are joined by one space."""

    __slots__ = ("pieces", "text")

    def __init__(self, pieces: list[tuple[Sheet, Phrase]]) -> None:
        self.pieces = pieces
        self.text = pieces[0][1].text if len(pieces) == 1 else " ".join([p.text for _, p in pieces])

    def spans(self) -> Iterator[tuple[int, Word, int]]:
        """Yield each word with the index of its piece, and where it starts in the text."""
        start = 0
        for index, (_, phrase) in enumerate(self.pieces):
            text, at = phrase.text, 0
            for word in phrase.words if text.isascii() else in_reading_order(phrase.words):
                at += text[at : at + 1] == " "
                yield index, word, start + at
                at += len(word.text)
            start += len(text) + 1

    def part(self, part: Part | None) -> Span | None:
        """Return where a part is in the text, if the text has it."""
        text = self.text
        return _part_of(self, text, part) if part else (0, len(text))

    def has(self, label: str) -> bool:
        return bool(_places(label, self.text, self.pieces[0][0]))

    def words(self, span: Span) -> list[tuple[int, Word]]:
        """Return the words in a span, cut to fit, each with the index of its piece."""
        start, stop = span
        return [
            (
                index,
                word if start <= at and end <= stop else cut(word, max(start - at, 0), stop - at),
            )
            for index, word, at in self.spans()
            if at < stop and (end := at + len(word.text)) > start
        ]

    def value(self, span: Span) -> Value:
        """Return a span's text, with the boxes that it stands in."""
        text = self.text
        if len(self.pieces) == 1 and span == (0, len(text)):
            sheet, phrase = self.pieces[0]
            return Value(text, (Mark(sheet.number, sheet.page.to_display(phrase)),))
        runs: list[tuple[Sheet, list[Word]]] = []
        for number, (index, line) in enumerate(groupby(self.words(span), itemgetter(0))):
            words = [word for _, word in line]
            sheet, phrase = self.pieces[index]
            # A box around lines that start or end in mid-line would take in their neighbours.
            ragged = (number == 1 and runs[0][1][0].x0 > phrase.x0 + phrase.style.size) or (
                words[-1].x1 < phrase.x1 - phrase.style.size / 2
            )
            if runs and runs[-1][0] is sheet and words[0].y0 >= runs[-1][1][-1].y0 and not ragged:
                runs[-1][1].extend(words)
            else:
                runs.append((sheet, words))
        marks = (Mark(sheet.number, sheet.page.to_display(around(words))) for sheet, words in runs)
        return Value(text[span[0] : span[1]], tuple(marks))


def _part_of(passage: Passage, text: str, part: Part) -> Span | None:
    sheet = passage.pieces[0][0]
    start, stop = 0, len(text)
    if part.after or part.after_concept:
        find = sheet.book.ontology.find
        labels = _places(part.after, text, sheet) if part.after else find(part.after_concept, text)
        if found := _nth(labels, part.after_nth):
            start = found[1]
        elif part.needed:
            return None
        elif part.after.endswith(":") and (other := _OPENING_LABEL.match(text)):
            left = sheet.beside(passage.pieces[0][1], "left")
            if not (left and _places(part.after, left.text, sheet)):
                start = other.end()  # The label is reworded, which is reported.
    if part.before:
        later = [span for span in _places(part.before, text, sheet) if span[0] >= start]
        if found := _nth(later, part.before_nth):
            stop = found[0]
    narrowed: Span | None = (start, stop)
    if part.run:
        narrowed = _nth(_runs(passage, start, stop), part.run)
    if narrowed and (part.concept or part.regex):
        start, stop = narrowed
        inside = _instances(text[start:stop], part, sheet.book.ontology)
        narrowed = _nth([(start + a, start + b) for a, b in inside], part.nth)
    if narrowed and part.words:
        words = [word.span() for word in _WORD.finditer(text, *narrowed)]
        first, last = _nth(words, part.words[0]), _nth(words, part.words[1])
        narrowed = (first[0], last[1]) if first and last else None
    return _stripped(text, *narrowed) if narrowed else None


def _places(label: str, text: str, sheet: Sheet) -> list[Span]:
    found = list(occurrences(label, text))
    if ENUMERATOR.fullmatch(label):
        # It is too short to be known in another case, or at the end of a word.
        return [(a, b) for a, b in found if text[a:b] == label and not text[:a][-1:].strip()]
    if not found and sheet.page.scanned and (span := misread(label, text)):
        return [span]
    return found


def _instances(text: str, part: Part, ontology: Ontology) -> list[Span]:
    if part.concept:
        return ontology.find(part.concept, text)
    found = re.finditer(part.regex, text)
    return [match.span(1 if match.re.groups else 0) for match in found if match[0]]


def _runs(passage: Passage, start: int, stop: int) -> list[Span]:
    words = [(w, at) for _, w, at in passage.spans() if at < stop and at + len(w.text) > start]
    runs = (list(run) for _, run in groupby(words, lambda pair: pair[0].style))
    return [(max(run[0][1], start), min(run[-1][1] + len(run[-1][0].text), stop)) for run in runs]


def _nth(spans: list[Span], nth: int) -> Span | None:
    return spans[nth - (nth > 0)] if 0 < abs(nth) <= len(spans) else None


def _stripped(text: str, start: int, stop: int) -> Span | None:
    inner = text[start:stop]
    start += len(inner) - len(inner.lstrip())
    stop -= len(inner) - len(inner.rstrip())
    return (start, stop) if start < stop else None
