"""Learns which part of a text is a field's value."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from lixtopdf.concepts.ontology import builtin
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.texts import Span, broad_kind, occurrences
from lixtopdf.induce.labels import first_words, is_plain_label, last_words
from lixtopdf.induce.rejection import shape_of
from lixtopdf.wrapper.model import Part

# How many look-alikes a rule is tried on, and how many of the simplest rules are tried.
_TRIED_ON, _TRIED = 40, 40
# How many stretches of text around a value are tried, and how many ways to arrive at each.
_WINDOWS, _WAYS = 8, 6
_SIGNS_BEFORE, _SIGNS_AFTER = re.compile(r"[\W_]+$"), re.compile(r"[\W_]+")

Option = tuple[float, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Cut:
    """A way to take the value, and how fragile it is: the lower the cost, the better."""

    part: Part | None
    cost: float


def learn_part(examples: list[tuple[Passage, Span | None]], others: list[Passage]) -> Cut | None:
    """Return the sturdiest rule that gives each example's span, or nothing where it has none."""
    if all(span == (0, len(passage.text)) for passage, span in examples):
        return Cut(None, 0.0)
    marked = [(passage, span) for passage, span in examples if span]
    others = others[:: len(others) // _TRIED_ON + 1]
    texts = [passage.text for passage in others]
    starts: list[Option] = [(0.0, {})]
    ends: list[Option] = [(0.0, {})]
    middles: list[Option] = [(0.0, {})]
    for passage, (start, stop) in marked:
        starts += [o for o in _starts(passage.text, start, texts) if o not in starts]
        ends += [o for o in _ends(passage.text, stop, texts) if o not in ends]
        middles += [o for o in _middles(passage, start, stop) if o not in middles]
    # A label that leads up to the value is surer than counting from the start of the text.
    if any(str(attributes.get("after", " "))[0].isalpha() and cost < 1.7 for cost, attributes in starts):
        starts[0] = (1.7, {})
    starts = _holding(starts, marked)
    windows = _holding([(a + b, x | y) for (a, x), (b, y) in product(starts, ends)], marked)
    rules = [(a + b, x | y) for (a, x), (b, y) in product(windows, middles)]
    cuts: list[Cut] = []
    for cost, attributes in sorted(rules, key=lambda rule: rule[0]):
        if len(cuts) == _TRIED or any(cut.cost <= cost for cut in cuts):
            break
        part = Part(**attributes)
        if all(passage.part(part) == span for passage, span in examples):
            cuts.append(Cut(part, cost + _irregularity(part, marked, others)))
    return min(cuts, key=lambda cut: cut.cost, default=None)


def _holding(options: list[Option], marked: list[tuple[Passage, Span]]) -> list[Option]:
    """Return the cheapest few options for each stretch of text that holds the marked values."""
    found: dict[tuple[Span, ...], list[Option]] = {}
    for option in sorted(options, key=lambda option: option[0]):
        spans = []
        for passage, (start, stop) in marked:
            span = passage.part(Part(**option[1]))
            if span is None or span[0] > start or span[1] < stop:
                break
            spans.append(span)
        else:
            found.setdefault(tuple(spans), []).append(option)
    return [option for same in list(found.values())[:_WINDOWS] for option in same[:_WAYS]]


def _irregularity(part: Part, marked: list[tuple[Passage, Span]], others: list[Passage]) -> float:
    """Return a cost for how unlike the examples the values are that a rule gives elsewhere."""
    if not others:
        return 0.0
    kinds = {broad_kind(passage.text[start:stop]) for passage, (start, stop) in marked}
    borders = {side for passage, span in marked for side in _borders(passage.text, span)}
    faults = 0.0
    for passage in others:
        text = passage.text
        if (span := passage.part(part)) is None:
            faults += 0.6
            continue
        faults += broad_kind(text[span[0] : span[1]]) not in kinds
        faults += sum(side not in borders for side in _borders(text, span)) / 2
    return 8 * faults / len(others)


def _borders(text: str, span: Span) -> tuple[tuple[str, str], tuple[str, str]]:
    """Return the classes of the characters on each side of a value."""

    def kind(outside: str) -> str:
        return "9" if outside.isdigit() else "a" if outside.isalpha() else outside

    return ("<", kind(text[: span[0]].rstrip()[-1:])), (">", kind(text[span[1] :].lstrip()[:1]))


def _label_cost(label: str, others: list[str]) -> float | None:
    """Words are a label if they are worded as one, or if the look-alikes have them too."""
    having = Counter(text for text in others if any(occurrences(label, text)))
    if len(having) > 1 and 2 * having.total() >= len(others):
        return 0.6 - 0.02 * label.count(" ")
    if is_plain_label(label):
        return 0.6 - 0.02 * label.count(" ")
    return 1.1 + 0.1 * label.count(" ") if len(set(others)) <= 1 else None


def _starts(text: str, start: int, others: list[str]) -> Iterator[Option]:
    before = text[:start]
    marks: list[tuple[float | None, str]] = [(_label_cost(w, others), w) for w in last_words(before)]
    if (signs := _SIGNS_BEFORE.search(before)) and signs[0].strip():
        marks += [(0.9, signs[0]), (1.0, signs[0].strip()), (1.05, signs[0].strip()[-1])]
    # A label further back still narrows the search.
    marks += [(c and c + 0.2, w) for w in first_words(text)[:1] if (c := _label_cost(w, others))]
    for cost, mark in marks:
        places = list(occurrences(mark, text))
        nth = sum(stop <= start for _, stop in places)
        if cost is not None and nth:
            for needed in (False, True):
                yield cost + 0.3 * (nth > 1) + 0.01 * needed, {"after": mark, "after_nth": nth, "needed": needed}
                back = nth - len(places) - 1
                yield cost + 0.2 + 0.2 * (back < -1), {"after": mark, "after_nth": back, "needed": needed}


def _ends(text: str, stop: int, others: list[str]) -> Iterator[Option]:
    after = text[stop:]
    signs = _SIGNS_AFTER.match(after)
    marks: list[tuple[float | None, str]] = [(_label_cost(w, others), w) for w in first_words(after)]
    if signs and signs[0].strip():
        marks += [(0.9, signs[0]), (1.0, signs[0].strip()), (1.05, signs[0].strip()[0])]
        marks += [(c - 0.05, signs[0].lstrip() + w) for c, w in marks[:3] if c and w[0].isalpha()]
    for cost, mark in marks:
        if cost is not None:
            for nth, extra in ((1, 0.0), (-1, 0.15), (2, 0.5), (-2, 0.6), (3, 0.8)):
                yield cost + extra, {"before": mark, "before_nth": nth}


def _middles(passage: Passage, start: int, stop: int) -> Iterator[Option]:
    value = passage.text[start:stop]
    ontology = builtin()
    places = ((1, 0.0), (-1, 0.1), (2, 0.4), (-2, 0.5), (3, 0.7))
    kind = ontology.kind_of(value)
    if kind != "text":
        lineage = ontology.lineage(kind)
        for rank, concept in enumerate(lineage[::-1] if lineage[-1] == "number" else lineage):
            for nth, extra in places:
                # A bare run of digits may be an identifier, whose form varies.
                cost = 1.5 if concept == "code" or (value.isdigit() and len(value) > 4) else 0.9
                yield cost + 0.1 * rank + extra, {"concept": concept, "nth": nth}
    if len({word.style for _, word, _ in passage.spans()}) > 1:
        for nth, extra in places:
            yield 0.8 + extra, {"run": nth}
    count, words = len(value.split()), len(passage.text.split())
    first = len(passage.text[:start].split()) + 1
    last = first + count - 1
    fixed = 1.3 if count == 1 and kind != "text" else 2.0 if count == 1 else 3.0
    yield fixed, {"words": (1, count)}
    yield fixed + 0.05, {"words": (-count, -1)}
    yield fixed + 0.5, {"words": (first, last)}
    yield fixed + 0.55, {"words": (first - words - 1, last - words - 1)}
    for skipped, dropped in {(first - 1, words - last), (first - 1, 0), (0, words - last), (1, 0), (0, 1)}:
        yield 1.2 + 0.3 * (skipped + dropped), {"words": (skipped + 1, -dropped - 1)}
    if len(value) <= 24:
        for nth, extra in places:
            yield 2.2 + extra, {"regex": shape_of(value), "nth": nth}
    yield 1.9, {"regex": r"^\D+"}
    yield 1.9, {"regex": r"\D+$"}
    yield 5.0, {"regex": f"^.{{{start}}}(.{{1,{stop - start}}})"}
