"""Reads numbers, money and percentages as any locale prints them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from unicodedata import category

from lixtopdf.concepts.vocabulary import words

_PARTS = re.compile(
    r"(?P<before>\D{0,10}?)"
    r"(?P<digits>(?:(?<![^\W\d])[.,])?\d(?:[\d., ']*\d)?)"
    r"(?P<exponent>[eE][-+]\d{1,3})?"
    r"(?P<no_cents>[.,]--?)?"
    r"(?P<after>\D{0,12})"
)
# What is left of a number when its digits are written as 9 and its unit as u.
_SIGNS = {
    **dict.fromkeys(("9", "u9", "9u", "+9", "+u9", "u+9", "+9u", "9+", "9u+", "9+u"), ""),
    **dict.fromkeys(("-9", "-u9", "u-9", "-9u", "9-", "u9-", "9-u", "9u-"), "-"),
    **dict.fromkeys(("(9)", "(u9)", "u(9)", "(9u)", "(9)u", "△9", "▲9", "△9u", "▲9u"), "-"),
    # "$12.00 USD" names its currency twice.
    **dict.fromkeys(("u9u", "uu9"), ""),
    **dict.fromkeys(("-u9u", "u-9u", "(u9u)", "(u9)u", "-uu9", "uu-9", "u-u9"), "-"),
}
_UNIT = re.compile(r"\$ [A-Z]{2}\b|[^-+()△▲ ]+")
_NO_SEPARATORS = str.maketrans("", "", "., '")
_GROUPED = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other} '])\d{{3}}(?:\2\d{{3}})*"
        rf"|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}})"
        rf"(?:[{mark}](\d+))?"
    )
    for mark, other in ((".", ","), (",", r"\."))
}


@dataclass(frozen=True, slots=True)
class Number:
    """A printed number, which may have two readings: 1,234 is a little over one, or a thousand."""

    readings: Mapping[str, Decimal]
    """Its value under each decimal mark that it can be read with."""
    digits: str
    """As printed, with separators but no sign or unit."""
    currency: str = ""
    percent: bool = False
    on_a_side: bool = False
    """It is marked CR or DR, whose sign depends on whose books these are."""

    @property
    def is_bare(self) -> bool:
        return not (self.currency or self.percent or self.on_a_side)

    @property
    def can_be_whole(self) -> bool:
        return any(mark not in self.digits for mark in self.readings)

    @property
    def can_have_decimals(self) -> bool:
        return any(mark in self.digits for mark in self.readings)


def is_currency(unit: str) -> bool:
    """Whether this is a currency's sign (with up to three letters, as in US$), code or name."""
    letters = unit.strip("$£¥ ")
    return (
        (len(unit) == 1 and category(unit) == "Sc")
        or (letters != unit and len(letters) <= 3 and letters.isalpha() and letters.isupper())
        or unit in words("currency-codes")
        or unit.rstrip(".").lower() in words("currency-names")
        or unit in words("currency-initials")
    )


@lru_cache(maxsize=4096)
def read_number(text: str) -> Number | None:
    """Read a `tidy` text that is one number and nothing else."""
    parts = _PARTS.fullmatch(text)
    if not parts:
        return None
    before, digits, exponent, no_cents, after = parts.groups("")
    on_a_side = after.strip(" .").upper() in ("CR", "DR")
    if on_a_side:
        after = ""
    units = _UNIT.findall(f"{before} {after}")
    percent = units == ["%"]
    if not percent and not all(map(is_currency, units)):
        return None
    # R12 and R-12 are more often codes than rands.
    if before.rstrip("-") in words("currency-initials") and before[-1] != "." and digits.isdigit():
        return None
    # So is KR-5921 more often one than a debt in crowns.
    if before[:-1].isalpha() and before[-1] == "-" and digits.isdigit():
        return None
    sign = _SIGNS.get(f"{_UNIT.sub('u', before)}9{_UNIT.sub('u', after)}".replace(" ", ""))
    if sign is None:
        return None
    readings = {}
    for mark, grouped in _GROUPED.items():
        match = grouped.fullmatch(digits)
        if match and not (no_cents and (match[3] or no_cents[0] != mark)):
            whole = match[1].translate(_NO_SEPARATORS)
            readings[mark] = Decimal(f"{sign}{whole or 0}.{match[3] or ''}{exponent}")
    if not readings:
        return None
    return Number(readings, digits, "" if percent else " ".join(units), percent, on_a_side)
