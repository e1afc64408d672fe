"""Words the line that always says what has happened and what to do next."""

from collections import Counter
from typing import NamedTuple

from lixtopdf.gui.jobs.findings import Change
from lixtopdf.gui.model.library import Entry, State
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.spots import Spot
from lixtopdf.gui.model.wording import counted
from lixtopdf.induce.propose.aims import UNNAMED


class Advice(NamedTuple):
    news: str
    next_step: str
    actions: tuple[str, ...] = ()
    """The names of the actions to offer as buttons."""
    trouble: bool = False


def advise(session: Session, *, suggesting: bool = False) -> Advice:
    if suggesting:
        return Advice("Looking for the records in this document…", "This takes a few seconds.")
    advice, note = _advice(session), session.note
    if note.next_step:
        return Advice(note.text, note.next_step, note.actions, note.trouble)
    return advice._replace(news=note.text, trouble=note.trouble) if note.text else advice


def _advice(session: Session) -> Advice:
    library, draft, spot = session.library, session.draft, session.spot
    if library.current is None and library.opening:
        return Advice("Opening…", "")
    if (entry := library.current) is None:
        return Advice("No document is open.", "Drop PDFs or a folder here.", ("open",))
    if library.state(entry) is State.LOCKED:
        return Advice(f"{entry.name}: {entry.error}", "Enter its password.", ("unlock",), True)
    if entry.error:
        step = "The other documents are not affected. Choose one of them, or close this one."
        return Advice(f"{entry.name}: {entry.error}", step, ("close_documents",), True)
    if session.pointing:
        step = "Choose text that every document prints, such as a label or a heading."
        return Advice("Click the text that this field is found by.", step, ("deselect",))
    if aim := session.aim:
        what = f"a value of “{aim.field}”" if aim.field else "the value of the new field"
        return Advice(f"Click {what}.", "Or drag around it.", ("deselect",))
    if draft.error:
        step = "The table still shows what was found before. Undo, or mend the marks."
        return Advice(draft.error, step, (*_mending(session), "undo"), True)
    if (unsettled := draft.unsettled) and (spot is None or spot.field in unsettled):
        return _about_guess(session, spot.field if spot else unsettled[0])
    if not draft.fields:
        step = "Or drag around part of a text. Every value like it is then found for you."
        return Advice("Click a value that you want in your spreadsheet.", step, ("suggest",))
    if spot:
        return _about_value(session, entry, spot)
    if draft.missing:
        step = "The wrapper still runs. Find the file to see its marks and to teach it further."
        return Advice(f"The sample {min(draft.missing)} was not found.", step, ("locate",))
    return _about_the_work(session, entry)


def _mending(session: Session) -> tuple[str, ...]:
    """Return the actions that change the selected mark."""
    spot = session.spot
    if not (spot and spot.marked) or spot.record.reject:
        return ()
    return ("keep_only",) * (len(session.draft.marking(spot.field)) > 1) + ("reassign", "unmark")


def _about_guess(session: Session, field: str) -> Advice:
    actions = _mending(session)
    if len(session.draft.marking(field)) == 1:
        news = f"No rule gives “{field}” just as it is marked, so its values are guesses."
        step = "Drag its edge, or mark another value instead."
    else:
        news = f"The marks of “{field}” disagree, so its values are guesses."
        step = "Keep only this mark, or mend it." if actions else "Click the mark that is right."
    return Advice(news, step, actions or ("undo",), True)


def _about_value(session: Session, entry: Entry, spot: Spot) -> Advice:
    if spot.record.reject:
        return Advice("You rejected this record.", _found(session, entry), ("unmark",))
    if not spot.marked:
        step = "Is it right? Drag an edge to take more or less."
        verdicts = ("confirm", "reject_value", "reject_record", "reassign")
        return Advice(f"{spot.field}: {spot.text}", step, verdicts)
    step = "Click the next value that you want, or one that was missed. Then export."
    if spot.field.rstrip("_0123456789") == UNNAMED:
        step = "It has no label to be named after. Rename it, or click the next value."
    return Advice(_found(session, entry, spot.field), step, ("rename", "reassign", "unmark"))


def _about_the_work(session: Session, entry: Entry) -> Advice:
    library, news = session.library, _found(session, entry)
    states = Counter(map(library.state, library.entries))
    if library.state(entry) is State.NO_MATCH:
        step = "If it is one of the same kind, click its values to teach the wrapper."
        return Advice(f"The wrapper does not fit {entry.name}.", step, ("close_documents",))
    if troubled := states[State.CHECK] + states[State.NO_MATCH] + states[State.ERROR]:
        step = f"Look at the problems in {counted(troubled, 'document')}, or mark more values."
        return Advice(news, step, ("next_problem", "export"))
    if states[State.LOCKED]:
        return Advice(news, "Choose each locked document to enter its password.", ("export",))
    if states[State.WAITING] or session.draft.pending:
        return Advice(news, "Click more values, or a match that is wrong.", ("export",))
    doubts = any(e.findings and e.findings.doubts for e in library.entries)
    step = "Click more values or a wrong match. When the table below is right, export it."
    return Advice(news, step, ("next_doubt", "export") if doubts else ("export",))


def _found(session: Session, entry: Entry, field: str | None = None) -> str:
    findings = entry.findings
    if session.draft.pending or not findings or session.library.state(entry) is State.WAITING:
        return "Finding the matches…"
    if field is None:
        found = f"{counted(findings.row_count, 'row')} in this document."
    elif (count := findings.counts.get(field, 0)) == 1:
        found = f"“{field}” is found once in this document."
    else:
        found = f"“{field}” is found {count:,} times in this document."
    return found + _changed(entry.change)


def _changed(change: Change | None) -> str:
    if change is None:
        return ""
    counts = ((change.gained, "gained"), (change.lost, "dropped"), (change.altered, "changed"))
    parts = [(count, verb) for count, verb in counts if count]
    if not parts:
        return ""
    (count, verb), *others = parts
    words = [f"{counted(count, 'record')} {verb}", *(f"{n:,} {what}" for n, what in others)]
    return f" {', '.join(words)}."
