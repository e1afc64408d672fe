"""Jobs of the teacher: learning, suggesting and explaining."""

import re
from collections import defaultdict
from collections.abc import Mapping

from lixtopdf.errors import ExampleError
from lixtopdf.export.formats import cell_text
from lixtopdf.extract.explain import reason_at
from lixtopdf.extract.replay import extract, scan
from lixtopdf.gui.jobs import shelf
from lixtopdf.gui.jobs.findings import Findings, pack
from lixtopdf.gui.jobs.messages import Arrow, Drawing, Reasons, Shape, Source
from lixtopdf.induce.learn import learn
from lixtopdf.induce.propose.aims import overlap
from lixtopdf.induce.suggest import suggest
from lixtopdf.layout.text import text_of
from lixtopdf.spatial.box import around
from lixtopdf.spatial.tbrr import relate_boxes
from lixtopdf.wrapper.conditions import Spatial
from lixtopdf.wrapper.edit import with_condition
from lixtopdf.wrapper.examples import Examples, Mark
from lixtopdf.wrapper.model import Wrapper
from lixtopdf.wrapper.validity import RELATION_SETS
from lixtopdf.wrapper.xmlfile import dumps, loads

BEARINGS_DRAWN = 2
"""The weightiest landmarks of a value. More arrows would hide the page."""


def learn_wrapper(
    examples: Examples, sources: Mapping[str, Source], base: Wrapper | None
) -> Wrapper:
    documents = shelf.documents(sources, needed={example.document for example in examples.examples})
    try:
        wrapper = learn(examples, documents, base=base)
    except ExampleError as error:
        raise ExampleError(_without_numbers(str(error))) from None
    return loads(dumps(wrapper))  # what is shown is then just what the saved file gives


def sketch(examples: Examples, sources: Mapping[str, Source], name: str, page: int) -> Findings:
    """Return the matches on one page, quickly, by learning from it and the marked pages alone."""
    pages = defaultdict(set, {name: {page}})
    for example in examples.examples:
        pages[example.document] |= {m.page for marks in example.fields.values() for m in marks}
    documents = {n: shelf.excerpt(shelf.document(sources[n]), own) for n, own in pages.items()}
    wrapper = learn(examples, documents)
    return pack(extract(wrapper, documents[name]), wrapper.field_names, cell_text)


def suggest_examples(sources: Mapping[str, Source]) -> Examples:
    return suggest(shelf.documents(sources, needed=list(sources)[:1]))


def reasons(source: Source, wrapper: Wrapper, field: str, mark: Mark) -> Reasons | None:
    if (reason := reason_at(wrapper, shelf.document(source), field, mark)) is None:
        return None
    bearings = reason.bearings[:BEARINGS_DRAWN]
    arrows = [Arrow.named(one.box, reason.value.box, one.relations) for one in bearings]
    drawing = Drawing([Shape(bearing.box) for bearing in bearings], arrows)
    return Reasons(reason.value.page, drawing, reason.words())


def with_landmark(
    source: Source, wrapper: Wrapper, field: str, value: Mark, landmark: Mark
) -> Wrapper:
    """Add the condition that a field's values lie to a text as this one does."""
    document = shelf.document(source)
    page = document.page(value.page)
    words = page.select(page.from_display(landmark.box)) if landmark.page == value.page else []
    if not words or overlap([value], [landmark]):
        raise ExampleError("A landmark is other text on the value's own page.")
    words = [word for word in words if word.baseline == words[0].baseline]
    relations = relate_boxes(page.from_display(value.box), around(words), words[0].style.size)
    x, y = (
        next(side for side in ("before", "overlap", "after") if relation in RELATION_SETS[side])
        for relation in relations
    )
    for across, inline in ((x, False), (x, True), ("any", False)):
        condition = Spatial(label=text_of(words), x=(across,), y=(y,), inline=inline)
        edited = with_condition(wrapper, field, True, condition)
        drafts = scan(edited, document, [value.page]).drafts
        if any(field in d.values and overlap(d.values[field].marks, [value]) for d in drafts):
            return edited
    raise ExampleError(f"The value cannot be found from “{text_of(words)}”. Try other text.")


def _without_numbers(message: str) -> str:
    """The learner counts examples as a file lists them. On the page they have no numbers."""
    message = re.sub(r"^example \d+: ", "", message)
    message = re.sub(r"^example \d+ ", "this record ", message)
    message = re.sub(r"^examples \d+ and \d+", "two marks", message)
    return re.sub(r"examples? \d+((,| or| and) \d+)*", "another mark", message)
