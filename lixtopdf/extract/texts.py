"""Finding a label or a delimiter in a text, and telling a text's kind quickly."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lixtopdf.concepts.numbers import read_number
from lixtopdf.concepts.ontology import Ontology, builtin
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
# Nor do those that give a figure as a limit.
_BOUNDS = "<>≤≥~≈ "
_ONES = bytes.maketrans(b"023456789", b"1" * 9)
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"(?<!\d)1111(?!\d)")
_TAIL = re.compile(r"[ ,–—-]*[(\[（]|[ ,–—-]+")
# In words: a sentence has at least so many, and no abbreviation is as long as its last.
_SENTENCE, _FULL_STOP = 7, re.compile(r"[^\W\d]{2}\.$|[^\W\d]{4}\. ")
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


def is_prose(text: str) -> bool:
    """Whether a text has a sentence's end, and is too long and too plain for a name or a title."""
    if "." not in text:
        return "。" in text
    words = text.split()
    small = sum(word[0].islower() for word in words)
    return len(words) >= _SENTENCE and 3 * small > len(words) and bool(_FULL_STOP.search(text))


def core(label: str) -> str:
    """A label without the colon or ellipsis that it may end in."""
    return plain(label).rstrip(f"{MORE}: ") or label


@lru_cache(maxsize=_CACHED_LABELS)
def label_key(label: str) -> str:
    """What a `squeezed` text must hold for a label to stand in it."""
    return squeezed(core(label))


def occurrences(label: str, text: str) -> Iterator[Span]:
    """Yield where a label stands in a text as whole words, or a delimiter as it is given."""
    text = text if text.isascii() else plain(text)
    for found in _pattern(label).finditer(text):
        start, stop = found.span()
        if not ((_inside_word(text, start) or _inside_word(text, stop)) and is_label(label)):
            yield start, stop


@lru_cache(maxsize=_CACHED_LABELS)
def _pattern(label: str) -> re.Pattern[str]:
    if not is_label(label):
        return re.compile(re.escape(plain(label)))
    letters = core(label).replace(" ", "")
    return re.compile(" ?".join(map(re.escape, letters)) + r"(?:\(s\))?(?: ?:)?", re.IGNORECASE)


def _inside_word(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return False
    pair = text[at - 1 : at + 1]
    if pair.isdigit():
        return True
    starts_word = pair[0].islower() and pair[1].isupper()
    return pair.isalpha() and max(pair) < _UNSPACED and not starts_word


def _shape(text: str) -> bytes:
    """Return a text with ones for all its digits. Bytes translate ten times as fast as text."""
    return text.encode("utf-8", "surrogatepass").translate(_ONES)


def _text(shape: bytes) -> str:
    return shape.decode("utf-8", "surrogatepass")


def broad_kind(text: str) -> str:
    """Which of the BROAD_KINDS a text is."""
    if len(text) > _LONGEST_VALUE or not _DIGIT.search(text):
        return "text"
    return _broad_kind(_shape(text))


def is_any(concepts: tuple[str, ...], text: str, ontology: Ontology) -> bool:
    """Whether a text is an instance of one of the concepts. Where its shape tells, that decides."""
    if ontology.own or not _KINDS_BY_SHAPE.issuperset(concepts):
        shaped = () if ontology.own else tuple(filter(_KINDS_BY_SHAPE.__contains__, concepts))
        others = (ontology.holds(name, text) for name in concepts if name not in shaped)
        return is_any(shaped, text, builtin()) or any(others)
    if len(text) > _LONGEST_VALUE or not _DIGIT.search(text):
        return "text" in concepts
    return _holds_any(concepts, _shape(text))


@lru_cache(maxsize=_CACHED_SHAPES)
def _holds_any(kinds: tuple[str, ...], shape: bytes) -> bool:
    return any(_holds(kind, shape) for kind in kinds)


@lru_cache(maxsize=_CACHED_SHAPES)
def _broad_kind(shape: bytes) -> str:
    text = _specimen(shape)
    text = text.rstrip(_FLAGS).lstrip(_BOUNDS) or text
    kind = builtin().lineage(builtin().kind_of(text))[-1]
    if kind in BROAD_KINDS:
        return kind
    return "text" if " " in text else "code"


def _holds(kind: str, shape: bytes) -> bool:
    # The ontology takes any token with a digit for a code. Here it is what is nothing else.
    if _broad_kind(shape) == kind or kind == "code":
        return _broad_kind(shape) == kind
    return builtin().holds(kind, _specimen(shape))


def _specimen(shape: bytes) -> str:
    """Return a text of this shape in which four digits can be a year."""
    return _YEAR.sub("2011", _text(shape))


def magnitude(text: str) -> float:
    """How large a number is, whatever its sign. Any other text is smaller."""
    number = read_number(tidy(text))
    return float(max(map(abs, number.readings.values()))) if number else -1.0


def starts_with(concept: str, text: str) -> bool:
    """Whether a text begins with a built-in label of this kind."""
    return concept in _leading_labels(text)


def _leading_labels(text: str) -> tuple[str, ...]:
    return _labels_at_start(_shape(text[:_LONGEST_VALUE]))


@lru_cache(maxsize=_CACHED_SHAPES)
def _labels_at_start(shape: bytes) -> tuple[str, ...]:
    found = builtin().label_at_start(_text(shape))
    return found.labels if found else ()


def is_continuation_note(text: str) -> bool:
    """Whether a text says that a list goes on. "Suite 210" is an address, though "suite" is one."""
    text = text.lstrip("([")
    return starts_with("continued", text) and not text.partition(" ")[2].isdigit()


def starts_with_value(text: str) -> bool:
    """Whether a text starts with a code, or is a value that starts with a currency or a month."""
    return bool(_DIGIT.search(text.partition(" ")[0])) or broad_kind(text) != "text"


@lru_cache(maxsize=_CACHED_SHAPES)
def is_total(text: str) -> bool:
    """Whether a text is worded as a total or as a sum carried over."""
    if not text[:1].isalpha():
        text = text.lstrip("*-=>([ ")
        if not text[:1].isalpha():
            return False
    labels = _leading_labels(text)
    if "total" in labels or "carried-forward" in labels:
        return True
    # At the end only the plain word counts: "Receivables, net" is no total.
    last = text.rstrip(":* ").rpartition(" ")[2]
    labels = _leading_labels(last) if len(last) < len(text) else ()
    return "plain-total" in labels or "subtotal" in labels


def without_continued(text: str, span: Span) -> Span:
    """Shorten the span of a heading by the "(continued)" that it may end in."""
    start, stop = span
    for found in _TAIL.finditer(text, start + 1, stop):
        if "continued" in builtin().labels_of(text[found.end() : stop]):
            return start, found.start()
    return span
