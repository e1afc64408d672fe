"""Turns printed values into numbers and dates, and never guesses between two readings."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import TypeVar

from lixtopdf.concepts import values
from lixtopdf.concepts.dates import ORDERS, Date, read_compact_date, read_date
from lixtopdf.concepts.labels import languages_of
from lixtopdf.concepts.numbers import Number, read_number
from lixtopdf.concepts.text import fold, tidy
from lixtopdf.concepts.vocabulary import words
from lixtopdf.errors import WrapperError

KINDS = ("number", "money", "percentage", "date", "seconds")
MARKS = (".", ",")

# The share of a column that must convert for a proposal. The rest, such as "DNF", will be flagged.
PROPOSAL_SHARE = 0.8
# Ungrouped digits, all of one length from this on, are postcodes or article numbers.
IDENTIFIER_DIGITS = 5
# A spreadsheet keeps no more digits of a number than this.
SPREADSHEET_DIGITS = 15
# So many different labels show a document's language. One may be a name or a loan word.
LANGUAGE_LABELS = 3
# A column's dates lie within a few years, so the figure that takes this many times more values
# than the other is the day.
DAYS_TO_A_YEAR = 3

_SECONDS_IN = {"h": 3600, "m": 60, "'": 60, "s": 1, '"': 1}
_Reading = TypeVar("_Reading", Decimal, date)


@dataclass(frozen=True, slots=True)
class Conversion:
    """What a field's values become. What is None is not known, and is left to `settle`."""

    kind: str
    decimal: str | None = None
    """The decimal mark: one of `MARKS`."""
    order: str | None = None
    """The order of day, month and year: one of `ORDERS`."""

    def __post_init__(self) -> None:
        for what, given, allowed in (
            ("conversion", self.kind, KINDS),
            ("decimal mark", self.decimal, MARKS),
            ("date order", self.order, ORDERS),
        ):
            if given is not None and given not in allowed:
                choices = ", ".join(f'"{choice}"' for choice in allowed)
                raise WrapperError(f'"{given}" is not a {what}: use one of {choices}')


def convert(text: str, conversion: Conversion) -> Decimal | date | None:
    """The value of a text, or None if it has none or more than one. 12.5% gives 12.5."""
    text = tidy(text)
    if len(text) > values.LONGEST_SPACED_VALUE:
        return None
    if conversion.kind == "seconds":
        return _seconds(text, conversion.decimal)
    if conversion.kind == "date":
        found = _date(text) or read_compact_date(text)
        if found is None:
            return None
        return found.readings.get(conversion.order) if conversion.order else found.usual
    number = read_number(text)
    if number is None or not _suits(number, conversion.kind):
        return None
    if conversion.decimal:
        return number.readings.get(conversion.decimal)
    readings = set(number.readings.values())
    return readings.pop() if len(readings) == 1 else None


def settle(conversion: Conversion, texts: Iterable[str]) -> Conversion:
    """Fill in an unknown decimal mark or date order, where the texts show it and agree.

    Give it a column first, and then, if that settles nothing, the phrases of the document.
    """
    if conversion.kind == "date":
        return conversion if conversion.order else replace(conversion, order=_order(set(texts)))
    if conversion.decimal or conversion.kind == "seconds":
        return conversion
    numbers = [number for text in _pieces("number", set(texts)) if (number := read_number(text))]
    # Sums of money outweigh bare figures, among which are section numbers such as 2.1.
    for evidence in (numbers, [number for number in numbers if number.currency]):
        marks = _possible(MARKS, (number.readings for number in evidence))
        if len(marks) == 1:
            return replace(conversion, decimal=marks.pop())
    return conversion


def propose(texts: Iterable[str]) -> Conversion | None:
    """The conversion that suits a whole column, if one does and would lose nothing."""
    column = [tidy(text) for text in texts if not is_blank(text)]
    kind = _proposed_kind(column)
    if kind is None:
        return None
    conversion = settle(Conversion(kind), column)
    converted = sum(convert(text, conversion) is not None for text in column)
    return conversion if converted >= PROPOSAL_SHARE * len(column) else None


def is_blank(text: str) -> bool:
    """Whether a cell only says that it has no value, as a dash or "n/a" does."""
    folded = fold(text)
    return not folded or folded in words("blanks")


def as_text(converted: Decimal | date) -> str:
    """A plain decimal with a point and no exponent, or an ISO date."""
    if isinstance(converted, date):
        return converted.isoformat()
    return f"{converted if converted else converted.copy_abs():f}"


def wording(conversion: Conversion) -> str:
    """A conversion's name in a menu: "Number (1.234,56)"."""
    if conversion.kind == "seconds":
        return "Time in seconds"
    samples = {
        ".": "12.5%" if conversion.kind == "percentage" else "1,234.56",
        ",": "12,5%" if conversion.kind == "percentage" else "1.234,56",
        "dmy": "day, month, year",
        "mdy": "month, day, year",
        "ymd": "year, month, day",
    }
    detail = conversion.order if conversion.kind == "date" else conversion.decimal
    return conversion.kind.capitalize() + (f" ({samples[detail]})" if detail else "")


