"""Joins lines into running text, and undoes hyphenation."""

import re

from lixtopdf.understand import vocabulary
from lixtopdf.understand.passages import Passage
from lixtopdf.understand.rows import Row
from lixtopdf.understand.surroundings import Surroundings

# In letters: shorter halves of a broken word are words by chance ("in-", "-ate").
_OWN_WORD = 4
# In letters: a longer second half is seldom a mere ending.
_LONG_WORD = 7
# In characters: how much of a text's end is searched for the word that was broken.
_TAIL = 80

_HYPHENS = "-‐\xad"
_LEADER = re.compile(r" ?(?:[.·․∙…] ?){3,}")
_LAST_WORD = re.compile(rf"{vocabulary.LETTER}+$")
_FIRST_WORD = re.compile(rf"{vocabulary.LETTER}+")
_UNSPACED = re.compile("[\u0e00-\u0eff\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]")
_HANGUL = re.compile("[\uac00-\ud7a3]")
_ADDRESS = re.compile(r"(?:https?:|ftp:|www\.|doi:)\S*$")


def running_text(passage: Passage, near: Surroundings) -> str:
    """Return a passage's text, with a line break only where a row was ended on purpose."""
    parts: list[str] = []
    last = None
    for row in passage.rows:
        text = _LEADER.sub(" … ", row.text) if row.tabbed else row.text
        if last is not None:
            ended = last in passage.breaks
            parts[-1] = parts[-1] + "\n" if ended else ready_for(parts[-1], last, text, near)
        parts.append(text)
        last = row
    return "".join(parts)


def ready_for(text: str, row: Row, following: str, near: Surroundings) -> str:
    """Return a text that ends with the row, as it must end for the following to be appended."""
    if not text or not following:
        return text
    last, first = text[-1], following[0]
    token = text[-_TAIL:].rpartition(" ")[2]
    if last in _HYPHENS and len(token) > 1:
        return text[:-1] + _hyphen(token, following, near)
    if last in "—–/" and len(token) > 1:
        return text
    if last in ".=_?&:" and _ADDRESS.search(token) and not first.isupper():
        return text
    if last.isascii() and first.isascii():
        return text + " "
    if _UNSPACED.match(last) or _UNSPACED.match(first):
        return text
    if _HANGUL.match(last) and _HANGUL.match(first) and not row.words[-1].spaced:
        return (
            text if near.ends_lines_in_spaces or _one_word(token, following, near) else text + " "
        )
    return text + " "


def _hyphen(token: str, following: str, near: Surroundings) -> str:
    """Return what stands for the hyphen that ends a line: itself, or nothing."""
    hyphen, stem = token[-1], token[:-1]
    before, after = _LAST_WORD.search(stem), _FIRST_WORD.match(following)
    if hyphen == "\xad":
        return ""
    if not before or not after or _ADDRESS.search(stem):
        return hyphen + " " * (following.partition(" ")[0] in vocabulary.CONJUNCTIONS)
    head, tail = before[0], after[0]
    whole, compound = near.count(head + tail), near.count(f"{head}-{tail}")
    if whole or compound:
        return "" if whole >= compound else hyphen
    if tail in vocabulary.CONJUNCTIONS and following[len(tail) :].startswith((" ", ".")):
        return hyphen + " "
    if tail[0].isupper() != head.isupper() or len(head) == 1 or not near.breaks_words:
        return hyphen
    if head.lower() in vocabulary.COMPOUND_FIRST and len(tail) >= _OWN_WORD:
        return hyphen
    if tail in vocabulary.COMPOUND_LAST and len(head) >= _OWN_WORD:
        return hyphen
    own_word = bool(near.count(head)) and head.lower() not in vocabulary.PREFIXES
    # Typesetters avoid breaking a word that already has a hyphen, except at one.
    if "-" in stem or following[len(tail) :].startswith("-"):
        return hyphen if own_word or head in vocabulary.JOINING else ""
    # The second half is on the page once in any case.
    long = (
        head.islower()
        and near.count_exactly(head)
        and len(head) > _OWN_WORD
        and len(tail) >= _LONG_WORD
    )
    two_words = own_word and (long or near.count_exactly(tail) > 1)
    return hyphen if two_words and min(len(head), len(tail)) >= _OWN_WORD else ""


def _one_word(token: str, following: str, near: Surroundings) -> bool:
    """Korean has spaces, but its lines may also break inside a word."""
    before, after = _LAST_WORD.search(token), _FIRST_WORD.match(following)
    if not before or not after:
        return False
    head, tail = before[0], after[0]
    if tail in vocabulary.KOREAN_ENDINGS or near.is_printed(head[-2:] + tail[0]):
        return True
    if near.is_printed(f"{head[-2:]} ") and len(head) > 1:
        return False
    return near.is_printed(head[-1] + tail[0]) or not head.endswith(vocabulary.KOREAN_ENDINGS)
