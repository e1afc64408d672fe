"""The kinds of value: how each is recognised, and where one may stand in a longer text."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, lru_cache

from lixtopdf.concepts.dates import read_date
from lixtopdf.concepts.numbers import read_number
from lixtopdf.concepts.text import plain, tidy
from lixtopdf.concepts.vocabulary import read

Span = tuple[int, int]
"""Start and stop, as in a slice."""

# In characters: no value with spaces in it is longer than a date with weekday and time of day.
LONGEST_SPACED_VALUE = 56
# In characters: the most that browsers take for an address.
LONGEST_VALUE = 2048

_MAY_BE_A_VALUE = re.compile(r"[\d@]|\w\.\w|://")
_BEFORE_TIME = re.compile(r"(?:,? (?:- |at |um |à )?|T)(?=\d\d?[:h]\d\d)")


@cache
def parents() -> dict[str, str | None]:
    """Each kind's parent, with the kinds in the order in which they are tried."""
    return {name: kind.get("parent") for name, kind in read("values")["kinds"].items()}


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile(read("values")["kinds"][kind]["pattern"], re.VERBOSE)


def _is_integer(text: str) -> bool:
    number = read_number(text)
    return number is not None and number.is_bare and number.can_be_whole


def _is_decimal(text: str) -> bool:
    number = read_number(text)
    return number is not None and number.is_bare and number.can_have_decimals


def _is_money(text: str) -> bool:
    number = read_number(text)
    return number is not None and (bool(number.currency) or number.on_a_side)


def _is_percentage(text: str) -> bool:
    number = read_number(text)
    return number is not None and number.percent


def _is_date(text: str) -> bool:
    found = read_date(text)
    return found is not None and bool(found.readings)


def _is_partial_date(text: str) -> bool:
    found = read_date(text)
    return found is not None and not found.readings


def without_time(text: str) -> str:
    """Drop a time of day from the end of a `tidy` text."""
    gap = _BEFORE_TIME.search(text)
    return text[: gap.start()] if gap and _pattern("time").fullmatch(text, gap.end()) else text


def _is_date_time(text: str) -> bool:
    day = without_time(text)
    return day != text and _is_date(day)


def _is_text(text: str) -> bool:
    return bool(text) and kind_of(text) == "text"


_READERS: dict[str, Callable[[str], object]] = {
    "integer": _is_integer,
    "decimal": _is_decimal,
    "money": _is_money,
    "percentage": _is_percentage,
    "number": read_number,
    "date": _is_date,
    "partial-date": _is_partial_date,
    "date-time": _is_date_time,
    "text": _is_text,
}


@cache
def _test(kind: str) -> Callable[[str], object]:
    """What tells whether a `tidy` text is of this kind."""
    if kind in _READERS:
        return _READERS[kind]
    entry = read("values")["kinds"][kind]
    if "pattern" in entry:
        # Most documents never need most patterns, and compiling them all would slow the start.
        sign = re.compile(entry.get("sign", ""))
        return lambda text: sign.search(text) and _pattern(kind).fullmatch(text)
    children = [_test(child) for child, parent in parents().items() if parent == kind]
    return lambda text: any(test(text) for test in children)


@cache
def _leaves() -> list[tuple[str, Callable[[str], object]]]:
    others = {"text", *parents().values()}
    return [(kind, _test(kind)) for kind in parents() if kind not in others]


def _fits(text: str) -> bool:
    return len(text) <= (LONGEST_SPACED_VALUE if " " in text else LONGEST_VALUE)


@lru_cache(maxsize=16384)
def kind_of(text: str) -> str:
    """The most specific kind of value that the whole text is."""
    if not _MAY_BE_A_VALUE.search(text):
        return "text"
    text = tidy(text)
    if not _fits(text):
        return "text"
    kind = next((kind for kind, test in _leaves() if test(text)), "text")
    # 1.234 and 1,234 are of both kinds. Each gets the one that it has in English.
    return "decimal" if kind == "integer" and "." in text and _is_decimal(text) else kind


def is_of_kind(kind: str, text: str) -> bool:
    """Whether the whole text can be read as this kind, be it the most specific or not."""
    text = tidy(text)
    return (kind == "text" or _fits(text)) and bool(_test(kind)(text))


@cache
def _boundaries() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Where a value may start and stop: not inside a word, a code or another value."""
    unspaced = r"[^\0-\u2e7f]"
    starts = rf"""(?:^ | (?<=[\s\#(\[=;|"°º№]) | (?<=\D:) | (?<=[^\W\d]\.) | (?<=\.\.)
        | (?<={unspaced}) | (?<=\w)(?=[$€£¥]\ ?\d)) (?![\s:\#]|-\ |\.\.)"""
    stops = rf"""(?<=\S) (?: (?<![.,;:]) (?=[.,:!?]*(?:$|[\s)\];|"*†‡¹²³⁰-⁹]) | {unspaced})
        | (?<={unspaced}) | (?<=[ap]\.m\.) )"""
    return re.compile(starts, re.VERBOSE), re.compile(stops, re.VERBOSE)


def find(kind: str, text: str) -> list[Span]:
    """The values of this kind in a text, from left to right, each as long as it can be."""
    if kind != "text" and not _MAY_BE_A_VALUE.search(text):
        return []
    text = plain(text)
    starts, stops = ([at.start() for at in edge.finditer(text)] for edge in _boundaries())
    spans: list[Span] = []
    for start in starts:
        if spans and start < spans[-1][1]:
            continue
        first = bisect_right(stops, start)
        last = bisect_right(stops, start + LONGEST_SPACED_VALUE)
        # One stop more, for an address that is longer than any value with spaces.
        for stop in reversed(stops[first : last + 1]):
            if stop - start > LONGEST_VALUE:
                continue
            piece = text[start:stop]
            # Two spaces part two values, and a lone bracket belongs to the sentence.
            is_one = "  " not in piece and piece.count("(") == piece.count(")")
            if is_one and _fits(piece) and _test(kind)(piece):
                spans.append((start, stop))
                break
    return spans
