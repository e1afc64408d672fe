"""The commands that ask the user something first: opening, saving, exporting and closing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from lixtopdf.export.formats import FORMATS
from lixtopdf.gui.model.files import Work, is_wrapper
from lixtopdf.gui.model.library import Entry, State
from lixtopdf.gui.model.workbench import Workbench
from lixtopdf.gui.views import dialogs
from lixtopdf.gui.views.xmltab import XmlTab

_PDFS = "PDF files (*.pdf *.PDF)"
_WRAPPERS = {"xml": "Wrappers"}
_FORMAT_NAMES = {"xlsx": "Excel workbook", "jsonl": "JSON Lines"}


class Desk:
    def __init__(self, window: QWidget, bench: Workbench, xml: XmlTab) -> None:
        self._window, self._bench, self._xml = window, bench, xml
        self._session, self._files = bench.session, bench.files
        self._asked: set[object] = set()
        self._session.library.changed.connect(self._offer_unlocking)
        self._session.library.switched.connect(self._offer_unlocking)

    def open(self, paths: Sequence[str]) -> None:
        if any(map(is_wrapper, paths)):
            self.after_saving(partial(self._files.open, paths))
        else:
            self._files.open(paths)

    def reopen(self, work: Work) -> None:
        def switch() -> None:
            self._start_afresh(close=True)
            self._files.open(work.paths)

        self.after_saving(switch)

    def choose_files(self) -> None:
        kinds = ["PDFs and wrappers (*.pdf *.PDF *.xml)", _PDFS, "All files (*)"]
        dialogs.choose(self._window, "Open", self._folder(), kinds, self.open)

    def choose_folder(self) -> None:
        mode = QFileDialog.FileMode.Directory
        dialogs.choose(self._window, "Open a folder of PDFs", self._folder(), [], self.open, mode)

    def choose_wrapper(self) -> None:
        mode, kinds = QFileDialog.FileMode.ExistingFile, ["Wrappers (*.xml)"]
        dialogs.choose(self._window, "Open a wrapper", self._folder(), kinds, self.open, mode)

    def locate_sample(self) -> None:
        def chosen(paths: list[str]) -> None:
            self._files.locate_sample(paths[0])

        title, mode = f"Find {min(self._session.draft.missing)}", QFileDialog.FileMode.ExistingFile
        dialogs.choose(self._window, title, self._folder(), [_PDFS], chosen, mode)

    def new_wrapper(self, *, close: bool = False) -> None:
        self.after_saving(partial(self._start_afresh, close=close))

    def save(self, then: Callable[[], object] = lambda: None, *, ask: bool = False) -> None:
        if not self._typing_applied():
            return
        if self._files.path and not ask:
            self._files.save(self._files.path, then)
        else:
            proposed = self._files.path or self._folder() / "wrapper.xml"
            save = partial(self._files.save, then=then)
            dialogs.choose_target(self._window, "Save the wrapper", proposed, _WRAPPERS, save)

    def share(self) -> None:
        def save() -> None:
            stem = self._files.path.stem if self._files.path else "wrapper"
            proposed, title = self._folder() / f"{stem}-shared.xml", "Save without examples"
            write = self._files.save_without_examples
            dialogs.choose_target(self._window, title, proposed, _WRAPPERS, write)

        self._files.when_learnt(
            lambda: dialogs.show_stored_texts(
                self._window, self._bench.shaping.stored_texts(), save
            )
        )

    def export(self) -> None:
        def export(path: Path) -> None:
            self._files.when_learnt(partial(self._bench.exporting.export, path, self._files.path))

        if self._typing_applied():
            kinds = {name: _FORMAT_NAMES.get(name, name.upper()) for name in FORMATS}
            last = self._bench.exporting.target
            proposed = last or self._folder() / "records.xlsx"
            proposed = proposed.with_suffix(proposed.suffix.lower())
            dialogs.choose_target(self._window, "Export the records", proposed, kinds, export)

    def open_export(self) -> None:
        target = self._bench.exporting.target
        if target and not QDesktopServices.openUrl(QUrl.fromLocalFile(target)):
            self._session.complain(f"No program could open {target}.")

    def copy_command(self) -> None:
        def copy(command: str) -> None:
            QApplication.clipboard().setText(command)
            locked = any(entry.source.password for entry in self._session.library.entries)
            secret = " Add --password for the locked files." if locked else ""
            self._session.tell(f"Copied the command that repeats this export.{secret}")

        def word() -> None:
            assert self._files.path
            self._bench.exporting.command(self._files.path, copy)

        if self._files.is_on_disk and not self._xml.edited:
            word()
        else:
            question = "The command runs the saved wrapper. Save it now?"
            dialogs.ask(self._window, question, {"Save": partial(self.save, word)})

    def unlock(self) -> None:
        library = self._session.library
        if entry := library.current:
            again = entry in self._asked and entry.source.password is not None
            self._asked |= {entry, entry.source}
            dialogs.ask_password(self._window, entry.name, again, partial(self._unlock, entry))

    def offer_recovery(self) -> None:
        recovery = self._bench.recovery
        if path := recovery.abandoned():
            question = "lixtopdf did not close properly last time. Bring back your unsaved work?"
            recover = partial(recovery.restore, path)
            dialogs.ask(
                self._window, question, {"Recover": recover, "Discard it": path.unlink}, "Not now"
            )

    def after_saving(self, then: Callable[[], object]) -> None:
        """Do something that drops the wrapper, once the user has had the chance to save it."""
        if self._files.unsaved or self._xml.edited:
            question = "The wrapper has changes that are not saved."
            dialogs.ask(
                self._window, question, {"Save": partial(self.save, then), "Don’t save": then}
            )
        else:
            then()

    def _start_afresh(self, *, close: bool) -> None:
        self._files.start_afresh()
        self._xml.revert()
        if close:
            self._session.library.remove(self._session.library.entries)

    def _typing_applied(self) -> bool:
        if self._xml.edited and not self._xml.apply():
            self._session.complain("The XML tab has an error. Mend it there, or revert the text.")
            return False
        return True

    def _unlock(self, entry: Entry, password: str) -> None:
        self._asked.discard(entry.source._replace(password=password))
        self._session.library.unlock(entry, password)

    def _offer_unlocking(self) -> None:
        library = self._session.library
        entry = library.current
        if entry and library.state(entry) is State.LOCKED and entry.source not in self._asked:
            self.unlock()

    def _folder(self) -> Path:
        """Return where dialogs start: with the wrapper, or else with the documents."""
        entry = self._session.library.current
        near = self._files.path or (Path(entry.source.path) if entry else None)
        return near.parent if near and not self._files.is_sample(near) else Path.home()
