"""The conditions of the wrapper language. Each is one XML element, and words itself.

Distances are in font sizes. A filter charges a candidate the weight of each condition that it
fails; a locator credits it with the weight of each that it meets.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

NEIGHBOURS = {
    "left": "the text to its left",
    "right": "the text to its right",
    "above": "the text above it",
    "below": "the text below it",
    "row": "its row",
    "start": "the first text of its line",
    "stub": "the text that heads its row",
    "top": "the text that heads its column",
}


@dataclass(frozen=True, kw_only=True)
class Condition:
    tag: ClassVar[str]
    weight: float = 1.0
    off: bool = False

    def words(self) -> str:
        """Say what holds when the condition is met."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Test(Condition):
    """A fact about one piece of text: the candidate, a neighbour of it, or a cell of its row."""

    of: str = ""
    negate: bool = False

    def words(self) -> str:
        subject = NEIGHBOURS.get(self.of, f"column {self.of}") if self.of else "it"
        return f"{subject} is {'not ' if self.negate else ''}{self.quality()}"

    def quality(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Present(Test):
    tag = "present"

    def quality(self) -> str:
        return "filled"


@dataclass(frozen=True, kw_only=True)
class Filled(Test):
    tag = "filled"
    least: int
    columns: tuple[str, ...]

    def quality(self) -> str:
        return f"filled in at least {self.least} of the columns {', '.join(self.columns)}"


@dataclass(frozen=True, kw_only=True)
class IsConcept(Test):
    tag = "concept"
    is_: tuple[str, ...]

    def quality(self) -> str:
        return f"of the kind {' or '.join(self.is_)}"


@dataclass(frozen=True, kw_only=True)
class HasStyle(Test):
    """Sizes are the sample's points, and follow the scale of the document."""

    tag = "style"
    font: str = ""
    size: float | None = None
    bold: bool | None = None
    italic: bool | None = None
    colour: str = ""
    ground: str = ""
    """The colour of the fill behind it."""

    def quality(self) -> str:
        traits = [
            f"{self.size:g} pt" if self.size else "",
            {True: "bold", False: "regular", None: ""}[self.bold],
            "italic" if self.italic else "",
            self.font,
            f"the colour {self.colour}" if self.colour else "",
            f"a {self.ground} box" if self.ground else "",
        ]
        return "set in " + (" ".join(filter(None, traits)) or "any style")


@dataclass(frozen=True, kw_only=True)
class HasText(Test):
    """The text holds these words, or a label of this concept."""

    tag = "text"
    has: str = ""
    concept: str = ""
    first: bool = False
    """The words must open the text."""

    def quality(self) -> str:
        worded = "opened by" if self.first else "worded with"
        return f"{worded} “{self.has}”" if self.has else f"labelled as {self.concept}"


@dataclass(frozen=True, kw_only=True)
class Matches(Test):
    tag = "matches"
    regex: str

    def quality(self) -> str:
        return f"of the form {self.regex}"


@dataclass(frozen=True, kw_only=True)
class Prose(Test):
    tag = "prose"

    def quality(self) -> str:
        return "a line of sentences"


@dataclass(frozen=True, kw_only=True)
class Aligned(Test):
    tag = "aligned"

    def quality(self) -> str:
        return "in line with its column"


@dataclass(frozen=True, kw_only=True)
class FirstRow(Test):
    tag = "first-row"

    def quality(self) -> str:
        return "directly under the headings"


@dataclass(frozen=True, kw_only=True)
class Alone(Test):
    tag = "alone"

    def quality(self) -> str:
        return "free of other text in its row"


@dataclass(frozen=True, kw_only=True)
class Indent(Test):
    """This edge of the text is at one of these distances from the page's leftmost text."""

    tag = "indent"
    at: tuple[float, ...]
    edge: Literal["left", "right", "centre"] = "left"
    slack: float = 0.5

    def quality(self) -> str:
        return f"indented by {' or '.join(f'{at:g}' for at in self.at)} font sizes"


@dataclass(frozen=True, kw_only=True)
class Outermost(Test):
    """No lines in its style start a little further left: it is not a detail of another line."""

    tag = "outermost"

    def quality(self) -> str:
        return "the least indented of its style"


@dataclass(frozen=True, kw_only=True)
class Apart(Test):
    tag = "apart"
    by: float

    def quality(self) -> str:
        return f"{self.by:g} font sizes or more from the texts beside it"


@dataclass(frozen=True, kw_only=True)
class Spaced(Test):
    """The baseline of the text above is at least this far away."""

    tag = "space"
    above: float

    def quality(self) -> str:
        return f"{self.above:g} font sizes or more below the text above it"


@dataclass(frozen=True, kw_only=True)
class InSection(Test):
    """The last text before it that is set like this title holds these words."""

    tag = "section"
    title: str
    size: float
    bold: bool = False
    page: bool = False
    """The title holds for the rest of its page, whatever other titles follow."""

    def quality(self) -> str:
        return f"in the section “{self.title}”"


@dataclass(frozen=True, kw_only=True)
class HasRole(Test):
    """The text is in an element of this role and, in a table, under this column heading."""

    tag = "role"
    is_: tuple[str, ...] = ("table",)
    heading: str = ""

    def quality(self) -> str:
        under = f", under the heading “{self.heading}”" if self.heading else ""
        return f"part of a {' or '.join(self.is_)}{under}"


_SIDES = {
    ("after", "overlap"): "right of",
    ("before", "overlap"): "left of",
    ("overlap", "after"): "below",
    ("overlap", "before"): "above",
    ("same-start", "after"): "below, and flush left with,",
    ("same-end", "after"): "below, and flush right with,",
    ("same-centre", "after"): "centred below",
    ("any", "after"): "after",
    ("any", "before"): "before",
    ("any", "overlap"): "on the line of",
    ("overlap", "any"): "in the column of",
    ("any", "any"): "counted from",
}


@dataclass(frozen=True, kw_only=True)
class Spatial(Condition):
    """The candidate has one of these TBRR relations, on each axis, to a reference.

    The reference is a label, a kind of label, another field, the top left of the page's text, or
    else the record's key.
    """

    tag = "spatial"
    label: str = ""
    concept: str = ""
    field: str = ""
    page: bool = False
    x: tuple[str, ...] = ("any",)
    y: tuple[str, ...] = ("any",)
    under: str = ""
    """A title. Where the page has it, only the label that comes nearest after it counts."""
    inline: bool = False
    """The label may stand inside a run of text, together with the candidate."""
    pick: int = 0
    """Only the nth nearest counts; a negative number counts from the farthest."""
    alike: bool = False
    """Count only texts that pass the locator's tests and are in no record's row."""
    within: float | None = None
    dx: float = 0.0
    dy: float = 0.0

    def reference(self) -> str:
        if self.label or self.concept:
            return f"“{self.label}”" if self.label else f"a label for {self.concept}"
        return self.field or ("the top of the page" if self.page else "the key")

    def words(self) -> str:
        x, y = " or ".join(self.x), " or ".join(self.y)
        side = _SIDES.get((x, y), f"at x {x}, y {y} to")
        if self.dx or self.dy:
            across = f"{abs(self.dx):g} font sizes {'left' if self.dx < 0 else 'right'}"
            down = f"{abs(self.dy):g} font sizes {'up' if self.dy < 0 else 'down'}"
            moves = [move for move, by in ((across, self.dx), (down, self.dy)) if abs(by) > 0.05]
            side = f"{' and '.join(moves)} from" if moves else "level with"
        such = "such text" if self.alike else "text"
        rank = {0: "", 1: f"the nearest {such} ", -1: f"the farthest {such} "}.get(
            self.pick, f"{such} number {self.pick} "
        )
        reach = f", within {self.within:g} font sizes" if self.within is not None else ""
        under = f" under “{self.under}”" if self.under else ""
        return f"it is {rank}{side} {self.reference()}{under}{reach}"
