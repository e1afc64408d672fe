"""Corrects a trial as a user would: looks at what it finds, and marks a row that came out wrong.

The list as it was read off the pages stands in for the user's eye. It is a guess itself, so a
correction is kept only if it brings the wrapper nearer to the list as a whole.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.texts import squeezed
from lixtopdf.induce.propose.aims import overlap
from lixtopdf.induce.propose.listing import Cell, Listing, is_total, shape_of
from lixtopdf.induce.suggest.trial import Part, Trial
from lixtopdf.wrapper.examples import Example

CORRECTIONS = 4
"""Corrections that are tried. Each costs one more learning."""
FAILURES = 2
"""After so many corrections that did not help, the list is taken to be at fault."""
HOPELESS = 0.3
"""Below this agreement the list was misread, and more of its rows would not help."""
OTHER_LIST = 0.2
"""The share of a list's length from which unlike rows are another list. Fewer are odd records."""
GOOD_ENOUGH = 0.99
"""The agreement at which the rest is as likely to be the list's fault as the wrapper's."""


class Key(NamedTuple):
    """What a wrapper should find in some pages of one document."""

    document: str
    pages: Sequence[int]
    listing: Listing


class Fault(NamedTuple):
    kind: object
    """Faults of one kind are likely to be mended by one correction."""
    correction: Example


@dataclass(frozen=True, slots=True)
class Grade:
    agreement: float
    """The F1 of the wrapper's records against the keys' rows."""
    faults: list[Fault]

    def corrections(self) -> dict[object, list[Example]]:
        """Return what to mark against each kind of fault, the commonest first."""
        kinds: defaultdict[object, list[Example]] = defaultdict(list)
        for kind, correction in self.faults:
            kinds[kind].append(correction)
        ordered = sorted(kinds.items(), key=lambda found: -len(found[1]))
        # One rejection says no more than that its own text is unwanted.
        return {kind: own[: 1 + own[0].reject] for kind, own in ordered}


def corrected(trial: Trial, keys: Sequence[Key]) -> Trial:
    """Correct the commonest kinds of fault, and keep the corrections that help."""
    part = trial.parts[-1]
    grade = graded(trial, part, keys)
    tried: set[object] = set()
    for _ in range(CORRECTIONS):
        corrections = grade.corrections()
        kind = next((kind for kind in corrections if kind not in tried), None)
        if kind is None or len(tried) == FAILURES or not HOPELESS <= grade.agreement < GOOD_ENOUGH:
            break
        other = trial.taught(corrections[kind])
        if other and (anew := graded(other, part, keys)).agreement > grade.agreement:
            trial, grade = other, anew
        else:
            tried.add(kind)
    return trial


def graded(trial: Trial, part: Part, keys: Sequence[Key]) -> Grade:
    right = total = 0
    faults: list[Fault] = []
    for key in keys:
        rows, drafts = key.listing.records(), trial.drafts(part, key.document, key.pages)
        own = {c: name for c, name in part.fields.items() if c in key.listing.wordings}
        found = Counter(_content(draft, own.values()) for draft in drafts)
        for row in rows:
            content = tuple(squeezed(row[c].text) if c in row else "" for c in own)
            if found[content]:
                found[content] -= 1
                right += 1
            else:
                example = replace(part.example(row, key.document), partial=own != part.fields)
                faults.append(Fault(_kind_of(row), example))
        total += len(rows) + len(drafts)
        faults += _rejections(part, key, (d for d in drafts if found[_content(d, own.values())]))
    return Grade(2 * right / max(total, 1), faults)


def _content(draft: Draft, fields: Iterable[str]) -> tuple[str, ...]:
    values = map(draft.values.get, fields)
    return tuple(squeezed(value.text) if value else "" for value in values)


def _kind_of(row: dict[int, Cell]) -> object:
    return shape_of(row), frozenset(column for column, cell in row.items() if cell.is_wrapped)


def _is_among(draft: Draft, rows: Sequence[dict[int, Cell]]) -> bool:
    own = [mark for value in draft.values.values() for mark in value.marks]
    cells = (cell for row in rows for cell in row.values() if cell.page.number == draft.page)
    return any(overlap(own, cell.marks) for cell in cells)


def _rejections(part: Part, key: Key, extra: Iterable[Draft]) -> Iterator[Fault]:
    """Yield what is plainly no record: a total, or one of many rows that start otherwise."""
    rows = key.listing.records()
    apart = [draft for draft in extra if not _is_among(draft, rows)]
    totals = [draft for draft in apart if is_total(v.text for v in draft.values.values())]
    first = part.fields.get(min(key.listing.usual(), default=-1))
    headless = [draft for draft in apart if first and draft.values and first not in draft.values]
    is_other_list = len(headless) >= max(2, OTHER_LIST * len(rows))
    for kind, drafts in (("total", totals), ("other list", headless if is_other_list else [])):
        for draft in drafts:
            fields = {name: value.marks for name, value in draft.values.items()}
            yield Fault(kind, Example(part.name, fields, key.document, reject=True))
