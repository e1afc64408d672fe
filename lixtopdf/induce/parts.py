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
from lixtopdf.induce.labels import first_words, is_plain_label, last_words, shortened
from lixtopdf.induce.rejection import shape_of
from lixtopdf.wrapper.model import Part

# How many look-alikes a rule is tried on, and how many of the simplest rules are tried.
_TRIED_ON, _TRIED = 40, 40
# How many stretches of text around a value are tried, and how many ways to arrive at each.
_WINDOWS, _WAYS = 8, 6
_SIGNS_BEFORE, _SIGNS_AFTER = re.compile(r"[\W_]+$"), re.compile(r"[\W_]+")
_OPERATORS = "@=×"
_BRACKETS = frozenset("()[]（）")
# In characters: a longer run of digits may be an identifier, and a longer value has no set shape.
_FIGURE, _SHAPED = 4, 24
# In characters and in words: a word that says little, and a text that is a sentence.
_SHORT_WORD, _SENTENCE = 3, 6

# What each way to cut costs: the more readily it breaks on another text, the more.
_LABEL, _SIGN, _WORDS, _UNLED, _UNIT = 0.6, 0.9, 1.1, 1.7, 0.5
_RUN, _KIND, _CODE, _NO_DIGITS, _SHAPE, _CHARACTERS = 0.8, 0.9, 1.5, 1.9, 2.2, 5.0
_ALL_BUT, _ONE_FIGURE, _ONE_WORD, _SEVERAL_WORDS, _INNER = 1.2, 1.3, 2.0, 3.0, 0.5
_OPENING, _CLOSING = 0.5, 0.3
_STEP, _SLIGHTLY = 0.1, 0.01
# What it adds to take the nth instance, or the nth delimiter.
_RANKS = {1: 0.0, -1: 0.1, 2: 0.4, -2: 0.5, 3: 0.7}
_END_RANKS = {1: 0.0, -1: 0.15, 2: 0.5, -2: 0.6, 3: 0.8}
# What it adds if every look-alike gives an odd value, and how odd it is to give none.
_IRREGULAR, _MISSING = 8.0, 0.6

Option = tuple[float, dict[str, Any]]
"""A cost, and attributes of a `Part`."""
Delimiter = tuple[float, str]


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
        if pair := _enclosing(passage.text, start, stop):
            starts.append((_OPENING, {"after": pair[0], "needed": True}))
            ends.append((_CLOSING, {"before": pair[1]}))
        starts += [o for o in _starts(passage.text, start, texts) if o not in starts]
        ends += [o for o in _ends(passage.text, (start, stop), texts) if o not in ends]
        middles += [o for o in _middles(passage, start, stop) if o not in middles]
    # A label that leads up to the value is surer than counting from the start of the text.
    if any(cost < _UNLED and found["after"][0].isalpha() for cost, found in starts[1:]):
        starts[0] = (_UNLED, {})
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


def _enclosing(text: str, start: int, stop: int) -> tuple[str, str] | None:
    """Return the brackets around a value. All that is between them is then the value."""
    opening, closing = text[:start][-1:], text[stop : stop + 1]
    return (opening, closing) if {opening, closing} <= _BRACKETS else None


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
    exact = tuple(span for _, span in marked)
    kept = [
        same for at, (spans, same) in enumerate(found.items()) if at < _WINDOWS or spans == exact
    ]
    return [option for same in kept for option in same[:_WAYS]]


def _irregularity(part: Part, marked: list[tuple[Passage, Span]], others: list[Passage]) -> float:
    """Return a cost for how unlike the examples the values are that a rule gives elsewhere."""
    if not others:
        return 0.0
    kinds = {broad_kind(passage.text[start:stop]) for passage, (start, stop) in marked}
    borders = {side for passage, span in marked for side in _borders(passage.text, span)}
    uniform = not any(_is_mixed(passage, span) for passage, span in marked)
    faults = 0.0
    for passage in others:
        text = passage.text
        if (span := passage.part(part)) is None:
            faults += _MISSING
            continue
        if (kind := broad_kind(text[span[0] : span[1]])) not in kinds:
            # A range where the examples have a number is better than nothing.
            faults += 1 if "text" in (kind, *kinds) else _MISSING / 2
        faults += uniform and _is_mixed(passage, span)
        faults += sum(side not in borders for side in _borders(text, span)) / 2
    return _IRREGULAR * faults / len(others)


def _is_mixed(passage: Passage, span: Span) -> bool:
    """Whether a value is partly bold."""
    return len({word.style.bold for _, word, at in passage.spans() if span[0] <= at < span[1]}) > 1


def _borders(text: str, span: Span) -> tuple[tuple[str, str], tuple[str, str]]:
    """Return the classes of the characters on each side of a value."""

    def kind(outside: str) -> str:
        return "9" if outside.isdigit() else "a" if outside.isalpha() else outside

    return ("<", kind(text[: span[0]].rstrip()[-1:])), (">", kind(text[span[1] :].lstrip()[:1]))


def _label_cost(label: str, others: list[str]) -> float | None:
    """Words are a label if they are worded as one, or if the look-alikes have them too."""
    having = Counter(text for text in others if any(occurrences(label, text)))
    # Before a sign such as "@" or "=" stands the name of one case among several.
    plain = is_plain_label(label) and label[-1] not in _OPERATORS
    if plain or (len(having) > 1 and 2 * having.total() >= len(others)):
        return _LABEL - 2 * _SLIGHTLY * label.count(" ")
    # A word of two or three letters may stand anywhere in a sentence.
    vague = len(label) <= _SHORT_WORD and label.islower()
    return _WORDS + _STEP * (label.count(" ") + 2 * vague) if len(set(others)) <= 1 else None


