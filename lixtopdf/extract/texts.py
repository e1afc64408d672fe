"""Finding a label or a delimiter in a text, and telling a text's kind quickly."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lixtopdf.concepts.numbers import read_number
from lixtopdf.concepts.ontology import builtin
from lixtopdf.concepts.text import plain, tidy

MORE = "…"
"""At the end of a label: the text goes on with words that vary."""
BROAD_KINDS = ("number", "calendar", "clock", "code", "text")
UNDECODED = re.compile("[\ufffd\ue000-\uf8ff]")
"""What stands for a glyph without a meaning: the replacement sign, or a private character."""
_KINDS_BY_SHAPE = frozenset(
    (*BROAD_KINDS, "integer", "decimal", "money", "percentage", "date", "time", "duration")
)
# Scripts from here on put no spaces between words.
_UNSPACED = "\u0e00"
# Signs that refer to a note do not change what a value is.
_FLAGS = "*†‡ ⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾"
_ONES = str.maketrans("023456789", "1" * 9)
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"(?<!\d)1111(?!\d)")
_TAIL = re.compile(r"[ ,–—-]*[(\[（]|[ ,–—-]+")
# Characters. No value of a built-in kind is longer.
_LONGEST_VALUE = 48
# A column holds thousands of values, but few shapes: texts that are equal but for their digits.
_CACHED_SHAPES = 16384
_CACHED_LABELS = 4096

Span = tuple[int, int]


def squeezed(text: str) -> str:
    """The form in which labels are looked up: in lower case, and without spaces."""
    return (text if text.isascii() else plain(text)).lower().replace(" ", "")


def is_label(text: str) -> bool:
    """Whether a text has a letter or a digit, and is not punctuation alone."""
    return any(map(str.isalnum, text))


def core(label: str) -> str:
    """A label without the colon or ellipsis that it may end in."""
    return plain(label).rstrip(f"{MORE}: ") or label


def occurrences(label: str, text: str) -> Iterator[Span]:
    """Yield where a label stands in a text as whole words, or a delimiter as it is given."""
    text = text if text.isascii() else plain(text)
    whole = is_label(label)
    for found in _pattern(label).finditer(text):
        start, stop = found.span()
        if not (whole and (_inside_word(text, start) or _inside_word(text, stop))):
            yield start, stop


@lru_cache(maxsize=_CACHED_LABELS)
def _pattern(label: str) -> re.Pattern[str]:
    if not is_label(label):
        return re.compile(re.escape(plain(label)))
    letters = core(label).replace(" ", "")
    return re.compile(" ?".join(map(re.escape, letters)) + "(?: ?:)?", re.IGNORECASE)


def _inside_word(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return False
    pair = text[at - 1 : at + 1]
    if pair.isdigit():
        return True
    starts_word = pair[0].islower() and pair[1].isupper()
    return pair.isalpha() and max(pair) < _UNSPACED and not starts_word


def broad_kind(text: str) -> str:
    """Which of the BROAD_KINDS a text is."""
    if len(text) > _LONGEST_VALUE or not _DIGIT.search(text):
        return "text"
    return _broad_kind(text.translate(_ONES))


def is_of_kind(kind: str, text: str) -> bool | None:
    """Whether a text is of a built-in kind, or None if its shape alone does not tell."""
    if kind not in _KINDS_BY_SHAPE:
        return None
    if len(text) > _LONGEST_VALUE or not _DIGIT.search(text):
        return kind == "text"
    return _holds(kind, text.translate(_ONES))


@lru_cache(maxsize=_CACHED_SHAPES)
def _broad_kind(shape: str) -> str:
    shape = shape.rstrip(_FLAGS) or shape
    kind = builtin().lineage(builtin().kind_of(_specimen(shape)))[-1]
    if kind in BROAD_KINDS:
        return kind
    return "text" if " " in shape else "code"


@lru_cache(maxsize=_CACHED_SHAPES)
def _holds(kind: str, shape: str) -> bool:
    # The ontology takes any token with a digit for a code. Here it is what is nothing else.
    if _broad_kind(shape) == kind or kind == "code":
        return _broad_kind(shape) == kind
    return builtin().holds(kind, _specimen(shape))


def _specimen(shape: str) -> str:
    """Return a text of this shape in which four digits can be a year."""
    return _YEAR.sub("2011", shape)


def magnitude(text: str) -> float:
    """How large a number is, whatever its sign. Any other text is smaller."""
    number = read_number(tidy(text))
    return float(max(map(abs, number.readings.values()))) if number else -1.0


def starts_with(concept: str, text: str) -> bool:
    """Whether a text begins with a built-in label of this kind."""
    return concept in _leading_labels(text.translate(_ONES)[:_LONGEST_VALUE])


@lru_cache(maxsize=_CACHED_SHAPES)
def _leading_labels(shape: str) -> tuple[str, ...]:
    found = builtin().label_at_start(shape)
    return found.labels if found else ()


def starts_with_value(text: str) -> bool:
    """Whether a text starts with a code, or is a value that starts with a currency or a month."""
    return bool(_DIGIT.search(text.partition(" ")[0])) or broad_kind(text) != "text"


def is_total(text: str) -> bool:
    """Whether a text is worded as a total or as a sum carried over."""
    if not text[:1].isalpha():
        text = text.lstrip("*-=>([ ")
        if not text[:1].isalpha():
            return False
    if starts_with("total", text) or starts_with("carried-forward", text):
        return True
    # At the end only the plain word counts: "Receivables, net" is no total.
    last = text.rstrip(":* ").rpartition(" ")[2]
    return len(last) < len(text) and (
        starts_with("plain-total", last) or starts_with("subtotal", last)
    )


def without_continued(text: str, span: Span) -> Span:
    """Shorten the span of a heading by the "(continued)" that it may end in."""
    start, stop = span
    for found in _TAIL.finditer(text, start + 1, stop):
        if "continued" in builtin().labels_of(text[found.end() : stop]):
            return start, found.start()
    return span
