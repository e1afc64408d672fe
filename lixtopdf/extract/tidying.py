"""A page's lines as a wrapper reads them: without rules and leaders, and with prose kept whole."""

from itertools import pairwise
from operator import attrgetter

from lixtopdf.extract.texts import broad_kind
from lixtopdf.layout.lines import line_of
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Line, Phrase, phrase_of
from lixtopdf.spatial.box import around

# In font sizes: the most white between two lines of one turned text.
_LEADING = 0.45
# In words: a longer text is a line of prose.
_PROSE = 5
# In font sizes: the greatest pitch of a paragraph's lines, and its deepest indent.
_PITCH, _INDENT = 1.7, 3.0
# In font sizes: how exactly justified lines end together, and their spaces agree.
_EVEN = 0.15
_RULE = "-=_*+|─━═"


def tidy_lines(page: Page) -> list[Line]:
    lines = [line for line in page.lines if not is_typed_rule(line)]
    if [p for p in page.phrases if p.text[0] == ":" or p.words[0].leader]:
        lines = [_line(phrases) for line in lines if (phrases := _tidied(line.phrases))]
    _join_justified(lines)
    if page.turned:
        lines = sorted(lines + _standing(page.turned), key=attrgetter("baseline"))
    return lines


def _join_justified(lines: list[Line]) -> None:
    """Join the words of a justified line, whose spaces may be as wide as gutters."""
    prose = [(at, p) for at, s in enumerate(lines) for p in s.phrases if len(p.words) > _PROSE]
    while prose:
        at, full = prose.pop()
        for step in (-1, 1):
            index = at + step
            while 0 <= index < len(lines) and _is_near(lines[index], full):
                phrases = lines[index].phrases
                if len(phrases) > 2 and (run := _stretched(phrases, full)):
                    whole = phrase_of([word for phrase in run for word in phrase.words])
                    rest = [phrase for phrase in phrases if phrase not in run]
                    lines[index] = _line(sorted([*rest, whole], key=attrgetter("x0")))
                    prose.append((index, whole))
                index += step


def _is_near(line: Line, full: Phrase) -> bool:
    return abs(line.baseline - full.baseline) < _PITCH * full.style.size


def _stretched(phrases: list[Phrase], full: Phrase) -> list[Phrase]:
    """Return the words that fill the width of a full line at equal spaces, if there are such."""
    size = full.style.size
    run = [phrase for phrase in phrases if phrase.x1 > full.x0 and phrase.x0 < full.x1]
    if len(run) < 3 or abs(run[-1].x1 - full.x1) > _EVEN * size:
        return []
    if abs(run[0].x0 - full.x0) > _INDENT * size or run[0].style.size != size:
        return []
    gaps = [after.x0 - before.x1 for before, after in pairwise(run)]
    worded = 2 * sum(phrase.text[0].isalpha() for phrase in run) > len(run)
    return run if worded and max(gaps) < min(min(gaps) + _EVEN * size, _INDENT * size) else []


def _tidied(phrases: list[Phrase]) -> list[Phrase]:
    """Drop leaders, and give a colon that stands apart to the label before it."""
    kept: list[Phrase] = []
    for phrase in (phrase for phrase in phrases if not phrase.leader):
        if phrase.words[0].text == ":" and kept and broad_kind(kept[-1].text) == "text":
            kept[-1] = kept[-1].showing(kept[-1].text + ":", kept[-1].style)
            kept += [phrase_of(phrase.words[1:])] if phrase.words[1:] else []
        elif phrase.text != ":":
            kept.append(phrase)
    return kept


def _standing(turned: list[Phrase]) -> list[Line]:
    """Return turned text as lines: its own lines are joined, and it stands on its lowest point."""
    bands: list[list[Phrase]] = []
    for phrase in sorted((p for p in turned if not p.leader), key=attrgetter("y0")):
        if bands and phrase.y0 < max(other.y1 for other in bands[-1]):
            bands[-1].append(phrase)
        else:
            bands.append([phrase])
    lines = []
    for band in bands:
        bottom = max(phrase.y1 for phrase in band)
        texts: list[list[Phrase]] = []
        for phrase in sorted(band, key=attrgetter("x0")):
            if texts and phrase.x0 - texts[-1][-1].x1 < _LEADING * phrase.style.size:
                texts[-1].append(phrase)
            else:
                texts.append([phrase])
        phrases = []
        for parts in (parts[::-1] if parts[0].turn == 90 else parts for parts in texts):
            text, words = " ".join(p.text for p in parts), [w for p in parts for w in p.words]
            phrases.append(Phrase(*around(parts), text, words, parts[0].style, bottom))
        lines.append(_line(phrases))
    return lines


def is_typed_rule(line: Line) -> bool:
    if line.words[0].text[0] not in _RULE:
        return False
    texts = [word.text for word in line.words]
    return max(map(len, texts)) > 3 and not "".join(texts).strip(_RULE)


def _line(phrases: list[Phrase]) -> Line:
    return line_of(phrases, phrases[0].baseline)
