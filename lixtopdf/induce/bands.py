"""Finds the band of headings over a pattern's rows."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from lixtopdf.concepts.text import fold
from lixtopdf.extract.frames import at_seams
from lixtopdf.extract.rows import Match
from lixtopdf.extract.sheets import WHITE, Sheet
from lixtopdf.extract.texts import broad_kind, is_label, is_prose, is_total
from lixtopdf.extract.walls import cell_at, walls_at
from lixtopdf.induce.columns import Template
from lixtopdf.induce.labels import concept_of
from lixtopdf.induce.sample import Sample, stacked
from lixtopdf.layout.text import Line, Phrase, Style
from lixtopdf.spatial.box import around

# In font sizes: the greatest distance between the baselines of one band, and up to its groups.
_PITCH, _GROUP_PITCH = 1.75, 2.6
# In font sizes: the lines of one wrapped heading are closer than this.
_WRAPPED_PITCH = 1.35
# The share by which the font sizes of one band may differ.
_SIZE_SPREAD = 0.25
# The share of the columns that a band must have headings for.
_COVER = 0.5
# Added to that share for a band that the records follow closely, and for one that stands out.
_CLOSE, _STANDS_OUT = 0.3, 0.2
# A band with this share of the best score is as good as the best.
_AS_GOOD = 0.9
# In words: no heading has more on one line.
_LONGEST = 7
# In font sizes: how far beside the row a heading of it may stand, and a lane start.
_OVERHANG, _LANE_MARGIN = 3, 2
# A match that costs less than this is sure enough to show where a lane is.
_SURE = 0.3
# One that costs less than this is a record, in whatever style.
_PLAIN = 0.75
_UP, _DOWN = -1, 1


@dataclass(frozen=True, slots=True)
class Stretch:
    """The part of a page's width that one lane takes, in points."""

    x0: float = -math.inf
    x1: float = math.inf

    def holds(self, phrase: Phrase) -> bool:
        return self.x0 < (phrase.x0 + phrase.x1) / 2 < self.x1


@dataclass(frozen=True, slots=True)
class Band:
    """The lines of a table's headings, from the top, within the first example's lane."""

    sheet: Sheet
    lines: list[list[Phrase]]
    lane: Stretch
    score: float

    @property
    def main(self) -> list[Phrase]:
        return max(self.lines, key=len)


def is_wording(text: str) -> bool:
    """Whether a heading is words. A year or a date there is data, and changes."""
    return bool(text) and "\ufffd" not in text and broad_kind(text.rstrip(",")) in ("text", "code")


def has_repeats(line: list[Phrase]) -> bool:
    return len({fold(phrase.text) for phrase in line}) < len(line)


