"""Gives each column of a pattern's row its words from the band of headings."""

import re
from collections import Counter
from dataclasses import replace
from statistics import median

from lixtopdf.concepts.text import fold
from lixtopdf.extract.frames import Frame, edge_of, is_sign
from lixtopdf.extract.headings import Headings
from lixtopdf.extract.rows import Match
from lixtopdf.extract.texts import broad_kind
from lixtopdf.extract.walls import cell_at, walls_at
from lixtopdf.induce.bands import Band, BandFinder, Stretch, has_repeats, is_wording
from lixtopdf.induce.columns import Strip, Template, run_around
from lixtopdf.induce.sample import Sample, stacked
from lixtopdf.layout.text import Phrase, Word, text_of
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.model import Alignment, Group, Row

_DATED = re.compile(r"(19|20)\d\d,?|\d{1,4}[./-]\d\d?[./-]\d{1,4}")
# A table with this share of the headings is the same table.
_NEARLY_ALL = 0.8
# A row has so many headings, or has them over this share of its columns.
_FEW, _HEADED = 3, 0.4
# In words: a longer text with several figures in it is data that stands over the list.
_LONGEST = 7
# In font sizes: a text that is this far above the main line of headings is on another line.
_RISE = 0.5
# A heading overlaps its column by this share of the column or of its own first word.
_OVER = 0.3
# Lines to a font size: how finely the words of a heading are sorted into lines.
_LINE_GRID = 1.5


