"""The kinds of label, and the lookup of their synonyms in a text."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from lixtopdf.concepts.numbers import is_currency
from lixtopdf.concepts.text import fold
from lixtopdf.concepts.vocabulary import read, words

# In characters: a longer text is a sentence, whatever is left out of it.
LONGEST_LABEL = 80

# A rate, a word, a number, or one character of a script that has no spaces.
_TOKEN = re.compile(
    r"\d[\d.,]{0,6} ?[%％]|\d+|[A-Za-zªºÀ-\u065f\u0900-\u0dff\u1e00-\u1fff]+|[^\s!-~]"
)
_AFTER_LABEL = re.compile(r"(?:[\s:：#°)\]=]|\.+(?!\d)|(?<=[^\W\d])[-.]|[-–—](?=\s))*")
# The start of INV-123 or NR2025 is no label, but that of VAT19% is.
_CODE = re.compile(r"[A-Z]{1,3}[-/_]?\d(?![\d.,]* ?%)")
_LINK = re.compile(r"(\w\w) +([^\s\d:)]+)")
_BILINGUAL = re.compile(r"[/|(]")


@dataclass(frozen=True, slots=True)
class LabelMatch:
    """A label inside a text."""

    labels: tuple[str, ...]
    """Its kinds, the most specific first."""
    start: int
    stop: int
    """Where the rest of the text starts, after any colon and spaces."""


@cache
def parents() -> dict[str, str | None]:
    """Each built-in label's parent."""
    return {name: label.get("parent") for name, label in read("labels").items()}


def _spellings(synonyms: str) -> Iterator[str]:
    """Fold a list of synonyms, and spell out each choice: "sub(total|sum), net" gives three."""
    for synonym in synonyms.split(","):
        if "(" in synonym:
            parts = synonym.replace(")", "(").split("(")
            yield from map("".join, product(*(map(fold, part.split("|")) for part in parts)))
        else:
            yield fold(synonym)


@cache
def _builtin() -> tuple[dict[str, tuple[str, ...]], dict[str, set[str]]]:
    """The kinds of each folded synonym, and the folded synonyms of each language."""
    kinds: dict[str, tuple[str, ...]] = {}
    languages: dict[str, set[str]] = defaultdict(set)
    general = set(parents().values())
    for name, label in read("labels").items():
        own = (name, label["parent"]) if "parent" in label else (name,)
        for language in label.keys() - {"parent"}:
            spellings = set(_spellings(label[language]))
            languages[language] |= spellings
            for spelling in spellings:
                known = kinds.setdefault(spelling, own)
                if name not in known:
                    merged = dict.fromkeys(known + own)
                    kinds[spelling] = tuple(sorted(merged, key=general.__contains__))
    return kinds, languages


def count_languages(texts: Iterable[str]) -> Counter[str]:
    """How many different labels of each language the texts start with.

    One that English shares, such as "Total", is listed with a count of nothing.
    """
    spellings = {fold(text[: at.stop]) for text in texts if (at := builtin_labels().at(text))}
    counts: Counter[str] = Counter()
    for spelling in spellings - words("also-english"):
        languages = {name for name, known in _builtin()[1].items() if spelling in known} - {"other"}
        if "en" in languages:
            counts["en"] += len(languages) == 1
        else:
            counts.update(languages)
    return counts


def _is_aside(token: str) -> bool:
    """A rate or a currency does not change what a label is: "VAT 19%", "Total (EUR)"."""
    return token[-1] in "%％" or (len(token) >= 3 and is_currency(token))


class Labels:
    """The built-in synonyms, and any more that are given by the name of their kind."""

    def __init__(self, more: Mapping[str, Iterable[str]]) -> None:
        self._more = more

    @cached_property
    def _kinds(self) -> dict[str, tuple[str, ...]]:
        kinds = dict(_builtin()[0])
        for name, synonyms in self._more.items():
            own = (name, parent) if (parent := parents().get(name)) else (name,)
            for spelling in filter(None, map(fold, synonyms)):
                kinds[spelling] = tuple(dict.fromkeys(own + kinds.get(spelling, ())))
        return kinds

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._kinds)

    def _may_grow(self, spelling: str) -> bool:
        index = bisect_left(self._sorted, spelling)
        return index < len(self._sorted) and self._sorted[index].startswith(spelling)

    def of(self, text: str) -> tuple[str, ...]:
        """The kinds of label that the whole text is."""
        if kinds := self._kinds.get(fold(text)):
            return kinds
        if len(text) > LONGEST_LABEL or not (found := self.at(text)):
            return ()
        rest = text[found.stop :]
        if not fold(rest) or is_currency(rest.strip("(): ")):
            return found.labels
        # The same label in two languages: "Rechnungsdatum / Invoice date".
        if _BILINGUAL.match(rest):
            second = self.of(rest)
            return tuple(kind for kind in found.labels if kind in second)
        return ()

    def at(self, text: str, start: int = 0) -> LabelMatch | None:
        """The longest label that the words from `start` on begin with."""
        spelling, kinds, stop = "", None, start
        for token in _TOKEN.finditer(text, start):
            longer = spelling + fold(token[0])
            if longer == spelling:
                continue
            if spelling in self._kinds and _links_a_currency(text, token.start()):
                stop = token.end()
            elif self._may_grow(longer) and not _CODE.match(text, token.start()):
                spelling = longer
                if spelling in self._kinds:
                    kinds, stop = self._kinds[spelling], token.end()
            elif not _is_aside(token[0]) or not (spelling or token[0][0].isdigit()):
                break
            # In "Total EUR 12.00" the currency belongs to the value.
            elif spelling in self._kinds and not _starts_a_value(text, token):
                stop = token.end()
        if kinds is None:
            return None
        after = _AFTER_LABEL.match(text, stop)
        return LabelMatch(kinds, start, after.end() if after else stop)

    def find(self, name: str, text: str) -> list[tuple[int, int]]:
        """The start and stop of each label of this kind in a text."""
        spans, reached = [], 0
        for token in _TOKEN.finditer(text):
            if token.start() >= reached and fold(token[0]) and (at := self.at(text, token.start())):
                reached = at.stop
                if name in at.labels:
                    spans.append(
                        (at.start, at.start + len(text[at.start : at.stop].rstrip(" :)]")))
                    )
        return spans


def _links_a_currency(text: str, start: int) -> bool:
    """Whether the text goes on like "in EUR"."""
    link = _LINK.match(text, start)
    return link is not None and link[1].lower() in words("currency-links") and is_currency(link[2])


def _starts_a_value(text: str, token: re.Match[str]) -> bool:
    """Whether a currency has digits after it, or a rate has nothing: "Discount: 5%"."""
    if token[0][0].isdigit():
        return text[: token.start()].rstrip().endswith(":")
    return text[token.end() :].lstrip(" -$")[:1].isdigit()


@cache
def builtin_labels() -> Labels:
    return Labels({})
