"""Labels that an edition words a little differently, as "Parcel ID:" for "Parcel:"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lixtopdf.concepts.text import fold
from lixtopdf.extract.result import Problem
from lixtopdf.extract.sheets import Book, Sheet
from lixtopdf.extract.texts import MORE, core, squeezed
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.conditions import Condition, HasText, Spatial
from lixtopdf.wrapper.model import Locator, Pattern, chain_of, nest

# In pages: how many are searched for a label, and for what stands in its place.
_PAGES = 3
# In letters: a shorter word says nothing, and no abbreviation is shorter.
_SHORTEST = 3
_WORD = re.compile(r"[^\W\d_]+")
_LABEL = re.compile(r"[^\W\d][^\s:]*(?: [^\s:]+){0,4} ?:")


def shared_words(a: str, b: str) -> float:
    """Return the share of the shorter text's words that the other has, in full or cut short."""
    fewer, more = sorted(map(_words, (a, b)), key=len)
    shared = sum(any(w.startswith(x) or x.startswith(w) for x in more) for w in fewer)
    return shared / len(fewer) if fewer else 0.0


def _words(text: str) -> list[str]:
    return [word for word in map(fold, _WORD.findall(text)) if len(word) >= _SHORTEST]


def relabelled(
    patterns: tuple[Pattern, ...], labels: frozenset[str], known: set[str], book: Book
) -> tuple[tuple[Pattern, ...], list[Problem]]:
    """Return the patterns with a document's wording for the labels that it lacks.

    `known` holds the other texts of the template, none of which is a new wording.
    """
    missing, sheets = set(labels), []
    for number in book.numbers[:_PAGES]:
        if not missing:
            break
        sheets.append(sheet := book.sheet(number))
        missing = {label for label in missing if not _has(sheet, label)}
    if not missing:
        return patterns, []
    taken = book.labels | {squeezed(core(text)) for text in known}
    strangers = {
        text: (sheet, phrase)
        for sheet in sheets[::-1]
        for text, phrase in _labels_on(sheet)
        if squeezed(core(text)) not in taken
    }
    options = {old: [new for new in strangers if shared_words(old, new) == 1] for old in missing}
    wanted = [new for some in options.values() for new in some]
    words = {
        old: some[0] for old, some in options.items() if len(some) == 1 == wanted.count(some[0])
    }
    problems = []
    for old, new in sorted(words.items()):
        sheet, phrase = strangers[new]
        book.labels.add(squeezed(core(new)))
        message = f"the label “{new}” was taken for “{old}”"
        problems.append(Problem(message, sheet.number, sheet.page.to_display(phrase)))
    return (chain_of(nest([_pattern(p, words) for p in patterns])) if words else patterns), problems


def _has(sheet: Sheet, label: str) -> bool:
    """Whether a label stands on a page, and is not just a part of a longer one."""
    return any(
        hit.phrase.text[hit.stop - 1] in ":：" or (hit.leads and not hit.goes_on)
        for hit in sheet.find(label)
    )


def _labels_on(sheet: Sheet) -> Iterator[tuple[str, Phrase]]:
    for phrase in sheet.phrases[::-1]:
        if ":" in phrase.text and (found := _LABEL.match(phrase.text)):
            yield found[0], phrase


def _pattern(pattern: Pattern, words: dict[str, str]) -> Pattern:
    def new(label: str) -> str:
        old = label.rstrip(MORE)
        return words.get(old, old) + label[len(old) :]

    def condition(one: Condition) -> Condition:
        if isinstance(one, Spatial):
            return replace(one, label=new(one.label), under=new(one.under))
        return replace(one, has=new(one.has)) if isinstance(one, HasText) else one

    def locator(one: Locator) -> Locator:
        part = one.part and replace(
            one.part, after=new(one.part.after), before=new(one.part.before)
        )
        return replace(one, conditions=tuple(map(condition, one.conditions)), part=part)

    filters = (replace(f, conditions=tuple(map(condition, f.conditions))) for f in pattern.filters)
    fields = (replace(f, locators=tuple(map(locator, f.locators))) for f in pattern.fields)
    return replace(pattern, filters=tuple(filters), fields=tuple(fields))