class HeadingFinder:
    """Makes a headed row of a template, if its matches stand under headings."""

    def __init__(self, sample: Sample, template: Template, matches: list[Match]) -> None:
        self.template, self._sample, self._matches = template, sample, matches

    def row(self) -> Row | None:
        """Add the headings, and the columns that only they show, to the template."""
        band = BandFinder(self._sample, self.template, self._matches).find()
        if band is None:
            return None
        self._add_unmarked(band.lane)
        groups = self._assign(band)
        for strip in self.template.strips:
            words = _without_dates([word for word in strip.heading if not word.raised])
            text = " ".join(word.text for word in words)
            data = len(words) > _LONGEST and sum(word.text[0].isdigit() for word in words) > 1
            strip.heading = words if is_wording(text) and not data else []
            if strip.heading and not strip.fields and len(self._matches) < _FEW:
                # So few cells show neither how wide a column is nor how it is aligned.
                box = around([strip, around(strip.heading)])
                strip.x0, strip.x1, strip.align = box.x0, box.x1, "centre"
        # A title or two over a wide row are no headings of its columns.
        count = sum(bool(strip.heading) for strip in self.template.strips)
        if count < min(_FEW, _HEADED * len(self.template.strips)):
            return None
        row = self._findable_row(band, groups)
        return self._guarded(row) if row else None

    def _findable_row(self, band: Band, groups: list[Phrase]) -> Row | None:
        """Return the row, with its headings shortened until the extractor finds them again."""
        for _ in band.lines:
            row = self._row(band, groups)
            frames = Headings(row).frames(band.sheet) if row else []
            lost = [s for s in self.template.strips if s.heading and not _is_found(s, frames)]
            if row and not lost:
                return row
            # A heading that is not found again has taken in a line of something else.
            tall = [s for s in lost if len({round(w.baseline) for w in s.heading}) > 1]
            for strip in tall or (lost if frames else ()):
                top = min(word.baseline for word in strip.heading)
                strip.heading = [word for word in strip.heading if word.baseline > top + 1]
        row = self._row(band, groups)
        return row if row and Headings(row).frames(band.sheet) else None

    def _row(self, band: Band, groups: list[Phrase]) -> Row | None:
        template = self.template
        words = [word for strip in template.strips for word in strip.heading]
        if not words:
            return None
        row = template.row()
        columns = tuple(
            replace(column, heading=_text(s.heading), heading_at=template.span(around(s.heading)))
            if s.heading
            else column
            for column, s in zip(row.columns, template.strips, strict=True)
        )
        repeated = max(Counter(fold(c.heading) for c in columns if c.heading).values()) > 1
        above = [p for p in groups if repeated and is_wording(p.text)]
        tall = [p for phrases in band.lines for p in phrases if p.turn]
        return replace(
            row,
            columns=columns,
            groups=tuple(Group(heading=p.text, heading_at=template.span(p)) for p in above),
            heading_size=round(median(w.style.size for w in words) / band.sheet.book.scale, 2),
            heading_height=round(around([*words, *above, *tall]).height / template.em, 1),
            ruled=self._is_ruled(),
        )

    def _guarded(self, row: Row) -> Row:
        """Ask for more of the headings than any other table of the sample has."""
        finder = Headings(row)
        marked = {strip.name for strip in self.template.strips if strip.fields}
        shares = [
            f.share
            for s in self._sample.sheets()
            for f in finder.frames(s)
            if f.notes and (f.share < _NEARLY_ALL or len(marked & f.notes.keys()) > 1)
        ]
        return replace(row, least=max([row.least, *(round(s + 0.01, 2) for s in shares)]))

    def _add_unmarked(self, lane: Stretch) -> None:
        """Add the columns that the look-alikes fill beside those of the template."""
        piles: list[list[Phrase]] = []
        for phrase in self._unclaimed(lane):
            if pile := next((pile for pile in piles if stacked(pile[0], phrase)), None):
                pile.append(phrase)
            else:
                piles.append([phrase])
        for pile in piles:
            box = around(pile)
            if all(strip.shares(box) <= 0 for strip in self.template.strips):
                self.template.add(Strip(box.x0, box.x1, _flush_side(pile)))

    def _unclaimed(self, lane: Stretch) -> list[Phrase]:
        """Return the texts in the rows around the first example that stand in no strip."""
        template = self.template
        # To the right, what is set as a parent is may be the parent in the next lane.
        marks = self._sample.marked()
        parents = {v.first.style for v in marks if v.box.x1 < template.strips[0].x0}
        parents -= {v.first.style for v in marks if v.box.x1 >= template.strips[0].x0}
        own = [
            m
            for m in self._matches
            if m.spot.sheet is template.sheet
            and abs(m.frame.slots[0].x0 - template.strips[0].x0) < template.em
        ]
        return [
            phrase
            for match in run_around(own, template.key.baseline)
            for phrase in template.sheet.row(match.spot.phrase)
            if lane.holds(phrase) and not (phrase.turn or is_sign(phrase.text))
            if all(strip.shares(phrase) <= 0 for strip in template.strips)
            if phrase.style not in parents or phrase.x0 < template.strips[-1].x1
        ]

    def _assign(self, band: Band) -> list[Phrase]:
        """Give the band's words to the strips under them. Return the headings of groups."""
        groups, main = [], band.main
        for line in sorted(band.lines, key=lambda line: line is not main):
            for phrase in line:
                under = [s for s in self.template.strips if self._heads(phrase, s, line)]
                if self._names_group(phrase, under, line, main):
                    groups.append(phrase)
                elif len(under) > 1 and len(phrase.words) > 1 and not phrase.turn:
                    for word in phrase.words:
                        _strip_for(word, under).heading.append(word)
                elif under:
                    max(under, key=lambda strip: strip.shares(phrase)).heading.extend(phrase.words)
                elif strip := self._home(phrase, line, line is main):
                    strip.heading.extend(phrase.words)
                else:
                    groups.append(phrase)
        return groups

    def _names_group(
        self, phrase: Phrase, under: list[Strip], line: list[Phrase], main: list[Phrase]
    ) -> bool:
        """Whether a text above the main line spans columns, or tells repeated headings apart."""
        if (main[0].baseline - phrase.baseline) / self.template.em <= _RISE:
            return False
        if len(under) > 1 and not phrase.style.mono:
            return True
        if not has_repeats(main) or 2 * len(line) > len(main):
            return False
        # Centred over its columns, it may stand over the gutter between them.
        return not (under and _is_wrapped(phrase, main))

    def _heads(self, phrase: Phrase, strip: Strip, line: list[Phrase]) -> bool:
        """Whether a phrase stands over a strip, and no other of its line does so better."""
        if phrase.style.mono and strip.fields and strip.align == "right" and phrase.words[1:]:
            # Typed headings run into one another, and end about where their figures do.
            ends = (abs(word.x1 - strip.x1) < self.template.em for word in phrase.words)
            if any(ends):
                return True
        if strip.shares(phrase) <= 0:
            return False
        rivals = [
            p
            for p in line
            if strip.shares(p) > 0
            and not any(other.shares(p) > strip.shares(p) for other in self.template.strips)
        ]
        narrower = min(strip.x1 - strip.x0, phrase.words[0].x1 - phrase.x0)
        best = max(rivals, key=strip.shares, default=phrase)
        return best is phrase and strip.shares(phrase) > _OVER * narrower

    def _home(self, phrase: Phrase, line: list[Phrase], main: bool) -> Strip | None:
        """Return the strip for a heading that stands over none: a near one, or a new one."""
        template = self.template
        for strip in template.strips:
            if not main and strip.heading and stacked(around(strip.heading), phrase):
                return strip
        if main and (walled := template.walled_with(phrase)) and not walled.heading:
            return walled
        nearest = sorted(template.strips, key=lambda strip: -strip.shares(phrase))[:2]
        for strip in nearest:
            between = [
                s
                for s in template.strips
                if s is not strip and min(strip.x1, phrase.x1) < s.x0 < max(strip.x0, phrase.x0)
            ]
            closer = any(strip.shares(other) > strip.shares(phrase) for other in line)
            if not (strip.heading or between or closer):
                return strip
        if nearest[0].shares(phrase) > 0:
            return None
        template.add(strip := Strip(phrase.x0, phrase.x1, "centre"))
        return strip

    def _is_ruled(self) -> bool:
        """Whether a vertical ruling parts some two columns of the first example."""
        template = self.template
        walls = walls_at(template.sheet, template.key.baseline, template.em)
        return len({cell_at(walls, (s.x0 + s.x1) / 2) for s in template.strips}) > 1


