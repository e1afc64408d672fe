"""Turns printed values into numbers and dates, and never guesses between two readings."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import TypeVar

from lixtopdf.concepts import values
from lixtopdf.concepts.dates import ORDERS, Date, read_compact_date, read_date
from lixtopdf.concepts.labels import count_languages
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
# So many different numbers from 100 to 999, with no fraction among them, make a column of counts.
COUNTS_IN_THE_HUNDREDS = 5
# So many different numbers such as 1,234, and no other use of the comma, are not by chance.
ENGLISH_THOUSANDS = 3
# The scripts from this character on belong to languages that put the year first.
FIRST_EAST_ASIAN = "\u2e80"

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
        return found.readings.get(conversion.order) if conversion.order else found.certain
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
    return replace(conversion, decimal=_mark(set(texts)))


def propose(texts: Iterable[str], document: Iterable[str] = ()) -> Conversion | None:
    """The conversion that suits a whole column, if one does and would lose nothing.

    The document's phrases are read only if the column leaves a value in doubt.
    """
    column = [tidy(text) for text in texts if not is_blank(text)]
    kind = _proposed_kind(column)
    if kind is None:
        return None
    conversion = settle(Conversion(kind), column)
    if any(convert(text, conversion) is None for text in column):
        conversion = settle(conversion, chain(column, document))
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


def _mark(texts: set[str]) -> str | None:
    numbers = [number for text in _pieces("number", texts) if (number := read_number(text))]
    filled = [text for text in texts if not is_blank(text)]
    whole = sum(values.is_of_kind("number", text) for text in filled)
    is_column = whole >= PROPOSAL_SHARE * len(filled)
    if not is_column:
        # 2.1 is a section number in any language.
        numbers = [n for n in numbers if not (n.is_bare and re.fullmatch(r"\d+\.\d", n.digits))]
    # Where they disagree, sums of money outweigh bare figures.
    for evidence in (numbers, [number for number in numbers if number.currency]):
        marks = _possible(MARKS, (number.readings for number in evidence))
        if len(marks) == 1:
            return marks.pop()
    return _mark_of_counts(numbers) if is_column else _mark_of_english(numbers, texts)


def _mark_of_english(numbers: list[Number], texts: set[str]) -> str | None:
    """English that has three digits after each of several commas is grouping its thousands."""
    grouped = {number.digits for number in numbers if "," in number.digits}
    if len(grouped) < ENGLISH_THOUSANDS or any("." not in number.readings for number in numbers):
        return None
    counts = count_languages(texts)
    english = counts.pop("en", 0)
    return "." if english >= LANGUAGE_LABELS and english > max(counts.values(), default=0) else None


def _mark_of_counts(numbers: list[Number]) -> str | None:
    """Among 640, 812, 955 and other hundreds, 1,023 is a thousand and not one."""
    lengths = Counter(len(number.digits) for number in numbers if number.digits.isdigit())
    if lengths[3] < COUNTS_IN_THE_HUNDREDS or max(lengths) > 3:
        return None
    marks = [m for m in MARKS if all(m in n.readings and m not in n.digits for n in numbers)]
    return marks[0] if len(marks) == 1 else None


def _order(texts: set[str]) -> str | None:
    dates = [found for text in _pieces("date", texts) if (found := _date(text))]
    dates = [found for found in dates if found.readings and not found.is_spelt_out]
    orders = _possible(ORDERS, (found.readings for found in dates))
    if "dmy" in orders and dates and all(found.dotted for found in dates):
        orders.discard("mdy")
    if "ymd" in orders and len(orders) > 1 and dates:
        years = {order: len({found.readings[order].year for found in dates}) for order in orders}
        first, last = years.pop("ymd"), max(years.values())
        if first * DAYS_TO_A_YEAR <= last:
            return "ymd"
        if last * DAYS_TO_A_YEAR <= first:
            orders.remove("ymd")
    if len(orders) > 1:
        orders &= _orders_of_language(texts)
    return orders.pop() if len(orders) == 1 else None


def _orders_of_language(texts: set[str]) -> set[str]:
    """English puts the day or the month first, and the other six languages the day."""
    counts = count_languages(texts)
    if not counts or any(max(text, default="") >= FIRST_EAST_ASIAN for text in map(fold, texts)):
        return set(ORDERS)
    english = counts.pop("en", 0)
    foreign = max(counts.values(), default=0)
    return {"dmy"} if foreign >= max(LANGUAGE_LABELS, english + 1) else {"dmy", "mdy"}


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
    # Digits among codes such as R1114 are codes too.
    coded = any(values.kind_of(text) == "code" and text[0].isalpha() for text in column)
    if not numbers or coded or _are_identifiers(numbers):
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
