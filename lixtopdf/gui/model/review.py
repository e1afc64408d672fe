"""Leads the user through what deserves a look: problems, doubtful matches and search hits."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from lixtopdf.gui.jobs import remote
from lixtopdf.gui.jobs.findings import Doubt
from lixtopdf.gui.jobs.messages import Drawing, Reasons
from lixtopdf.gui.model.library import Entry
from lixtopdf.gui.model.records import ProblemsTable
from lixtopdf.gui.model.session import Note, Session
from lixtopdf.gui.model.workers import Job
from lixtopdf.induce.propose.aims import overlap
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark

SEARCH_STRIDE = 10
"""Pages searched by one job, so that pages are still drawn while a long file is searched."""


class Review(QObject):
    changed = Signal()
    problem_shown = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.problems = ProblemsTable(session)
        self.focus: Mark | None = None
        """The problem or the search hit that the user was led to."""
        self.reasons: Reasons | None = None
        """Why the selected value was taken."""
        self.hits: list[Mark] = []
        self.hit = -1
        self.searching = False
        self._hits_on: dict[int, list[Box]] = {}
        self._query = ""
        self._search = object()
        self._problem = -1
        self._seen: set[tuple[Entry, Doubt]] = set()
        self._explained: object = None
        session.selected.connect(self._explain)
        session.drafted.connect(self._start_over)
        session.library.switched.connect(lambda: self.search(self._query, jump=False))

    def step_problem(self, step: int) -> None:
        if count := len(self.problems.problems):
            start = self._problem if self._problem >= 0 or step > 0 else 0
            self.show_problem((start + step) % count)

    def show_problem(self, index: int) -> None:
        entry, problem = self.problems.problems[index]
        self._session.go_to(entry, problem.page, problem.box)
        self._session.select_node(None)
        self._problem = index
        self.focus = Mark(problem.page, problem.box) if problem.page and problem.box else None
        place = f"Problem {index + 1} of {len(self.problems.problems)}"
        note = Note(f"{place}: {problem.message}", trouble=True)
        if entry.findings:
            step = "Click a value that was missed there, or a wrong match. If all is well, go on."
            note = note._replace(next_step=step, actions=("next_problem",))
        self._session.post(note)
        self.problem_shown.emit(index)
        self.changed.emit()

    def step_doubt(self) -> None:
        """Select the least certain record that has been neither marked nor shown."""
        session = self._session
        doubts = [
            (entry, doubt)
            for entry in session.library.entries
            for doubt in (entry.findings.doubts if entry.findings else ())
        ]
        doubts.sort(key=lambda found: found[1].certainty)
        unmarked = (found for found in doubts if not self._is_marked(*found))
        if found := next((found for found in unmarked if found not in self._seen), None):
            self._seen.add(found)
            entry, doubt = found
            session.go_to(entry, None)
            session.select(doubt.field, doubt.mark, reveal=True)
            session.tell(f"This record bears out {doubt.certainty:.0%} of the wrapper's evidence.")
        else:
            self._seen.clear()
            session.select_node(None)
            session.tell("No other match is in doubt.")

    def search(self, query: str, *, jump: bool = True) -> None:
        """Find text in the current document."""
        session, entry = self._session, self._session.library.current
        self._query, self._search = query, (search := object())
        self.hits, self._hits_on, self.hit, self.focus = [], {}, -1, None
        self.searching = bool(entry and query.strip())

        def ask(first: int) -> None:
            assert entry
            work = partial(remote.pages.search, entry.source, query, first, SEARCH_STRIDE)
            session.reader.ask(Job(work, found, failed, lambda: self._search is search))

        def found(outcome: tuple[list[Mark], int | None]) -> None:
            assert entry
            marks, following = outcome
            self.hits += marks
            for mark in marks:
                self._hits_on.setdefault(mark.page, []).append(mark.box)
            self.searching = following is not None
            ahead = (i for i, mark in enumerate(self.hits) if mark.page >= entry.page)
            if jump and self.hit < 0 and self.hits:
                index = next(ahead, None if self.searching else 0)
                if index is not None:
                    self.step_hit(index + 1)
            if following is not None:
                ask(following)
            self.changed.emit()

        def failed(error: object) -> None:
            self.searching = False
            session.complain(error)
            self.changed.emit()

        if self.searching:
            ask(1)
        self.changed.emit()

    def step_hit(self, step: int) -> None:
        if self.hits:
            self.hit = (self.hit + step) % len(self.hits)
            self.focus = self.hits[self.hit]
            self._session.revealed.emit(self.focus.page, self.focus.box)
            self.changed.emit()

    def found_on(self, page: int) -> list[Box]:
        return self._hits_on.get(page, [])

    def reasons_on(self, page: int) -> Drawing:
        return self.reasons.drawing if self.reasons and self.reasons.page == page else Drawing()

    def _is_marked(self, entry: Entry, doubt: Doubt) -> bool:
        return any(
            example.document == entry.name
            and overlap(example.fields.get(doubt.field, ()), [doubt.mark])
            for example in self._session.draft.examples.examples
        )

    def _start_over(self) -> None:
        self.focus, self._problem = None, -1

    def _explain(self) -> None:
        session = self._session
        spot, entry, wrapper = session.spot, session.library.current, session.library.wrapper
        if not (spot and spot.match and entry and wrapper) or session.draft.pending:
            self._explained = None
            self._show_reasons(None)
            return
        subject = (entry, id(wrapper), spot.field, spot.marks)
        if subject != self._explained:
            self._explained = subject
            self._show_reasons(None)
            mark = spot.match.marks[spot.field][0]
            work = partial(remote.teaching.reasons, entry.source, wrapper, spot.field, mark)
            job = Job(work, self._show_reasons, lambda _: None, lambda: self._explained == subject)
            session.teacher.ask(job)

    def _show_reasons(self, reasons: Reasons | None) -> None:
        if reasons is not self.reasons:
            self.reasons = reasons
            self.changed.emit()