def _strip_for(word: Word, strips: list[Strip]) -> Strip:
    """Return which of the columns under a run of headings one of its words is over."""
    if all(strip.align == "right" for strip in strips):
        return next((s for s in strips if word.x1 < s.x1 + word.style.size), strips[-1])
    return max(strips, key=lambda strip: strip.shares(word))


def _is_found(strip: Strip, frames: list[Frame]) -> bool:
    return any(set(strip.heading) <= set(f.headings) and strip.name not in f.notes for f in frames)


def _flush_side(cells: list[Phrase]) -> Alignment:
    """Return the side on which a column's cells end in fewer places. In a tie, numbers go right."""
    lefts, rights = (len({round(edge_of(c, side)) for c in cells}) for side in ("left", "right"))
    if lefts == rights:
        return "right" if broad_kind(cells[0].text) == "number" else "left"
    return "right" if rights < lefts else "left"


def _is_wrapped(upper: Phrase, main: list[Phrase]) -> bool:
    """Whether a text is a column's own heading, or the first line of a unique one."""
    under = [phrase for phrase in main if stacked(phrase, upper)]
    return not under or (
        len(under) == 1 and sum(fold(p.text) == fold(under[0].text) for p in main) == 1
    )


def _without_dates(words: list[Word]) -> list[Word]:
    """Return the words of a heading that follow its last date, or else those before its first."""
    in_order = sorted(words, key=lambda word: (round(word.y1), word.x0))
    dated = [index for index, word in enumerate(in_order) if _DATED.fullmatch(word.text)]
    if not dated:
        return words
    return in_order[dated[-1] + 1 :] or in_order[: dated[0]]


def _text(words: list[Word]) -> str:
    """Return a heading's words as they are read, line by line."""
    if words[0].turn:
        return " ".join(word.text for word in words)
    lines: dict[int, list[Word]] = {}
    for word in sorted(words, key=lambda w: w.x0):
        line = round(word.y1 / word.style.size * _LINE_GRID)
        lines.setdefault(line, []).append(word)
    return " ".join(text_of(line) for _, line in sorted(lines.items()))