def _labels(labels: list[str], others: list[str]) -> list[Delimiter]:
    return [(cost, label) for label in labels if (cost := _label_cost(label, others))]


def _signs(found: re.Match[str] | None, nearest: int) -> list[Delimiter]:
    """Return the punctuation beside a value: as it is, without its spaces, and the nearest sign."""
    if not (found and (bare := found[0].strip())):
        return []
    # A space tells a dash from a hyphen, but a bracket is one with or without it.
    spaced, bare = shortened(bare if bare in _BRACKETS else found[0]), shortened(bare)
    return [(_SIGN, spaced), (_SIGN + _STEP, bare), (_SIGN + 1.5 * _STEP, bare[nearest])]


def _starts(text: str, start: int, others: list[str]) -> Iterator[Option]:
    before = text[:start]
    marks = _labels(last_words(before), others) + _signs(_SIGNS_BEFORE.search(before), -1)
    # A label further back still narrows the search.
    marks += [(cost + 2 * _STEP, label) for cost, label in _labels(first_words(text)[:1], others)]
    for cost, mark in marks:
        places = list(occurrences(mark, text))
        nth = sum(stop <= start for _, stop in places)
        back = nth - len(places) - 1
        counts = ((nth, 3 * _STEP * (nth > 1)), (back, 2 * _STEP * (1 + (back < -1))))
        for (count, extra), needed in product(counts if nth else (), (False, True)):
            attributes = {"after": mark, "after_nth": count, "needed": needed}
            # What stands in brackets, or deep in a sentence, is absent without what leads to it.
            bound = mark in _BRACKETS or len(before.split()) > _SENTENCE
            yield cost + extra + _SLIGHTLY * (needed != bound), attributes


def _ends(text: str, span: Span, others: list[str]) -> Iterator[Option]:
    value, after = text[slice(*span)], text[span[1] :]
    signs = _SIGNS_AFTER.match(after)
    # The word after a figure is its unit, which another record may not share.
    unit = _UNIT * (broad_kind(value) == "number")
    labels = [(cost + unit, label) for cost, label in _labels(first_words(after), others)]
    marks = labels + _signs(signs, 0)
    if signs and (lead := signs[0].lstrip()):
        marks += [(cost - _STEP / 2, lead + label) for cost, label in labels if label[0].isalpha()]
    for (cost, mark), (nth, extra) in product(marks, _END_RANKS.items()):
        yield cost + extra, {"before": mark, "before_nth": nth}


def _middles(passage: Passage, start: int, stop: int) -> Iterator[Option]:
    """Yield the ways to pick a value out of the text between its delimiters."""
    value = passage.text[start:stop]
    kind = builtin().kind_of(value)
    lineage = builtin().lineage(kind) if kind != "text" else ()
    styled = len({word.style for _, word, _ in passage.spans()}) > 1
    for nth, extra in _RANKS.items():
        for rank, concept in enumerate(lineage[::-1] if "number" in lineage else lineage):
            # A bare run of digits may be an identifier, whose form varies.
            varies = concept == "code" or (value.isdigit() and len(value) > _FIGURE)
            cost = (_CODE if varies else _KIND) + _STEP * rank
            yield cost + extra, {"concept": concept, "nth": nth}
        if styled:
            # Figures are shrunk to fit their cells, so their kind is surer than their style.
            yield (_RUN if kind == "text" else _KIND + _STEP / 2) + extra, {"run": nth}
            if ends := _words_in_run(passage, nth, start, stop):
                dropped = ends[0] - ends[1] - 2
                yield _RUN + extra + 3 * _STEP * (1 + dropped), {"run": nth, "words": ends}
        if len(value) <= _SHAPED:
            yield _SHAPE + extra, {"regex": shape_of(value), "nth": nth}
    if value.isdigit():
        yield _SHAPE + _STEP, {"regex": rf"\b\d{{{len(value)}}}\b"}
    yield from _by_words(passage.text, start, value, kind)
    yield _NO_DIGITS, {"regex": r"^\D+"}
    yield _NO_DIGITS, {"regex": r"\D+$"}
    yield _CHARACTERS, {"regex": f"^.{{{start}}}(.{{1,{stop - start}}})"}


def _words_in_run(passage: Passage, nth: int, start: int, stop: int) -> tuple[int, int] | None:
    """Return a value's first word, and its last from the end, in a longer run of one style."""
    run = passage.part(Part(run=nth))
    if run is None or run == (start, stop) or not run[0] <= start < stop <= run[1]:
        return None
    text = passage.text
    return len(text[run[0] : start].split()) + 1, -len(text[stop : run[1]].split()) - 1


def _by_words(text: str, start: int, value: str, kind: str) -> Iterator[Option]:
    count, words = len(value.split()), len(text.split())
    skipped = len(text[:start].split())
    dropped = words - skipped - count
    cost = _SEVERAL_WORDS if count > 1 else _ONE_WORD if kind == "text" else _ONE_FIGURE
    yield cost, {"words": (1, count)}
    yield cost + _STEP / 2, {"words": (-count, -1)}
    yield cost + _INNER, {"words": (skipped + 1, skipped + count)}
    yield cost + _INNER + _STEP / 2, {"words": (-dropped - count, -dropped - 1)}
    for first, last in sorted({(skipped, dropped), (skipped, 0), (0, dropped), (1, 0), (0, 1)}):
        yield _ALL_BUT + 3 * _STEP * (first + last), {"words": (first + 1, -last - 1)}
