"""Reads dates in figures, with the name of a month, or in the East Asian way."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache

from lixtopdf.concepts.text import fold
from lixtopdf.concepts.vocabulary import read, words

ORDERS = ("dmy", "mdy", "ymd")
# Two-digit years from this one on are of the 1900s.
CENTURY_PIVOT = 50
# Four digits outside these years are a part number, not a year.
YEARS = range(1500, 2200)
LEAP_YEAR = "2000"

_FIGURES = re.compile(r"(\d{1,4}) ?([-./]) ?(\d\d?) ?\2 ?(\d{1,4})\.?")
_SHORT_FIGURES = re.compile(r"(\d\d)/(\d\d)|(\d\d?)\.(\d\d?)\.|(\d\d)[-/](\d{4})")
_EAST_ASIAN = re.compile(
    r"(?:(\D\D)? ?(\d{1,4}|元) ?[年년] ?)?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일号])?"
    r"(?: ?\(\w\)| ?\w曜日| ?星期\w| ?\w요일)?"
)
_WORDS_AND_FIGURES = re.compile(r"\w(?:[\w ,./'°-]{2,48})[\w.]")
_TOKEN = re.compile(r"\d+|[^\W\d]+")


@dataclass(frozen=True, slots=True)
class Date:
    """A printed date. One that lacks its day or its year has no readings."""

    readings: Mapping[str, date]
    """The day that it names in each order of day, month and year that it can be read in."""
    dotted: bool = False
    """It is written 03.04.2025, as no locale does that puts the month first."""

    @property
    def is_spelt_out(self) -> bool:
        """Whether it is the same day in every order, and so tells nothing of the order."""
        return len(self.readings) == len(ORDERS) and len(set(self.readings.values())) == 1

    @property
    def certain(self) -> date | None:
        """The day that it names, if that is clear without knowing the order."""
        unlikely = "mdy" if self.dotted and "dmy" in self.readings else None
        days = {day for order, day in self.readings.items() if order != unlikely}
        return days.pop() if len(days) == 1 else None


_PARTIAL = Date({})


@lru_cache(maxsize=4096)
def read_date(text: str) -> Date | None:
    """Read a `tidy` text that is one date and nothing else."""
    if match := _FIGURES.fullmatch(text):
        return _in_figures(*match.groups())
    if match := _SHORT_FIGURES.fullmatch(text):
        first, second = filter(None, match.groups())
        fits = _day(LEAP_YEAR, first, second) or _day(LEAP_YEAR, second, first)
        return _PARTIAL if fits or (len(second) == 4 and _day(second, first, "1")) else None
    if not text.isascii() and (match := _EAST_ASIAN.fullmatch(text)):
        return _east_asian(*match.groups(""))
    if not _WORDS_AND_FIGURES.fullmatch(text):
        return None
    tokens = [fold(token) for token in _TOKEN.findall(text)]
    if tokens[0] in words("weekdays"):
        rest = re.sub(r"^[^\W\d]+(?:-feira)?[., ]+(?:(?:den|the|le) )?", "", text)
        # "mar" is Tuesday as well as March.
        if rest != text and (found := read_date(rest)):
            return found
    return _in_words(tokens)


def read_compact_date(text: str) -> Date | None:
    """Read 20250304, which is a date only to someone who expects one."""
    return _certain(_day(text[:4], text[4:6], text[6:])) if re.fullmatch(r"\d{8}", text) else None


def _day(year: str, month: str, day: str) -> date | None:
    if len(year) == 2:
        year = ("19" if int(year) >= CENTURY_PIVOT else "20") + year
    if int(year) in YEARS and len(month) <= 2 and len(day) <= 2:
        with suppress(ValueError):
            return date(int(year), int(month), int(day))
    return None


def _certain(day: date | None) -> Date | None:
    return Date(dict.fromkeys(ORDERS, day)) if day else None


def _in_figures(first: str, separator: str, second: str, third: str) -> Date | None:
    if len(first) == 4:
        return _certain(_day(first, second, third))
    days = (
        _day(third, second, first),
        _day(third, first, second),
        _day(first, second, third) if len(third) == 2 else None,
    )
    readings = {order: day for order, day in zip(ORDERS, days, strict=True) if day}
    return Date(readings, dotted=separator == ".") if readings else None


def _east_asian(era: str, year: str, month: str, day: str) -> Date | None:
    year = year.replace("元", "1")
    if era:
        eras = read("values")["eras"]
        if era not in eras:
            return None
        year = str(eras[era] + int(year) - 1)
    if len(year) == 4 and day:
        return _certain(_day(year, month, day))
    return _PARTIAL if (year or day) and _day(LEAP_YEAR, month, day or "1") else None


@cache
def _months() -> dict[str, str]:
    names: list[str] = read("values")["words"]["months"]
    return {name: str(number) for number, line in enumerate(names, 1) for name in line.split()}


def _in_words(tokens: list[str]) -> Date | None:
    months, fillers = _months(), words("date-fillers")
    if tokens[0] in fillers or (tokens[-1] in fillers and tokens[-1] not in words("ordinals")):
        return None
    tokens = [token for token in tokens if token not in fillers and token not in words("ordinals")]
    names = [token for token in tokens if not token.isdecimal()]
    if len(names) != 1 or names[0] not in months or tokens[2:] == names:
        return None
    month = months[names[0]]
    match [token for token in tokens if token.isdecimal()]:
        case [year, day] if len(year) == 4:
            return _certain(_day(year, month, day))
        case [day, year]:
            return _certain(_day(year, month, day))
        case [figure] if _day(LEAP_YEAR, month, figure) or _day(figure, month, "1"):
            return _PARTIAL
    return None
