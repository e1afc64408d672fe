"""Finds the headings over a pattern's rows, and gives each column its own."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass, replace
from statistics import median

from lixtopdf.concepts.text import fold
from lixtopdf.extract.frames import at_seams, edge_of, is_sign
from lixtopdf.extract.headings import Headings
from lixtopdf.extract.rows import Match
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.texts import broad_kind, is_label, is_total
from lixtopdf.induce.columns import Strip, Template, run_around
from lixtopdf.induce.labels import concept_of
from lixtopdf.induce.sample import Sample
from lixtopdf.layout.text import Line, Phrase, Style, Word, text_of
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.model import Group, Row

# In font sizes: the greatest distance between the baselines of one band of headings.
_PITCH, _GROUP_PITCH = 1.75, 2.6
# The share of the columns that a band must have headings for.
_COVER = 0.5
# In words: no heading has more on one line.
_LONGEST = 7
_DATED = re.compile(r"(19|20)\d\d,?|\d{1,4}[./-]\d\d?[./-]\d{1,4}")
# A table with this share of the headings is the same table.
_NEARLY_ALL = 0.8
# In font sizes: how far from a heading the rulings around its band may be.
_BAND = 2.5


@dataclass(slots=True)
class Band:
    sheet: Sheet
    lines: list[list[Phrase]]
    cover: float


class HeadingFinder:
    def __init__(self, sample: Sample, template: Template, matches: list[Match]) -> None:
        self.template, self._sample = template, sample
        self._matches = matches
        self._taken = {w for m in matches for cell in m.spot.cells.values() for w in cell.words}
        self._kinds: dict[str, str] = {}
        self._styles: set[Style] = {template.key.style}
        for strip in template.strips:
            cells = [cell for m in matches if (cell := m.spot.cells.get(strip.name))]
            kinds = Counter(broad_kind(cell.text) for cell in cells)
            self._kinds[strip.name] = kinds.most_common(1)[0][0] if kinds else "text"
            self._styles |= {style for style, _ in Counter(c.style for c in cells).most_common(1)}
        self._window = self._lane()

    def row(self) -> Row | None:
        """Add the headings, and the columns that only they show, to the template."""
        band = self._band()
        if band is None:
            return None
        template = self.template
        self._narrow(band)
        self._add_unmarked()
        groups = self._assign(band)
        for strip in template.strips:
            # A year or a date in a heading is data, and changes.
            strip.heading = _without_dates(strip.heading)
            if not _is_wording(" ".join(word.text for word in strip.heading)):
                strip.heading = []
        # A heading that is not found again has taken in a line of something else.
        for _ in band.lines:
            row = self._row(band, groups)
            frames = Headings(row).frames(band.sheet) if row else []
            lost = [
                s
                for s in template.strips
                if s.heading
                and not any(
                    set(s.heading) <= set(f.headings) and s.name not in f.notes for f in frames
                )
            ]
            if row and not lost:
                return self._guarded(row)
            tall = [s for s in lost if len({round(w.baseline) for w in s.heading}) > 1]
            for strip in tall or (lost if frames else ()):
                top = min(word.baseline for word in strip.heading)
                strip.heading = [word for word in strip.heading if word.baseline > top + 1]
        row = self._row(band, groups)
        return self._guarded(row) if row and Headings(row).frames(band.sheet) else None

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
        above = [p for p in groups if repeated and _is_wording(p.text)]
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
        """Other tables of the sample show how alike a heading may be, and still not be this one."""
        finder = Headings(row)
        shares = [
            f.share
            for s in self._sample.sheets()
            for f in finder.frames(s)
            if f.notes and f.share < _NEARLY_ALL
        ]
        return replace(row, least=max([row.least, *(round(s + 0.01, 2) for s in shares)]))

    def _lane(self) -> tuple[float, float]:
        """Return the stretch of the page that the first example's lane takes."""
        strips, em = self.template.strips, self.template.em
        x0, x1 = strips[0].x0, strips[-1].x1
        starts = [m.frame.slots[0].x0 for m in self._matches if len(strips) > 1 and m.cost < 0.3]
        pitches = [abs(x - x0) for x in starts if abs(x - x0) > x1 - x0]
        if len(pitches) < 2:
            return -1e9, 1e9
        pitch = min(pitches)
        left = x0 - min((pitch - (x1 - x0)) / 2, 2 * em)
        return left, left + pitch

    def _band(self) -> Band | None:
        """Return the nearest of the bands above the first example that head most columns."""
        sheet, y = self.template.sheet, self.template.key.y0
        for number in [n for n in sheet.book.numbers if n <= sheet.number][::-1]:
            page = sheet.book.sheet(number)
            lines = page.between(0, y + 1 if page is sheet else page.page.height)
            bands = [b for i in range(len(lines))[::-1] if (b := self._around(page, lines, i))]
            if bands:
                best = max(band.cover for band in bands)
                return next(band for band in bands if band.cover >= 0.9 * best)
        return None

    def _phrases(self, line: Line) -> list[Phrase]:
        x0, x1 = self._window
        pieces = (piece for phrase in line.phrases for piece in at_seams(phrase))
        return [
            p
            for p in pieces
            if x0 < (p.x0 + p.x1) / 2 < x1 and (is_label(p.text) or p.text in "#%")
        ]

    def _around(self, sheet: Sheet, lines: list[Line], index: int) -> Band | None:
        """Return the band of headings that a line is the main one of, if it is."""
        strips, em = self.template.strips, self.template.em
        main = self._phrases(lines[index])
        over = [p for p in main if p.x1 > strips[0].x0 - 3 * em and p.x0 < strips[-1].x1 + 3 * em]
        if not over or not self._could_head(sheet, over, main):
            return None
        band, look = [main], over[0].style
        for step in (-1, 1):
            last = lines[index].baseline
            for line in lines[index + step :: step] if index + step >= 0 else ():
                phrases = self._phrases(line)
                texts = [fold(phrase.text) for phrase in main]
                grouped = step < 0 and len(set(texts)) < len(texts) and 2 * len(band[0]) > len(main)
                if abs(line.baseline - last) > (_GROUP_PITCH if grouped else _PITCH) * em:
                    break
                if not phrases:
                    continue
                if not self._joins(sheet, phrases, band, look, step):
                    break
                band.insert(len(band) if step > 0 else 0, phrases)
                last = line.baseline
        stands_out = look not in self._styles
        worded = [p for phrases in band for p in phrases if stands_out or _is_wording(p.text)]
        words = [word for phrase in worded for word in phrase.words]
        covered = [s for s in strips if any(s.shares(word) > -em for word in words)]
        separate = sum(len(phrases) for phrases in band)
        figures = [s for s in strips if self._kinds[s.name] != "text"]
        if (
            not stands_out
            and figures
            and 2 * sum(s in covered for s in figures) <= len(figures) - (len(figures) == 2)
        ):
            return None
        if not stands_out and not figures and not self._sounds_like_headings(sheet, over):
            return None
        if separate < 2 and not (look.mono and len(words) >= len(strips) > 1):
            return None
        cover = min(len(covered), separate if not look.mono else len(words)) / len(strips)
        if cover < _COVER:
            return None
        # Headings stand out, and the first record follows them closely.
        bottom = band[-1][0].baseline
        tops = (m.top for m in self._matches if m.spot.sheet is sheet and m.top > bottom + em / 2)
        close = len(sheet.between(bottom + em / 2, min(tops, default=1e6) - em)) < 2
        return Band(sheet, band, cover + 0.3 * close + 0.2 * stands_out)

    def _could_head(self, sheet: Sheet, over: list[Phrase], line: list[Phrase]) -> bool:
        if any(v.touches(sheet, p) for v in self._sample.marked() for p in over):
            return False
        if any(len(p.words) > _LONGEST and not (p.style.mono or p.turn) for p in over):
            return False
        # A row of a summary is worded at its left, and has figures under the real headings.
        if (
            len(line) > 1
            and not any(_is_wording(p.text) for p in line[1:])
            and over[0].style in self._styles
        ):
            return False
        if sum(":" in p.text for p in line) * 2 >= len(line) and not all(
            p.text.endswith(":") for p in line
        ):
            return False
        if not self._taken.isdisjoint(over[0].words):
            return self._sounds_like_headings(sheet, over)
        figures = sum(not _is_wording(p.text) for p in over)
        plain = over[0].style in self._styles
        if figures and is_total(line[0].text):
            return False
        return 3 * figures <= len(over) if plain else figures < len(over)

    def _sounds_like_headings(self, sheet: Sheet, phrases: list[Phrase]) -> bool:
        """Whether a line that is set like the records is worded, or repeated, as headings are."""
        if not all(_is_wording(p.text) for p in phrases):
            return False
        if 2 * sum(bool(concept_of(p.text)) for p in phrases) >= len(phrases):
            return True
        others = [s for s in self._sample.sheets() if s is not sheet]
        again = [s for s in others if all(s.find(p.text) for p in phrases)]
        once = min(len(sheet.find(p.text)) for p in phrases) == 1
        return (len(phrases) > 1 and once and 2 * len(again) > len(others)) or (
            self._taken.isdisjoint(phrases[0].words)
            and len(phrases) >= len(self.template.strips) > 1
        )

    def _joins(
        self, sheet: Sheet, phrases: list[Phrase], band: list[list[Phrase]], look: Style, step: int
    ) -> bool:
        """Whether a line next to a band of headings is a further line of it."""
        if any(not self._taken.isdisjoint(p.words) or ": " in p.text for p in phrases):
            return False
        if any(v.touches(sheet, p) for v in self._sample.marked() for p in phrases):
            return False
        if any(
            len(p.words) > _LONGEST or abs(p.style.size - look.size) > 0.25 * look.size
            for p in phrases
        ):
            return False
        ground = sheet.ground(band[0][0])
        if ground != "#ffffff" and all(sheet.ground(p) != ground for p in phrases):
            return False
        if ground != "#ffffff" and all(p.style == look for p in phrases):
            return True
        if phrases[0].style.bold != look.bold or sum(
            _is_wording(p.text) for p in phrases
        ) * 2 < len(phrases) + (look in self._styles):
            return False
        near = band[-1 if step > 0 else 0]
        upper, lower = (near[0], phrases[0]) if step > 0 else (phrases[0], near[0])
        ruled = sheet.rulings(upper.baseline, lower.y0 + 1, around(p for ps in band for p in ps))
        if (
            not ruled
            and look not in self._styles
            and phrases[0].style == look
            and _is_boxed(sheet, upper, lower)
        ):
            return True
        if ruled and step < 0 and len(phrases) >= len(near):
            return False
        if len(phrases) > 1 or (
            step < 0
            and len({fold(p.text) for p in near}) < len(near)
            and phrases[0].x0 > near[0].x1
        ):
            return not (ruled and step > 0 and look in self._styles)
        # A lone text under or over the headings is a title, unless it is a heading's second line.
        partners = [p for p in near if p.x0 < phrases[0].x1 and p.x1 > phrases[0].x0]
        tight = lower.baseline - upper.baseline < 1.35 * look.size
        return (
            not ruled
            and tight
            and len(partners) < 2
            and phrases[0].style == look
            and (look not in self._styles or phrases[0].x0 > near[0].x1)
        )

    def _narrow(self, band: Band) -> None:
        """Where the headings repeat along the line, keep the first example's lane."""
        strips = self.template.strips
        line = max(band.lines, key=len)
        texts = [fold(phrase.text) for phrase in line]
        above = [fold(p.text) for phrases in band.lines if phrases is not line for p in phrases]
        # Groups that are named differently are not lanes of one list.
        if len(set(above)) == len(above) > 1 and len(self._sample.levels) == 1:
            return
        for period in range(1, len(line) // 2 + 1):
            if texts[period:] == texts[:-period]:
                pitch = line[period].x0 - line[0].x0
                if pitch > strips[-1].x1 - strips[0].x0:
                    start = line[0].x0 - (pitch - (line[period - 1].x1 - line[0].x0)) / 2
                    start += pitch * (((strips[0].x0 + strips[-1].x1) / 2 - start) // pitch)
                    self._window = start, start + pitch
                    band.lines = [
                        [p for p in ps if start < (p.x0 + p.x1) / 2 < start + pitch]
                        for ps in band.lines
                    ]
                return

    def _add_unmarked(self) -> None:
        """Add the columns that the look-alikes fill beside those of the template."""
        template = self.template
        x0, x1 = self._window
        own = [
            m
            for m in self._matches
            if m.spot.sheet is template.sheet
            and abs(m.frame.slots[0].x0 - template.strips[0].x0) < template.em
        ]
        spare: list[list[Phrase]] = []
        for match in run_around(own, template.key.baseline):
            for phrase in template.sheet.row(match.spot.phrase):
                inside = x0 < (phrase.x0 + phrase.x1) / 2 < x1
                if (
                    inside
                    and not (phrase.turn or is_sign(phrase.text))
                    and all(strip.shares(phrase) <= 0 for strip in template.strips)
                ):
                    group = next(
                        (g for g in spare if g[0].x0 < phrase.x1 and g[0].x1 > phrase.x0), None
                    )
                    if group is None:
                        spare.append([phrase])
                    else:
                        group.append(phrase)
        for group in spare:
            box = around(group)
            lefts, rights = ({round(edge_of(p, side)) for p in group} for side in ("left", "right"))
            right = len(rights) < len(lefts) or (
                len(rights) == len(lefts) and broad_kind(group[0].text) == "number"
            )
            if all(strip.shares(box) <= 0 for strip in template.strips):
                template.add(Strip(box.x0, box.x1, "right" if right else "left"))

    def _assign(self, band: Band) -> list[Phrase]:
        """Give the band's words to the strips under them. Return the headings of groups."""
        template, groups = self.template, []
        main = max(band.lines, key=len)
        repeats = len({fold(phrase.text) for phrase in main}) < len(main)
        for line in sorted(band.lines, key=lambda line: line is not main):
            for phrase in line:
                under = [s for s in template.strips if self._heads(phrase, s, line)]
                rise = (main[0].baseline - phrase.baseline) / template.em
                if rise > 0.5 and (
                    (len(under) > 1 and not phrase.style.mono)
                    or (
                        repeats
                        and 2 * len(line) <= len(main)
                        and not self._is_wrapped(phrase, main)
                    )
                ):
                    groups.append(phrase)
                elif len(under) > 1 and len(phrase.words) > 1 and not phrase.turn:
                    for word in phrase.words:
                        max(under, key=lambda strip: strip.shares(word)).heading.append(word)
                elif under:
                    max(under, key=lambda strip: strip.shares(phrase)).heading.extend(phrase.words)
                elif strip := self._home(phrase, line, line is main):
                    strip.heading.extend(phrase.words)
                else:
                    groups.append(phrase)
        return groups

    def _is_wrapped(self, upper: Phrase, main: list[Phrase]) -> bool:
        """Whether a text is a column's own heading, or the first line of a unique one."""
        under = [p for p in main if p.x0 < upper.x1 and p.x1 > upper.x0]
        return not under or (
            len(under) == 1 and sum(fold(p.text) == fold(under[0].text) for p in main) == 1
        )

    def _heads(self, phrase: Phrase, strip: Strip, line: list[Phrase]) -> bool:
        """Whether a phrase stands over a strip, and no other of its line does so better."""
        if strip.shares(phrase) <= 0:
            return False
        rivals = [
            p
            for p in line
            if strip.shares(p) > 0
            and not any(
                s is not strip and s.shares(p) > strip.shares(p) for s in self.template.strips
            )
        ]
        best = max(rivals or [phrase], key=strip.shares)
        enough = strip.shares(phrase) > 0.3 * min(
            strip.x1 - strip.x0, phrase.words[0].x1 - phrase.x0
        )
        return enough and (best is phrase or (phrase in rivals and abs(phrase.x0 - best.x0) < 0))

    def _home(self, phrase: Phrase, line: list[Phrase], main: bool) -> Strip | None:
        """Return the strip for a heading that stands over none: a near one, or a new one."""
        template = self.template
        for strip in template.strips:
            box = around(strip.heading) if strip.heading else None
            if box and not main and box.x0 < phrase.x1 and box.x1 > phrase.x0:
                return strip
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
        template = self.template
        y = template.key.baseline
        xs = [r.x0 for r in template.sheet.page.verticals if r.y0 <= y <= r.y1]
        strips, slack = template.strips, template.em / 2
        return len(strips) > 1 and all(
            any(left.x1 - slack <= x <= right.x0 + slack for x in xs)
            for left, right in itertools.pairwise(strips)
        )


def _is_boxed(sheet: Sheet, upper: Phrase, lower: Phrase) -> bool:
    """Whether two lines stand in one ruled or tinted band."""
    reach = _BAND * upper.style.size
    if sheet.ground(upper) == sheet.ground(lower) != "#ffffff":
        return True
    return bool(
        sheet.rulings(upper.y0 - reach, upper.y0 + 1, upper)
        and sheet.rulings(lower.baseline, lower.y1 + reach, lower)
    )


def _without_dates(words: list[Word]) -> list[Word]:
    """Return the words of a heading that follow its last date, or else those before its first."""
    dated = [
        i
        for i, word in enumerate(sorted(words, key=lambda w: (round(w.y1), w.x0)))
        if _DATED.fullmatch(word.text)
    ]
    if not dated:
        return words
    words = sorted(words, key=lambda w: (round(w.y1), w.x0))
    return words[dated[-1] + 1 :] or words[: dated[0]]


def _is_wording(text: str) -> bool:
    """Whether a heading is words. A year or a date there is data, and changes."""
    return bool(text) and "\ufffd" not in text and broad_kind(text.rstrip(",")) in ("text", "code")


def _text(words: list[Word]) -> str:
    if words[0].turn:
        return " ".join(word.text for word in words)
    lines: dict[int, list[Word]] = {}
    for word in sorted(words, key=lambda w: w.x0):
        lines.setdefault(
            round(word.y1 / word.style.size * 1.5) if not word.raised else -1, []
        ).append(word)
    return " ".join(text_of(line) for _, line in sorted(lines.items()))
