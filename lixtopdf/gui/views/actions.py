"""The one table of actions, which feeds the menus, the toolbar, the buttons and the help."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import TYPE_CHECKING

from lixtopdf.gui.jobs.messages import Layer
from lixtopdf.gui.model.library import State
from lixtopdf.gui.model.spots import Spot
from lixtopdf.gui.views.scroller import ZOOM_STEP
from lixtopdf.induce.propose.aims import Aim

if TYPE_CHECKING:
    from lixtopdf.gui.views.window import Window


@dataclass(frozen=True)
class Action:
    name: str
    text: str
    run: Callable[[Window], object]
    needs: Callable[[Window], object] = lambda w: True
    _: KW_ONLY
    keys: str = ""
    """Shortcuts, with "; " between them."""
    icon: str = ""
    short: str = ""
    """Its text on a button."""
    checked: Callable[[Window], bool] | None = None
    only_in: tuple[str, ...] = ()
    """The panels in which its keys work, if not in all."""


@dataclass(frozen=True)
class Submenu:
    """A menu that `Menus.fill_NAME` fills each time that it opens."""

    name: str
    text: str
    needs: Callable[[Window], object] = lambda w: True
    short: str = ""


def _page(w: Window) -> object:
    return (entry := w.session.library.current) and entry.outline and not entry.error


def _fields(w: Window) -> object:
    return w.session.draft.fields


def _field(w: Window) -> object:
    return w.session.node and w.session.node.field


def _value(w: Window) -> object:
    return (spot := w.session.spot) and not spot.record.reject


def _matched(w: Window) -> object:
    return _value(w) and w.session.spot and w.session.spot.match


def _one_of_several(w: Window) -> object:
    return _value(w) and _spot(w).marked and len(w.session.draft.marking(_spot(w).field)) > 1


def _exportable(w: Window) -> object:
    return _fields(w) and w.session.library.entries and not w.bench.exporting.progress


def _locked(w: Window) -> object:
    return (entry := w.session.library.current) and w.session.library.state(entry) is State.LOCKED


def _spot(w: Window) -> Spot:
    assert w.session.spot
    return w.session.spot


def _remove_value(w: Window) -> None:
    marking, spot = w.bench.marking, _spot(w)
    (marking.unmark if spot.marked else marking.reject_record)(spot)


def _mark_field(w: Window) -> None:
    assert w.session.node
    w.session.arm(Aim(field=w.session.node.field))
    w.canvas.setFocus()


def _switch_layer(layer: Layer, w: Window) -> None:
    w.session.set_layer(layer, layer not in w.session.layers)


def _has_layer(layer: Layer, w: Window) -> bool:
    return layer in w.session.layers


OVERLAYS = [
    Action(
        f"layer_{layer.name.lower()}",
        layer.value,
        partial(_switch_layer, layer),
        keys=f"Alt+{number}",
        checked=partial(_has_layer, layer),
    )
    for number, layer in enumerate(Layer, 1)
]

# fmt: off
MENUS: dict[str, list[Action | Submenu | None]] = {
    "&File": [
        Action("open", "&Open PDFs…", lambda w: w.desk.choose_files(),
               keys="Ctrl+O", icon="open", short="Open"),
        Action("folder", "Open a &folder…", lambda w: w.desk.choose_folder(),
               keys="Ctrl+Shift+O", short="Open a folder…"),
        Action("open_wrapper", "Open a &wrapper…", lambda w: w.desk.choose_wrapper()),
        Submenu("recent", "Open &recent work"),
        Action("sample", "&Try the sample", lambda w: w.bench.files.open_sample()),
        None,
        Action("new", "&New wrapper", lambda w: w.desk.new_wrapper(), _fields, keys="Ctrl+N"),
        Action("save", "&Save the wrapper", lambda w: w.desk.save(), _fields,
               keys="Ctrl+S", icon="save", short="Save wrapper"),
        Action("save_as", "Save the wrapper &as…", lambda w: w.desk.save(ask=True), _fields,
               keys="Ctrl+Shift+S"),
        Action("share", "Check before s&haring…", lambda w: w.desk.share(), _fields),
        Action("locate", "Find the &missing sample…", lambda w: w.desk.locate_sample(),
               lambda w: w.session.draft.missing, short="Find the sample…"),
        None,
        Action("export", "&Export the records…", lambda w: w.desk.export(), _exportable,
               keys="Ctrl+E", icon="export", short="Export…"),
        Action("open_export", "Open the e&xported file", lambda w: w.desk.open_export(),
               lambda w: w.bench.exporting.target and not w.bench.exporting.progress,
               short="Open the file"),
        Action("command", "Copy &command", lambda w: w.desk.copy_command(), _exportable,
               keys="Ctrl+Shift+C"),
        None,
        Action("unlock", "Enter the &password…", lambda w: w.desk.unlock(), _locked,
               short="Enter password…"),
        Action("close_documents", "Close the &document",
               lambda w: w.session.library.remove(w.documents.chosen()),
               lambda w: w.session.library.current, keys="Ctrl+W", short="Close it"),
        Action("close_all", "C&lose everything", lambda w: w.desk.new_wrapper(close=True),
               lambda w: w.session.library.entries or _fields(w)),
        Action("quit", "&Quit", lambda w: w.close(), keys="Ctrl+Q"),
    ],
    "&Edit": [
        Action("undo", "&Undo", lambda w: w.session.history.undo(),
               lambda w: w.session.history.canUndo(), keys="Ctrl+Z", icon="undo", short="Undo"),
        Action("redo", "&Redo", lambda w: w.session.history.redo(),
               lambda w: w.session.history.canRedo(), keys="Ctrl+Shift+Z; Ctrl+Y", icon="redo",
               short="Redo"),
        None,
        Action("copy", "&Copy cells", lambda w: w.records.copy(), _fields,
               keys="Ctrl+C", only_in=("records", "canvas")),
        Action("deselect", "&Deselect", lambda w: w.deselect(), keys="Esc", short="Cancel"),
        None,
        Action("find", "&Find text…", lambda w: w.find_bar.summon(), _page,
               keys="Ctrl+F", icon="find"),
        Action("find_next", "Find &next", lambda w: w.bench.review.step_hit(1),
               lambda w: w.bench.review.hits, keys="F3"),
        Action("find_previous", "Find &previous", lambda w: w.bench.review.step_hit(-1),
               lambda w: w.bench.review.hits, keys="Shift+F3"),
    ],
    "&Mark": [
        Action("suggest", "&Suggest a wrapper", lambda w: w.bench.marking.suggest(),
               lambda w: _page(w) and not w.bench.marking.suggesting, keys="F5", icon="suggest"),
        Action("take_all", "&Take all fields of a table", lambda w: w.canvas.take_group(), _page,
               keys="Ctrl+T"),
        Action("mark_field", "&Mark another value of this field", _mark_field,
               lambda w: _page(w) and _field(w), keys="Ctrl+M"),
        Submenu("new_field", "Mark a &new field in", _page),
        None,
        Action("confirm", "This record is &right", lambda w: w.bench.marking.confirm(_spot(w)),
               _matched, keys="Ctrl+Return", short="Right"),
        Action("reject_value", "This &value should be empty",
               lambda w: w.bench.marking.reject_value(_spot(w)), _matched,
               keys="Shift+Del", short="Wrong value", only_in=("canvas", "records")),
        Action("reject_record", "This record is not &wanted", _remove_value,
               lambda w: _matched(w) and not _spot(w).marked,
               keys="Del; Backspace", short="Wrong record", only_in=("canvas", "records")),
        Action("unmark", "Remove this mar&k", _remove_value,
               lambda w: w.session.spot and w.session.spot.marked,
               keys="Del; Backspace", short="Unmark", only_in=("canvas", "records")),
        Action("keep_only", "Remove the field’s &other marks",
               lambda w: w.bench.marking.keep_only(_spot(w)), _one_of_several,
               short="Keep only this"),
        Submenu("reassign", "This value &belongs to", _value, short="Change field"),
    ],
    "F&ield": [
        Action("rename", "&Rename", lambda w: w.tree.rename(), lambda w: w.session.node, keys="F2"),
        Submenu("conversion", "&Convert to", _field),
        Action("up", "Move &up", lambda w: w.bench.shaping.shift(-1), _field, keys="Alt+Up"),
        Action("down", "Move &down", lambda w: w.bench.shaping.shift(1), _field, keys="Alt+Down"),
        Submenu("nesting", "&Move to", lambda w: w.session.node),
        Action("landmark", "Add a &landmark", lambda w: w.session.arm(None, pointing=True),
               lambda w: _matched(w) and not w.session.draft.pending, keys="Ctrl+L",
               short="Add landmark"),
        Action("delete", "D&elete", lambda w: w.bench.shaping.delete_selected(),
               lambda w: w.session.node, keys="Del; Backspace", only_in=("tree",)),
    ],
    "&Go": [
        Action("next_problem", "&Next problem", lambda w: w.bench.review.step_problem(1),
               lambda w: w.bench.review.problems.problems, keys="F8", icon="check"),
        Action("previous_problem", "&Previous problem", lambda w: w.bench.review.step_problem(-1),
               lambda w: w.bench.review.problems.problems, keys="Shift+F8"),
        Action("next_doubt", "&Least certain match", lambda w: w.bench.review.step_doubt(),
               _fields, keys="F7"),
        None,
        Action("next_document", "Next &document", lambda w: w.session.library.step(1),
               lambda w: w.session.library.entries, keys="Ctrl+PgDown"),
        Action("previous_document", "Previous d&ocument", lambda w: w.session.library.step(-1),
               lambda w: w.session.library.entries, keys="Ctrl+PgUp"),
        Action("page", "&Go to page", lambda w: w.status.ask_page(), _page, keys="Ctrl+G"),
        Action("next_panel", "Next p&anel", lambda w: w.focus_next_panel(), keys="F6"),
    ],
    "&View": [
        Action("zoom_in", "Zoom &in", lambda w: w.canvas.zoom_by(ZOOM_STEP), _page,
               keys="Ctrl++; Ctrl+=", icon="zoom-in"),
        Action("zoom_out", "Zoom &out", lambda w: w.canvas.zoom_by(1 / ZOOM_STEP), _page,
               keys="Ctrl+-", icon="zoom-out"),
        Action("fit_width", "Fit the &width", lambda w: w.canvas.fit("width"), _page,
               keys="Ctrl+0", icon="fit"),
        Action("fit_page", "Fit the &page", lambda w: w.canvas.fit("page"), _page,
               keys="Ctrl+9", icon="document"),
        None,
        *OVERLAYS,
        None,
        Submenu("panels", "P&anels"),
        Submenu("theme", "&Theme"),
    ],
    "&Help": [
        Action("help", "&Mouse and keys", lambda w: w.show_help(), keys="F1"),
        Action("about", "&About lixtopdf", lambda w: w.show_about()),
    ],
}
# fmt: on

GESTURES = [
    ("Click", "Mark a value, or select a match"),
    ("Drag", "Mark a region or part of a word; around several columns, mark each"),
    ("Shift+click", "Add a piece to the selected value"),
    ("Drag an edge", "Make the selected value longer or shorter"),
    ("Right-click", "Say which field a value belongs to"),
    ("Ctrl+click", "Choose two blocks to see their relation"),
    ("Ctrl+wheel", "Zoom at the pointer"),
    ("Arrow keys", "Move from value to value on the page"),
    ("Enter", "Mark or select that value"),
]