def choices() -> list[Conversion]:
    """Every conversion, in the order of a menu."""
    return [
        *(Conversion(kind, mark) for kind in KINDS[:3] for mark in (None, *MARKS)),
        *(Conversion("date", order=order) for order in (None, *ORDERS)),
        Conversion("seconds"),
    ]


def _date(text: str) -> Date | None:
    return read_date(values.without_time(text))


def _is_padded(number: Number) -> bool:
    return number.is_bare and re.fullmatch(r"0\d+", number.digits) is not None


def _suits(number: Number, kind: str) -> bool:
    if number.on_a_side or _is_padded(number):
        return False
    return not number.currency if kind == "percentage" else not number.percent


def _seconds(text: str, mark: str | None) -> Decimal | None:
    """Read a lap or race time. Two figures, as in 12:30, are minutes and seconds."""
    sign = -1 if text.startswith("-") else 1
    if re.fullmatch(r"[-+]? ?\d+(?:[.,]\d+)?(?: ?s)?", text):
        figure = text.strip("+- s")
        # Seconds are often timed to a thousandth, so only a comma leaves any doubt.
        seconds = convert(figure, Conversion("number", mark or ("." if "." in figure else None)))
        return sign * seconds if isinstance(seconds, Decimal) else None
    if not values.is_of_kind("duration", text):
        return None
    text = re.sub(r"(?:\"|'')(?=\d)|,", ".", text)
    parts = re.findall(r"(\d+(?:\.\d+)?) ?([hms'\"]?)", text.replace("''", '"'))
    total, unit = Decimal(0), 60 ** len(parts)
    for figure, name in parts:
        unit = _SECONDS_IN.get(name, unit // 60)
        total += Decimal(figure) * unit
    return sign * total


def _pieces(kind: str, texts: Iterable[str]) -> Iterable[str]:
    """Each text that is a value, and the values inside the others."""
    for text in texts:
        if values.kind_of(text) == "text":
            yield from (tidy(text[start:stop]) for start, stop in values.find(kind, text))
        elif len(text) <= values.LONGEST_SPACED_VALUE:
            yield tidy(text)


def _possible(ways: Iterable[str], readings: Iterable[Mapping[str, _Reading]]) -> set[str]:
    """The ways of reading that every value allows."""
    return set(ways).intersection(*readings)


def _order(texts: set[str]) -> str | None:
    dates = [found.readings for text in _pieces("date", texts) if (found := _date(text))]
    dates = [readings for readings in dates if readings]
    orders = _possible(ORDERS, dates)
    if "ymd" in orders and len(orders) > 1:
        years = {order: len({readings[order].year for readings in dates}) for order in orders}
        if dates and years["ymd"] * DAYS_TO_A_YEAR <= max(years.values()):
            return "ymd"
        orders.remove("ymd")
    if len(orders) == 1:
        return orders.pop()
    return "dmy" if orders and _is_in_a_day_first_language(texts) else None


def _is_in_a_day_first_language(texts: set[str]) -> bool:
    """English is written both ways, but the other six languages put the day first."""
    found = [languages_of(text) for text in texts]
    english = sum(languages == {"en"} for languages in found)
    others = Counter(each for languages in found if "en" not in languages for each in languages)
    del others["other"]
    return max(others.values(), default=0) >= max(LANGUAGE_LABELS, english + 1)


def _proposed_kind(column: list[str]) -> str | None:
    kinds = Counter(map(values.kind_of, column))
    if kinds["date-time"]:
        return None
    if kinds["date"]:
        return "date"
    if kinds["duration"]:
        # 37:30 alone may be hours and minutes.
        timed = any(not re.fullmatch(r"[-+]?\d+:\d\d", t) for t in column if _is_duration(t))
        return "seconds" if timed else None
    numbers = [number for text in column if (number := read_number(text))]
    if not numbers or _are_identifiers(numbers):
        return None
    currencies = {number.currency for number in numbers} - {""}
    if currencies:
        return "money" if len(currencies) == 1 else None
    return "percentage" if kinds["percentage"] else "number"


def _is_duration(text: str) -> bool:
    return values.is_of_kind("duration", text)


def _are_identifiers(numbers: list[Number]) -> bool:
    if any(map(_is_padded, numbers)):
        return True
    lengths = {len(n.digits) if n.is_bare and n.digits.isdigit() else 0 for n in numbers}
    return max(lengths) > SPREADSHEET_DIGITS or (
        len(lengths) == 1 and max(lengths) >= IDENTIFIER_DIGITS
    )
