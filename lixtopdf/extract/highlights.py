"""Values that a publisher has picked out in colour, and that were therefore not read."""

from collections.abc import Iterator
from functools import lru_cache

from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.texts import broad_kind, is_total
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.checks import Highlights

# Out of 255: the channels of a vivid colour differ by this much, and those of a grey hardly at all.
_VIVID = 96
# In font sizes: how exactly two texts of one column line up.
_FLUSH = 0.4
# As a ratio: a text whose size is further from a value's is a title or a note.
_OTHER_SIZE = 1.2
# In font sizes: the greatest pitch of a record's lines.
_NEXT_LINE = 1.8
# In words: a longer text is a notice.
_NOTICE = 6


def vivid_colours(sheet: Sheet) -> set[str]:
    """Return the vivid colours of the texts that were not taken."""
    return {_name(phrase.style.colour) for phrase in _vivid(sheet)}


def passed_over(sheet: Sheet, check: Highlights) -> Iterator[Phrase]:
    """Yield the vivid texts that were not taken, though they are figures or in line with values."""
    usual = {colour.lower() for colour in check.but}
    free = [
        phrase
        for phrase in _vivid(sheet)
        if _name(phrase.style.colour) not in usual and len(phrase.words) <= _NOTICE
    ]
    taken = [p for p in sheet.phrases if not sheet.is_free(p)] if free else []
    for phrase in free:
        if (
            not _is_title(phrase, sheet)
            and any(_is_like(phrase, value) for value in taken)
            and not any(is_total(other.text) for other in sheet.row(phrase))
            and phrase.words[0] not in sheet.furniture
        ):
            yield phrase


def _vivid(sheet: Sheet) -> list[Phrase]:
    coloured = [phrase for phrase in sheet.phrases if phrase.style.colour]
    return [p for p in coloured if _is_vivid(p.style.colour) and sheet.is_free(p)]


def _name(colour: int) -> str:
    return f"#{colour:06x}"


@lru_cache(maxsize=256)
def _is_vivid(colour: int) -> bool:
    channels = colour.to_bytes(3)
    return max(channels) - min(channels) >= _VIVID


def _is_title(phrase: Phrase, sheet: Sheet) -> bool:
    """Whether a text is words, and the only one of its colour on its line and the next ones."""
    reach, colour = _NEXT_LINE * phrase.style.size, phrase.style.colour
    lines = sheet.between(phrase.baseline - reach, phrase.baseline + reach)
    others = (w for line in lines for w in line.words if w not in phrase.words)
    return broad_kind(phrase.text) == "text" and all(w.style.colour != colour for w in others)


def _is_like(phrase: Phrase, value: Phrase) -> bool:
    size = value.style.size
    if not size / _OTHER_SIZE < phrase.style.size < size * _OTHER_SIZE:
        return False
    if (kind := broad_kind(phrase.text)) == "number":
        return True
    flush = min(abs(phrase.x0 - value.x0), abs(phrase.x1 - value.x1)) <= _FLUSH * size
    is_link = any(sign in phrase.text for sign in ("@", "://", "www."))
    return flush and kind == broad_kind(value.text) and not is_link