class BandFinder:
    """Tells headings from the records, titles and summaries that also stand above an example."""

    def __init__(self, sample: Sample, template: Template, matches: list[Match]) -> None:
        self._sample, self._template, self._matches = sample, template, matches
        # The headings themselves may have passed for a record, but for their style.
        likely = (m for m in matches if not _may_be_headings(m, template.key.style))
        self._record_words = {w for m in likely for c in m.spot.cells.values() for w in c.words}
        self._record_styles: set[Style] = {template.key.style}
        self._figure_columns: set[str] = set()
        for strip in template.strips:
            if cells := [cell for m in matches if (cell := m.spot.cells.get(strip.name))]:
                self._record_styles.add(Counter(c.style for c in cells).most_common(1)[0][0])
                if Counter(broad_kind(c.text) for c in cells).most_common(1)[0][0] != "text":
                    self._figure_columns.add(strip.name)
        self._lane = self._lane_of_matches()

    def find(self) -> Band | None:
        """Return the nearest of the bands above the first example that score best."""
        sheet, y = self._template.sheet, self._template.key.y0
        for number in [n for n in sheet.book.numbers if n <= sheet.number][::-1]:
            page = sheet.book.sheet(number)
            lines = page.between(0, y + 1 if page is sheet else page.page.height)
            bands = [b for i in reversed(range(len(lines))) if (b := self._around(page, lines, i))]
            if bands:
                best = max(band.score for band in bands)
                return self._narrowed(next(b for b in bands if b.score >= _AS_GOOD * best))
        return None

    def _lane_of_matches(self) -> Stretch:
        """Return the first example's lane if rows stand side by side, or else the whole width."""
        strips, em = self._template.strips, self._template.em
        x0, x1 = strips[0].x0, strips[-1].x1
        starts = [m.frame.slots[0].x0 for m in self._matches if m.cost < _SURE]
        pitches = [abs(x - x0) for x in starts if abs(x - x0) > x1 - x0]
        if len(strips) < 2 or len(pitches) < 2:
            return Stretch()
        pitch = min(pitches)
        left = x0 - min((pitch - (x1 - x0)) / 2, _LANE_MARGIN * em)
        # A heading may stand anywhere in a ruled cell.
        walls = walls_at(self._template.sheet, self._template.key.baseline, em)
        if (cell := cell_at(walls, x0)) and walls[cell - 1] > x1 - pitch:
            left = min(left, walls[cell - 1])
        elif walls and strips[0].align == strips[-1].align == "right":
            left = min(left, x1 - pitch + em)
        return Stretch(left, left + pitch)

    def _narrowed(self, band: Band) -> Band:
        """Where the headings repeat along the line, keep the first example's lane."""
        main = band.main
        others = [fold(p.text) for line in band.lines if line is not main for p in line]
        # Groups that are named differently are not lanes of one list.
        if len(set(others)) == len(others) > 1 and len(self._sample.levels) == 1:
            return band
        texts = [fold(phrase.text) for phrase in main]
        period = next((n for n in range(1, len(main) // 2 + 1) if texts[n:] == texts[:-n]), None)
        if period is None:
            return band
        x0, x1 = self._template.strips[0].x0, self._template.strips[-1].x1
        pitch = main[period].x0 - main[0].x0
        if pitch <= x1 - x0:
            return band
        start = main[0].x0 - (pitch - (main[period - 1].x1 - main[0].x0)) / 2
        start += pitch * (((x0 + x1) / 2 - start) // pitch)
        lane = Stretch(start, start + pitch)
        return replace(band, lines=[list(filter(lane.holds, ps)) for ps in band.lines], lane=lane)

    def _phrases(self, line: Line) -> list[Phrase]:
        pieces = (piece for phrase in line.phrases for piece in at_seams(phrase))
        return [p for p in pieces if self._lane.holds(p) and (is_label(p.text) or p.text in "#%")]

    def _around(self, sheet: Sheet, lines: list[Line], index: int) -> Band | None:
        """Return the band of headings that has grown from a line, if it is one."""
        strips, main = self._template.strips, self._phrases(lines[index])
        over = self._over(main)
        if not over or not self._could_head(sheet, over, main):
            return None
        look = over[0].style
        band = self._grown(sheet, lines, index, main, look)
        cover = self._cover(sheet, band, over)
        if cover < _COVER:
            return None
        close, stands_out = self._is_close(sheet, band), look not in self._record_styles
        # Any table has a heading somewhere over a single column.
        if len(strips) == 1 and not close:
            return None
        if not close and self._is_of_the_document(sheet, over):
            return None
        # A title that spans the columns heads them less than a text for each.
        if not look.mono:
            cover = min(cover, sum(len(self._over(line)) for line in band) / len(strips))
        return Band(sheet, band, self._lane, cover + _CLOSE * close + _STANDS_OUT * stands_out)

    def _is_of_the_document(self, sheet: Sheet, over: list[Phrase]) -> bool:
        """Whether a line has a number or a date, and sentences stand between it and the records."""
        if sheet is not self._template.sheet or all(broad_kind(p.text) == "text" for p in over):
            return False
        top = min((m.top for m in self._matches if m.spot.sheet is sheet), default=0.0)
        return any(is_prose(line.text) for line in sheet.between(over[0].y1, top - 1))

    def _over(self, phrases: list[Phrase]) -> list[Phrase]:
        """Return the texts that stand over the row, and not beside it."""
        strips, reach = self._template.strips, _OVERHANG * self._template.em
        return [p for p in phrases if p.x1 > strips[0].x0 - reach and p.x0 < strips[-1].x1 + reach]

    def _grown(
        self, sheet: Sheet, lines: list[Line], index: int, main: list[Phrase], look: Style
    ) -> list[list[Phrase]]:
        """Return a line of headings with the lines above and below that belong to it."""
        band, repeats = [main], has_repeats(main)
        for step, further in ((_UP, lines[:index][::-1]), (_DOWN, lines[index + 1 :])):
            # Upright headings stand anywhere beside turned ones.
            tops = [phrase.y0 for phrase in main if phrase.turn and step == _UP]
            last = min([lines[index].baseline, *tops])
            for line in further:
                grouped = step == _UP and repeats and 2 * len(band[0]) > len(main)
                pitch = _GROUP_PITCH if grouped else _PITCH
                if step * (line.baseline - last) > pitch * self._template.em:
                    break
                if not (phrases := self._phrases(line)):
                    continue
                if not self._joins(sheet, phrases, band, look, step):
                    break
                band.insert(len(band) if step == _DOWN else 0, phrases)
                last = min([line.baseline, *tops])
        return band

    def _cover(self, sheet: Sheet, band: list[list[Phrase]], over: list[Phrase]) -> float:
        """Return the share of the columns that a band heads, which is 0 if it is no headings."""
        strips, look = self._template.strips, over[0].style
        plain = look in self._record_styles
        phrases = [phrase for line in band for phrase in line]
        words = [word for p in phrases if not plain or is_wording(p.text) for word in p.words]
        covered = {s.name for s in strips if any(s.shares(w) > -self._template.em for w in words)}
        covered |= {strip.name for p in phrases if (strip := self._template.walled_with(p))}
        if plain and not self._differs_from_records(sheet, covered, over):
            return 0.0
        # In monospace, a single space may part two headings.
        # Titles of other patterns, in lanes side by side, are no headings.
        titled = any(value.host.style == look for value in self._sample.marked())
        if len(self._over(phrases) if titled and not plain else phrases) < 2 and not (
            look.mono and len(words) >= len(strips) > 1
        ):
            return 0.0
        return min(len(covered), len(words if look.mono else phrases)) / len(strips)

    def _differs_from_records(self, sheet: Sheet, covered: set[str], over: list[Phrase]) -> bool:
        """Whether words stand over most columns of figures, or over one of just two."""
        figures = self._figure_columns
        if not figures:
            return self._sounds_like_headings(sheet, over)
        worded = len(figures & covered)
        return worded > 0 if len(figures) == 2 else 2 * worded > len(figures)

    def _is_close(self, sheet: Sheet, band: list[list[Phrase]]) -> bool:
        """Whether at most one line stands between a band and the next record."""
        em = self._template.em
        bottom = band[-1][0].baseline + em / 2
        tops = (m.top for m in self._matches if m.spot.sheet is sheet and m.top > bottom)
        return len(sheet.between(bottom, min(tops, default=math.inf) - em)) < 2

    def _is_marked(self, sheet: Sheet, phrases: list[Phrase]) -> bool:
        return any(value.touches(sheet, p) for value in self._sample.marked() for p in phrases)

    def _is_in_record(self, phrase: Phrase) -> bool:
        return not self._record_words.isdisjoint(phrase.words)

    def _could_head(self, sheet: Sheet, over: list[Phrase], line: list[Phrase]) -> bool:
        """Whether a line could be headings. `over` is the part of it that stands over the row."""
        if self._is_marked(sheet, over) or _has_labelled_values(line) or _is_prose(line):
            return False
        if any(_is_long(p) and not (p.style.mono or p.turn) for p in over):
            return False
        if any(_is_like(over[0], value.host) for value in self._sample.marked()):
            return False
        worded = [phrase for phrase in over if is_wording(phrase.text)]
        if len(worded) == 1 < len(over) and not worded[0].style.mono and worded[0] is over[-1]:
            return False  # It is a numbered title.
        plain = over[0].style in self._record_styles
        # A row of a summary is worded at its left, and has figures under the real headings.
        if plain and len(line) > 1 and not any(is_wording(p.text) for p in line[1:]):
            return False
        if self._is_in_record(over[0]):
            return self._sounds_like_headings(sheet, over)
        figures = sum(not is_wording(p.text) for p in over)
        if figures and is_total(line[0].text):
            return False
        return 3 * figures <= len(over) if plain else figures < len(over)

    def _sounds_like_headings(self, sheet: Sheet, phrases: list[Phrase]) -> bool:
        """Whether a line that is set like the records is worded, or repeated, as headings are."""
        if not all(is_wording(p.text) for p in phrases):
            return False
        if 2 * sum(bool(concept_of(p.text)) for p in phrases) >= len(phrases):
            return True
        others = [s for s in self._sample.sheets() if s is not sheet]
        again = [s for s in others if all(s.find(p.text) for p in phrases)]
        once = min(len(sheet.find(p.text)) for p in phrases) == 1
        if len(phrases) > 1 and once and 2 * len(again) > len(others):
            return True
        return not self._is_in_record(phrases[0]) and len(phrases) >= len(self._template.strips) > 1

    def _joins(
        self, sheet: Sheet, phrases: list[Phrase], band: list[list[Phrase]], look: Style, step: int
    ) -> bool:
        """Whether a line next to a band of headings is a further line of it."""
        if self._is_marked(sheet, phrases) or not all(self._fits(p, look) for p in phrases):
            return False
        if (ground := sheet.ground(band[0][0])) != WHITE:
            if all(sheet.ground(p) != ground for p in phrases):
                return False
            if all(p.style == look for p in phrases):
                return True
        # Half of the line must be words, and more than half if it is set like the records.
        least = len(phrases) + (look in self._record_styles)
        worded = 2 * sum(is_wording(p.text) for p in phrases) >= least
        return (
            phrases[0].style.bold == look.bold
            and worded
            and self._adjoins(sheet, phrases, band, look, step)
        )

    def _fits(self, phrase: Phrase, look: Style) -> bool:
        """Whether a text could be part of a heading of some style."""
        return (
            not self._is_in_record(phrase)
            and ": " not in phrase.text
            and not _is_long(phrase)
            and abs(phrase.style.size - look.size) <= _SIZE_SPREAD * look.size
        )

    def _adjoins(
        self, sheet: Sheet, phrases: list[Phrase], band: list[list[Phrase]], look: Style, step: int
    ) -> bool:
        """Whether rulings and positions tie a line to a band."""
        first, near = phrases[0], band[-1 if step == _DOWN else 0]
        upper, lower = (near[0], first) if step == _DOWN else (first, near[0])
        ruled = sheet.rulings(upper.baseline, lower.y0 + 1, around(p for ps in band for p in ps))
        plain, indented = look in self._record_styles, first.x0 > near[0].x1
        if ruled and step == _UP and len(phrases) >= len(near):
            return False
        names_group = step == _UP and has_repeats(near) and indented
        if len(phrases) > 1 or names_group:
            return not (ruled and step == _DOWN and plain)
        # A lone text under or over the headings is a title, unless it is a heading's second line.
        tight = not ruled and lower.baseline - upper.baseline < _WRAPPED_PITCH * look.size
        in_one_column = sum(stacked(p, first) for p in near) < 2
        return tight and in_one_column and first.style == look and (indented or not plain)


def _is_long(phrase: Phrase) -> bool:
    return sum(is_label(word.text) for word in phrase.words) > _LONGEST


def _may_be_headings(match: Match, look: Style) -> bool:
    figures = sum(not is_wording(cell.text) for cell in match.spot.cells.values())
    return match.cost >= _PLAIN and match.spot.phrase.style != look and figures < 2


def _is_prose(line: list[Phrase]) -> bool:
    """Whether a line is justified text, whose wide spaces only look like gutters."""
    small = sum(phrase.text[0].islower() for phrase in line)
    return 2 * small > len(line) > 2 and any(p.text[-1] in ",;" or ", " in p.text for p in line)


def _is_like(text: Phrase, value: Phrase) -> bool:
    """Whether a text is a code that is set and placed as a marked one is."""
    coded = broad_kind(text.text) == broad_kind(value.text) == "code"
    return coded and text.style == value.style and abs(text.x0 - value.x0) < 1


def _has_labelled_values(line: list[Phrase]) -> bool:
    colons = sum(":" in phrase.text for phrase in line)
    # Beside one labelled value, dates and numbers show a line to be about the document.
    plain = sum(not any(c.isdigit() or c == ":" for c in phrase.text) for phrase in line)
    if any(": " in phrase.text for phrase in line) and plain < 2:
        return True
    return 2 * colons >= len(line) and not all(phrase.text.endswith(":") for phrase in line)
