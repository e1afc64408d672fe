"""Teaching by example: marks, confirmations and rejections."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from lixtopdf.errors import LixtoError
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.model import draft as drafts
from lixtopdf.gui.model.draft import Draft
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.shaping import Shaping
from lixtopdf.gui.model.spots import Spot, as_example
from lixtopdf.gui.model.workers import Job
from lixtopdf.induce.propose.aims import Aim, Placed, overlap, same_record
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Example, Examples, Mark

WITNESSES = 4
"""Documents that a suggestion is checked against, of which the one in view may be one."""


class Marking:
    def __init__(self, session: Session, shaping: Shaping) -> None:
        self._session, self._shaping = session, shaping
        self.suggesting = False

    def click(self, page: int, x: float, y: float, *, extend: bool) -> None:
        """Mark what is at a point of a page whose targets have not arrived yet."""
        session, entry = self._session, self._session.library.current
        assert entry
        work = partial(remote.clicks.target_at, entry.source, page, x, y)
        then = partial(self.mark, extend=extend)
        session.reader.ask(
            Job(work, then, session.complain, lambda: entry is session.library.current)
        )

    def find_text(self, where: Mark, then: Callable[[Box | None], object], key: Hashable) -> None:
        """Find the box of the characters that a drag holds. Each key has one search at a time."""
        if entry := self._session.library.current:
            work = partial(remote.clicks.text_within, entry.source, where)
            self._session.reader.ask(Job(work, then, lambda _: then(None), key=key), first=True)

    def mark(
        self,
        marks: Sequence[Mark],
        aim: Aim | None = None,
        *,
        extend: bool = False,
        dragged: bool = False,
    ) -> None:
        """Take text as a value: of a new field, of a missed record, or in place of a wrong one."""
        session, spot = self._session, self._session.spot
        if session.pointing:
            self._shaping.add_landmark(marks[0])
            return
        aim = aim or session.aim
        if extend and spot and not spot.record.reject:
            aim = Aim(spot.field, self._seed(spot), extend=True)
        elif aim is None and dragged:
            spots = session.spots(marks[0].page)
            under = [s for s in spots if not s.record.reject and overlap(s.marks, marks)]
            if len(under) == 1:
                aim = Aim(under[0].field, self._seed(under[0]))
        self._place(remote.clicks.place_marks, marks[0].page, tuple(marks), aim or Aim())

    def resize(self, spot: Spot, old: Mark, new: Mark) -> None:
        marks = tuple(new if mark == old else mark for mark in spot.marks)
        self._place(remote.clicks.place_marks, new.page, marks, Aim(spot.field, self._seed(spot)))

    def take_group(self, where: Mark) -> None:
        self._place(remote.clicks.place_group, where.page, where)

    def reassign(self, spot: Spot, aim: Aim) -> None:
        """Make a value one of another field, or of a new one."""
        self._place(remote.clicks.place_marks, spot.marks[0].page, spot.marks, aim, without=spot)

    def confirm(self, spot: Spot) -> None:
        record = self._whole(spot)
        self._change("Confirm a record", lambda examples: drafts.with_record(examples, record))

    def reject_record(self, spot: Spot) -> None:
        record = replace(self._whole(spot), reject=True, partial=False)
        self._change("Reject a record", lambda examples: drafts.with_record(examples, record))

    def reject_value(self, spot: Spot) -> None:
        """Say that the record is right, but has nothing in this field."""
        whole = self._whole(spot)
        rest = {name: marks for name, marks in whole.fields.items() if name != spot.field}
        if not rest:
            self.reject_record(spot)
            return
        record = replace(whole, fields=rest, partial=False)
        self._change("Reject a value", lambda examples: drafts.with_record(examples, record))

    def unmark(self, spot: Spot) -> None:
        examples = drafts.without_mark(self._session.draft.examples, spot.record, spot.field)
        if any(spot.field in level.fields for level in examples.levels):
            self._session.teach("Remove a mark", examples)
        else:
            self._shaping.delete([spot.field])

    def keep_only(self, spot: Spot) -> None:
        """Remove the field's other marks, which contradict this one."""
        examples = drafts.with_only_mark(self._session.draft.examples, spot.record, spot.field)
        self._session.teach(f"Remove the other marks of {spot.field}", examples)

    def suggest(self) -> None:
        """Replace the work in hand by a suggestion for the current document."""
        session, entry = self._session, self._session.library.current
        assert entry
        before = session.draft

        def finish(outcome: Examples | LixtoError) -> None:
            self.suggesting = False
            if isinstance(outcome, LixtoError):
                is_in_view = entry is session.library.current
                if is_in_view and session.learning.suspect(outcome, sources.keys() - {entry.name}):
                    self.suggest()
                else:
                    session.complain(outcome)
            elif session.draft.examples is before.examples:
                session.push("Suggest a wrapper", Draft(outcome, pending=True))
                rows = (e for e in outcome.examples if e.pattern == outcome.levels[-1].name)
                marks = (m for row in rows for m in row.fields.values())
                if entry is session.library.current and (first := next(marks, None)):
                    session.revealed.emit(first[0].page, first[0].box)
            else:
                session.changed.emit()

        sources = {entry.name: entry.source} | session.learning.sources(Examples(), WITNESSES)
        work = partial(remote.teaching.suggest_examples, sources)
        self.suggesting = True
        session.teacher.ask(Job(work, finish, finish))
        session.select_node(None)

    def _place(
        self,
        function: Callable[..., Placed],
        page: int,
        *arguments: object,
        without: Spot | None = None,
    ) -> None:
        session, entry = self._session, self._session.library.current
        assert entry
        matches = session.matches(page)

        def ask() -> None:
            if (examples := session.full_examples()) is None:
                return
            if without and without.marked:
                examples = drafts.without_mark(examples, without.record, without.field)
            sources = session.learning.sources(examples) | {entry.name: entry.source}
            work = partial(function, examples, sources, entry.name, matches, *arguments)
            session.reader.ask(Job(work, partial(placed, session.draft), session.complain))

        def placed(before: Draft, outcome: Placed) -> None:
            if session.draft.examples is not before.examples:
                ask()  # an earlier click landed meanwhile
                return
            names = outcome.fields
            text = f"Mark {names[0]}" if len(names) == 1 else f"Mark {len(names)} fields"
            session.teach(text, outcome.examples)
            if len(names) > 1:
                session.select_node(None)
            elif entry is session.library.current:
                session.select(names[0], outcome.mark)

        ask()

    def _change(self, text: str, change: Callable[[Examples], Examples]) -> None:
        session, entry = self._session, self._session.library.current
        assert entry and entry.outline
        if (examples := session.full_examples()) is None:
            return
        try:
            examples = change(examples)
        except LixtoError as error:
            session.complain(error)
            return
        hashes = {**examples.hashes, entry.name: entry.outline.sha256}
        session.teach(text, replace(examples, hashes=hashes))

    def _whole(self, spot: Spot) -> Example:
        """Return the value's record with all that is matched in it, and all that is marked."""
        draft, entry = self._session.draft, self._session.library.current
        record = as_example(draft, entry, spot.match) if entry and spot.match else spot.record
        examples = draft.examples.examples
        marked = (e for e in examples if not e.reject and same_record(e, record))
        own = {name: marks for example in marked for name, marks in example.fields.items()}
        return replace(record, fields={**record.fields, **own})

    def _seed(self, spot: Spot) -> Example:
        return spot.record if spot.marked else self._whole(spot)
