"""Keeps a pattern to the titled section of its examples, where other sections hold other tables."""

import re
from collections.abc import Iterator

from lixtopdf.concepts.text import fold
from lixtopdf.extract.evidence import Spot, leading_style
from lixtopdf.extract.rows import Match, judge
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.sample import Sample
from lixtopdf.layout.text import Phrase, Style
from lixtopdf.spatial.tbrr import THICKNESS
from lixtopdf.wrapper.conditions import InSection

# In lines: how far above its first record the headings of a table stand.
_HEAD = 5
# Tables whose headings share less than this of their words are different tables.
_SAME_HEAD = 0.6
# In words: a line with so many may be a table's headings.
_HEADINGS = 4
# In characters: a shorter text does not name a section.
_SHORTEST = 5
# In characters: this much of a title is enough to know it by.
_LONGEST = 60
# In body sizes: a text that is larger than this stands out.
_LARGE = 1.1
# In pages: a title is looked for on a record's page and on the one read before it.
_PAGES_BACK = 2
# In phrases: a line with more is a row, and not a title.
_TITLE_PHRASES = 2
# Words that a page has more often belong to its records.
_MOST_MENTIONS = 3
_FIGURES = re.compile(r"\S*\d\S*[:.]?|[(（].*")


def titles_above(sample: Sample, spot: Spot) -> Iterator[InSection]:
    """Yield a condition for each title that a record stands under, the nearest first."""
    book = spot.sheet.book
    seen: set[Style] = set()
    innermost = sample.positives(len(sample.levels) - 1)
    own = {value.first.style for example in innermost for value in example.values.values()}
    for number in [n for n in book.numbers if n <= spot.sheet.number][::-1][:_PAGES_BACK]:
        sheet = book.sheet(number)
        lines = sheet.between(0, spot.phrase.y0 if sheet is spot.sheet else sheet.page.height)
        for title in (
            line.phrases[0] for line in lines[::-1] if len(line.phrases) <= _TITLE_PHRASES
        ):
            style = leading_style(title)
            stands_out = style.bold or style.size > _LARGE * sheet.page.body_size
            # What is set as the records are is part of one.
            if not stands_out or style in own:
                continue
            text = _wording(sample, sheet, title)
            if text and len(sheet.find(text)) <= _MOST_MENTIONS:
                size = round(style.size / book.scale, 2)
                yield InSection(title=text, size=size, bold=style.bold, page=style in seen)
            seen.add(style)


def _wording(sample: Sample, sheet: Sheet, title: Phrase) -> str:
    """Return the longest run of a title's words that holds no figure and no marked value."""
    text = title.text
    for value in sample.marked():
        if value.touches(sheet, title):
            text = text.replace(value.text, "0") if value.text in text else ""
    runs = _FIGURES.split(text) if text.isascii() else re.split(r"[\d(（]", text)
    longest = max((run.strip(" :,-–") for run in runs), key=len)
    if any(longest in value.text for value in sample.marked()):
        return ""  # It is data, which the next title need not have.
    return longest[:_LONGEST] if len(fold(longest)) >= _SHORTEST else ""


def section_of(sample: Sample, examples: list[Spot], matches: list[Match]) -> InSection | None:
    """Return the section that holds all the examples, if the look-alikes outside it are others."""
    own = _head(min(examples, key=lambda spot: (spot.sheet.number, spot.phrase.y0)), matches)
    for section in titles_above(sample, examples[0]):
        holds = judge(section)
        if not all(map(holds, examples)):
            continue
        outside = [match.spot for match in matches if not holds(match.spot)]
        if any(spot.sheet.find(section.title) and _goes_on(spot, examples) for spot in outside):
            continue
        firsts = {spot.sheet: spot for spot in outside[::-1]}.values()
        heads = [_head(spot, matches) for spot in firsts]
        differing = sum(not _is_same(own, head) for head in heads if head)
        if 2 * differing > len(heads):
            return section
    return None


def _goes_on(spot: Spot, examples: list[Spot]) -> bool:
    """Whether a look-alike is more of the examples' list: flush with them, and set as they are."""
    key, near = examples[0].phrase, THICKNESS * spot.phrase.style.size
    flush = min(abs(spot.phrase.x0 - key.x0), abs(spot.phrase.x1 - key.x1)) < near
    whole = len(spot.cells) == len(examples[0].cells) > 1
    return flush and whole and spot.phrase.style == key.style


def _is_same(own: list[set[str]], other: list[set[str]]) -> bool:
    """Whether two tables have alike words above them, or in their last line of headings."""
    pairs = [(set().union(*own), set().union(*other))]
    pairs += [(own[-1], other[-1])] if own and len(own[-1]) >= _HEADINGS else []
    return any(len(a & b) >= _SAME_HEAD * len(a | b) for a, b in pairs)


def _head(spot: Spot, matches: list[Match]) -> list[set[str]]:
    """Return the words of each line just above the run of records that one belongs to."""
    sheet, top = spot.sheet, spot.phrase.baseline
    tops = sorted((m.top for m in matches if m.spot.sheet is sheet and m.top < top), reverse=True)
    for earlier in tops:
        if len(sheet.between(earlier, top)) > _HEAD:
            break
        top = earlier
    lines = sheet.between(0, top - spot.phrase.style.size / 2)[-_HEAD:]
    texts = ([p for p in line.phrases if broad_kind(p.text) == "text"] for line in lines)
    words = ({fold(w.text) for p in phrases for w in p.words} - {""} for phrases in texts)
    return list(filter(None, words))
