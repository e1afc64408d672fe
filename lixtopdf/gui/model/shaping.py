"""Changes to the wrapper that need no example: names, order, conversions, conditions and XML.

The wrapper's own modules are imported when first used, since the first page does not need them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING

from lixtopdf.errors import LixtoError
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.model import draft as drafts
from lixtopdf.gui.model.draft import Draft
from lixtopdf.gui.model.session import Node, Session
from lixtopdf.gui.model.workers import Job
from lixtopdf.induce.propose.aims import Aim
from lixtopdf.wrapper.examples import Examples, Level, Mark

if TYPE_CHECKING:
    from lixtopdf.concepts.convert import Conversion
    from lixtopdf.wrapper.edit import Entry
    from lixtopdf.wrapper.model import Wrapper


class Shaping:
    def __init__(self, session: Session) -> None:
        self._session = session

    def rename(self, node: Node, name: str) -> None:
        from lixtopdf.wrapper import edit
        from lixtopdf.wrapper.validity import name_faults

        session, old, name = self._session, node.field or node.pattern, " ".join(name.split())
        if name == old:
            return
        renaming = drafts.renamed_field if node.field else drafts.renamed_pattern
        examples = renaming(session.draft.examples, old, name)
        fields = [field for level in examples.levels for field in level.fields]
        for _, fault in name_faults([level.name for level in examples.levels], fields):
            session.complain(f"{fault}.")
            return
        spot = session.spot
        if node.field:
            session.colours[name] = session.colours[old]
        self._edit(
            f"Rename {old}", lambda w: edit.renamed(w, old, name, bool(node.field)), examples
        )
        if spot:
            session.select(name, spot.marks[0])
        else:
            session.select_node(Node(node.pattern, name) if node.field else Node(name))

    def shift(self, step: int) -> None:
        """Move the selected field up or down within its pattern."""
        if (node := self._session.node) and node.field:
            fields = self._session.draft.level_of(node.field).fields
            self.reorder(node.field, fields.index(node.field) + step)

    def reorder(self, field: str, place: int) -> None:
        from lixtopdf.wrapper import edit

        level = self._session.draft.level_of(field)
        order = [name for name in level.fields if name != field]
        order.insert(max(0, place), field)
        if tuple(order) != level.fields:
            examples = drafts.reordered(
                self._session.draft.examples, Level(level.name, tuple(order))
            )
            self._edit(f"Move {field}", lambda w: edit.reordered(w, level.name, order), examples)

    def move(self, node: Node, aim: Aim) -> None:
        """Put a field, or all the fields of a pattern, into another pattern."""
        session, before = self._session, self._session.draft.examples
        fields = self.fields_of(node)

        def moved(examples: Examples) -> None:
            session.teach(f"Move {', '.join(fields)}", examples)
            session.select_node(Node(session.draft.level_of(fields[0]).name, node.field))

        if examples := session.full_examples():
            sources = session.learning.sources(examples)
            work = partial(remote.clicks.move, examples, sources, fields, aim)
            job = Job(work, moved, session.complain, lambda: session.draft.examples is before)
            session.reader.ask(job)

    def fields_of(self, node: Node) -> Sequence[str]:
        """Return the node's field, or those of its pattern."""
        levels = self._session.draft.examples.levels
        whole = next(level.fields for level in levels if level.name == node.pattern)
        return [node.field] if node.field else whole

    def delete_selected(self) -> None:
        if node := self._session.node:
            self.delete(self.fields_of(node))

    def delete(self, fields: Sequence[str]) -> None:
        from lixtopdf.wrapper import edit

        session, text = self._session, f"Delete {', '.join(fields)}"
        examples = drafts.without_fields(session.draft.examples, fields)
        marked = {name for e in examples.examples if not e.reject for name in e.fields}
        if all(marked.issuperset(level.fields) for level in examples.levels):
            session.teach(text, examples)
        else:
            self._edit(text, lambda w: reduce(edit.without_field, fields, w), examples)

    def convert(self, field: str, conversion: Conversion | None) -> None:
        self._edit(f"Convert {field}", lambda w: w.with_conversion(field, conversion))

    def switch(self, entry: Entry, *, on: bool) -> None:
        from lixtopdf.wrapper import edit

        self._edit(
            f"Switch a condition {'on' if on else 'off'}", lambda w: edit.switched(w, entry, on)
        )

    def loosen(self, entry: Entry) -> None:
        from lixtopdf.wrapper import edit

        self._edit("Loosen a condition", lambda w: edit.loosened(w, entry))

    def add_landmark(self, landmark: Mark) -> None:
        """Make the selected value's place against some text a condition of its field."""
        session, draft = self._session, self._session.draft
        spot, entry = session.spot, session.library.current
        if not (spot and entry and draft.wrapper):
            session.complain("Select a value first, and then its landmark in the same document.")
            return

        def added(wrapper: Wrapper) -> None:
            session.push("Add a landmark", replace(draft, wrapper=wrapper))

        arguments = (entry.source, draft.wrapper, spot.field, spot.marks[0], landmark)
        work = partial(remote.teaching.with_landmark, *arguments)
        session.teacher.ask(Job(work, added, session.complain, lambda: session.draft is draft))

    def xml(self) -> str:
        from lixtopdf.wrapper.xmlfile import dumps

        wrapper = self._session.draft.wrapper
        return dumps(wrapper).decode() if wrapper else ""

    def replace_by(self, xml: str) -> None:
        from lixtopdf.wrapper.xmlfile import loads

        session, wrapper = self._session, loads(xml.encode())
        named = {example.document for example in wrapper.examples.examples}
        missing = session.draft.missing
        found = {name: name for name in named - missing.keys() if session.library.named(name)}
        examples = replace(drafts.rebound(wrapper.examples, found), levels=wrapper.levels)
        session.push("Edit the XML", Draft(examples, wrapper, missing=missing))

    def stored_texts(self) -> list[str]:
        from lixtopdf.wrapper import edit

        if (wrapper := self._session.draft.wrapper) is None:
            return []
        names = (wrapper.name, *(level.name for level in wrapper.levels), *wrapper.field_names)
        return list(dict.fromkeys(filter(None, (*edit.stored_texts(wrapper), *names))))

    def _edit(
        self, text: str, change: Callable[[Wrapper], Wrapper], examples: Examples | None = None
    ) -> None:
        draft = self._session.draft
        try:
            wrapper = draft.wrapper and change(draft.wrapper)
        except LixtoError as error:
            self._session.complain(error)
            return
        self._session.push(
            text, replace(draft, examples=examples or draft.examples, wrapper=wrapper)
        )
