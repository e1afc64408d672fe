"""A document's title, and the lines around it that only look like headings."""

import re
from itertools import dropwhile, takewhile

from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import FLOATS, HEADINGS, Role
from lixtopdf.understand.looks import look_of
from lixtopdf.understand.passages import Passage, ends_sentence, same_size
from lixtopdf.understand.surroundings import Surroundings

# In passages: how many after a title may be its subtitle, authors, affiliations and date.
_FRONT_MATTER = 6

_NAME = re.compile(r"(?:[A-ZÀ-Þ][\w'’-]*\.? ){1,3}(?:(?:van|von|de|der|da) )*[A-ZÀ-Þ][\w'’-]+\W*")
_BETWEEN_NAMES = re.compile(r"[,;·]\s*(?:and |& )?| and | & | und | et ")
_SIGN_OF_NAME = re.compile(r"\b[A-Z]\. |[⁰¹²³⁴⁵⁶⁷⁸⁹*∗†]|,.*,")


def find_title(flow: list[Passage], near: Surroundings) -> None:
    """The first page's one largest heading is the title. Its authors and date are no headings."""
    headings = [passage for passage in flow if passage.role in HEADINGS]
    if not headings:
        return
    title = max(headings, key=lambda passage: (passage.role is Role.TITLE, look_of(passage)))
    size, place = title.style.size, flow.index(title)
    rivals = [h for h in headings if h is not title and same_size(h.style.size, size)]
    if title.role is not Role.TITLE and (
        any(rival.style.bold >= title.style.bold for rival in rivals)
        or any(_is_body(passage, near) for passage in flow[:place])
        or vocabulary.SECTION_NUMBER.match(title.text)
    ):
        return
    front = flow[: place + 1]
    front += takewhile(lambda p: len(p.rows) <= 3, flow[place + 1 : place + 1 + _FRONT_MATTER])
    if near.page.number == 1 and not title.level and not near.is_used_elsewhere(title.style):
        title.role = Role.TITLE
    for index, passage in enumerate(front):
        if passage.role is not Role.HEADING or passage.level or passage is title:
            continue
        if _are_names(passage.text) or (
            title.role is Role.TITLE and not _heads_something(passage, flow[index + 1 :], near)
        ):
            passage.role = Role.PARAGRAPH


def _is_body(passage: Passage, near: Surroundings) -> bool:
    return (
        len(passage.rows) > 1
        and passage.is_prose
        and passage.style == near.body
        and ends_sentence(passage.text)
    )


def _are_names(text: str) -> bool:
    names = [name for name in _BETWEEN_NAMES.split(text.replace("\n", " ")) if len(name) > 2]
    return bool(_SIGN_OF_NAME.search(text)) and all(map(_NAME.fullmatch, names))


def _heads_something(heading: Passage, rest: list[Passage], near: Surroundings) -> bool:
    """Whether a line near the title opens a section, and is not a subtitle, series or date."""
    text = heading.text
    if vocabulary.DIVISION.match(text) or text.lower() in vocabulary.HEADINGS:
        return True
    if any(passage.role is Role.TITLE for passage in rest):
        return False
    if vocabulary.SECTION_NUMBER.match(text) or near.is_used_elsewhere(heading.style):
        return True
    later = dropwhile(lambda passage: not passage.is_prose, rest)
    if any(passage.role is Role.HEADING and passage.style == heading.style for passage in later):
        return True
    if not rest:
        return False
    following = rest[0]
    if "@" in following.text or following.text.lower() in vocabulary.HEADINGS:
        return False
    if following.role is Role.HEADING:
        return look_of(following) < look_of(heading) and _heads_something(following, rest[1:], near)
    close = following.y0 - heading.y1 < 2 * heading.style.size
    return following.role in FLOATS or (close and (following.is_prose or heading.style.bold))
