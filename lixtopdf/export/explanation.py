"""An explanation of a replay, as text and as pictures of the pages with the matches on them."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO

from lixtopdf.extract.explain import Account, Explanation, Miss, Reason
from lixtopdf.extract.leftovers import quoted
from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark
from lixtopdf.wrapper.model import Wrapper
from lixtopdf.wrapper.wording import condition_words, indented, listed

FIELD_COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00",
    "#332288", "#999933", "#882255", "#44aa99",
)  # fmt: skip
_OTHER_COLOURS = {"found by": "#707070", "near miss": "#8e24aa", "problem": "#e00000"}

# In pixels a point: body text is legible.
_SCALE = 1.5
# In pixels.
_LEGEND_WIDTH = 200
_LEGEND_PITCH = 22
# The opacity of a tint, in hexadecimal: text stays readable under it.
_TINT = "40"


def explanation_lines(explanation: Explanation) -> Iterator[str]:
    """Yield the status, the problems, and page by page the reason for each value."""
    result = explanation.result
    count = sum(1 for _ in result.rows())
    yield f"{result.file}: {result.status}, {count} row{'s' * (count != 1)}"
    if explanation.lost:
        yield f"It lacks the landmarks {listed([f'“{text}”' for text in explanation.lost])}."
    for problem in result.problems:
        yield f"Problem{f' on page {problem.page}' if problem.page else ''}: {problem.message}"
    for page in explanation.pages:
        if page.records or page.misses:
            yield from ("", f"Page {page.number}")
        for account in page.records:
            yield from indented(_record_lines(account), account.level + 1)
        for miss in page.misses:
            yield from indented(_miss_lines(f"Not a {miss.name}: {quoted(miss.text)}", miss))


def _record_lines(account: Account) -> Iterator[str]:
    yield account.pattern
    yield from (f"  taken although it fails: {condition_words(c)}" for c in account.failed)
    for reason in account.reasons:
        yield from indented(_reason_lines(reason))
    for miss in account.misses:
        lead = f"{miss.name} is empty; the best candidate is {quoted(miss.text)}"
        yield from indented(_miss_lines(lead, miss))


def _reason_lines(reason: Reason) -> Iterator[str]:
    yield f"{reason.field} = {quoted(reason.value.text)}: {reason.rule}"
    yield from (f"  meets: {condition_words(condition)}" for condition in reason.met)
    yield from (f"  fails: {condition_words(condition)}" for condition in reason.failed)


def _miss_lines(lead: str, miss: Miss) -> Iterator[str]:
    yield lead
    yield from (f"  fails: {condition_words(condition)}" for condition in miss.failed)


def explanation_pngs(
    explanation: Explanation, wrapper: Wrapper, document: Document
) -> Iterator[tuple[int, bytes]]:
    """Yield each selected page's number and its picture, with a legend at its right."""
    colours = {
        name: FIELD_COLOURS[index % len(FIELD_COLOURS)]
        for index, name in enumerate(wrapper.field_names)
    }
    boxes: defaultdict[int, dict[tuple[Box, str], bool]] = defaultdict(dict)
    for mark, colour, tinted in _marks(explanation, colours):
        boxes[mark.page][mark.box, colour] = tinted
    legend = [*colours.items(), *_OTHER_COLOURS.items()]
    for number in document.numbers:
        yield number, _png(document, number, boxes[number], legend)


def _marks(explanation: Explanation, colours: dict[str, str]) -> Iterator[tuple[Mark, str, bool]]:
    """Yield each place with its colour, and whether it is tinted or only outlined."""
    for page in explanation.pages:
        reasons = [reason for account in page.records for reason in account.reasons]
        for reason in reasons:
            for bearing in reason.bearings:
                yield Mark(reason.value.page, bearing.box), _OTHER_COLOURS["found by"], False
        for reason in reasons:
            yield from ((mark, colours[reason.field], True) for mark in reason.value.marks)
        for miss in (*page.misses, *(miss for a in page.records for miss in a.misses)):
            yield miss.mark, _OTHER_COLOURS["near miss"], False
    for problem in explanation.result.problems:
        if problem.page and problem.box:
            x0, y0, x1, y1 = problem.box
            wider = Box(x0 - 2, y0 - 2, x1 + 2, y1 + 2)
            yield Mark(problem.page, wider), _OTHER_COLOURS["problem"], False


def _png(
    document: Document,
    number: int,
    boxes: dict[tuple[Box, str], bool],
    legend: list[tuple[str, str]],
) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    raster = document.render(number, _SCALE)
    size = raster.width, raster.height
    height = max(raster.height, _LEGEND_PITCH * (len(legend) + 1))
    picture = Image.new("RGB", (raster.width + _LEGEND_WIDTH, height), "#f4f4f4")
    picture.paste(Image.frombytes("RGB", size, raster.samples, "raw", "RGB", raster.stride))
    draw, font = ImageDraw.Draw(picture, "RGBA"), ImageFont.load_default(13)
    for (box, colour), tinted in boxes.items():
        edges = [edge * raster.scale for edge in box]
        draw.rectangle(edges, colour + _TINT if tinted else None, colour)
    for place, (name, colour) in enumerate(legend, 1):
        x, y = raster.width + 12, place * _LEGEND_PITCH
        tinted = colour in FIELD_COLOURS
        draw.rectangle((x, y - 7, x + 14, y + 7), colour if tinted else None, colour)
        draw.text((x + 22, y), name, "black", font, anchor="lm")
    file = BytesIO()
    picture.save(file, "png", compress_level=3)
    return file.getvalue()
