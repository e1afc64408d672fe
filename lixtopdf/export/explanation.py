"""An explanation of a replay, as text and as pictures of the pages with the matches on them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle

from lixtopdf.export.colours import FIELD_COLOURS
from lixtopdf.export.picture import Look, Picture
from lixtopdf.extract.explain import Account, Explanation, Miss, Reason
from lixtopdf.extract.leftovers import quoted
from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import Box, grown
from lixtopdf.wrapper.examples import Mark
from lixtopdf.wrapper.model import Wrapper
from lixtopdf.wrapper.wording import condition_words, indented, listed

_FOUND_BY = Look("found by", "#707070", tinted=False)
_NEAR_MISS = Look("near miss", "#8e24aa", tinted=False)
_PROBLEM = Look("problem", "#e00000", tinted=False)
# In points: a problem's outline stands clear of the value's.
_CLEARANCE = 2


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
    fields = {name: Look(name, c) for name, c in zip(wrapper.field_names, cycle(FIELD_COLOURS))}
    boxes: defaultdict[int, list[tuple[Box, Look]]] = defaultdict(list)
    for mark, look in dict.fromkeys(_marks(explanation, fields)):
        boxes[mark.page].append((mark.box, look))
    for number in document.numbers:
        picture = Picture(document, number, [*fields.values(), _FOUND_BY, _NEAR_MISS, _PROBLEM])
        for box, look in boxes[number]:
            picture.draw(box, look)
        yield number, picture.png()


def _marks(explanation: Explanation, fields: dict[str, Look]) -> Iterator[tuple[Mark, Look]]:
    for page in explanation.pages:
        reasons = [reason for account in page.records for reason in account.reasons]
        for reason in reasons:
            for bearing in reason.bearings:
                yield Mark(reason.value.page, bearing.box), _FOUND_BY
        for reason in reasons:
            yield from ((mark, fields[reason.field]) for mark in reason.value.marks)
        for miss in (*page.misses, *(miss for a in page.records for miss in a.misses)):
            yield miss.mark, _NEAR_MISS
    for problem in explanation.result.problems:
        if problem.page and problem.box:
            yield Mark(problem.page, grown(problem.box, _CLEARANCE)), _PROBLEM
