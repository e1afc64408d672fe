"""Strands: the words that the pen draws one after the other along a baseline.

Following the pen keeps two strings apart that touch or overprint, which position alone cannot.
"""

from itertools import pairwise
from statistics import median

from lixtopdf.layout.text import Word, cut, edges, joined
from lixtopdf.pdf.glyphs import ACCENTS, accented
from lixtopdf.pdf.words import KERNING, OVERPRINT, SPACE, Known

# In font sizes: wider than two spaces, and narrower than the gutter of a table.
WIDE = 0.7
# In character widths: between one space and two of a monospaced font.
_WIDE_MONO = 1.5
# In font sizes: a space character that leaves less room than this cannot be seen.
_UNSEEN_SPACE = 0.06
# In font sizes: the parts of a word that is drawn in pieces meet this exactly, but for kerning.
SEAM = 0.06
# In font sizes: more than one space, where there is no space character between two strings.
_JUMP = 0.45
# In font sizes: the steps of the baseline that are no step, a superscript's, and a new line's.
_LEVEL = 0.12
_RAISED = 0.18
_STEP = 0.62
# The pen goes back at most so many pieces to draw one again.
_REPEATED = 24
# In font sizes: how far a comma or full stop may be kerned under the letter before it.
_TUCKED = 0.3
# A superscript or subscript is at most this share of the size of its text.
_SCRIPT = 0.92
# In font sizes: single digits that are further apart are a row of numbers, not a spaced one.
_SPACED_DIGITS = 0.3


def strands_of(words: list[Word]) -> list[list[Word]]:
    """Join pieces of words, settle the spaces between words, and cut at every wide gap or jump."""
    if not words:
        return []
    last = words[0]
    strand = [last]
    strands = [strand]
    rough: list[list[Word]] = []
    for word in words[1:]:
        size = word.style.size
        gap = (word.x0 - last.x1) / size
        if word.source is last.source and _UNSEEN_SPACE < gap <= WIDE:
            strand.append(word)
        elif gap < -KERNING and _repeats(strand, word):
            continue
        elif -2 < gap < 2 and _continues(strand, word):
            strand.append(word)
            if not rough or rough[-1] is not strand:
                rough.append(strand)
        else:
            strand = [word]
            strands.append(strand)
        last = word
    for strand in rough:
        strand[:] = settled(strand)
    for strand in strands:
        strand[0].glued = False
    return strands


def _repeats(strand: list[Word], word: Word) -> bool:
    """Whether the pen went back to draw a piece again, as where a page was flattened in tiles."""
    if abs(word.baseline - strand[-1].baseline) > _STEP * word.style.size:
        return False
    return any(is_copy(word, piece) for piece in strand[-_REPEATED:])


def is_copy(word: Word, original: Word) -> bool:
    """Whether a word is all or part of another, drawn again in the same place."""
    reach = OVERPRINT * word.style.size
    if word.x0 < original.x0 - reach or word.x1 > original.x1 + reach:
        return False
    if word.text not in original.text or abs(word.baseline - original.baseline) > 2 * reach:
        return False
    if word.text == original.text:
        return True
    return any(
        abs(x - word.x0) < reach and original.text.startswith(word.text, i)
        for i, x in enumerate(edges(original))
    )


def _continues(strand: list[Word], word: Word) -> bool:
    last = strand[-1]
    size, other = last.style.size, word.style.size
    small, large = (size, other) if size < other else (other, size)
    gap, step = word.x0 - last.x1, abs(word.baseline - last.baseline)
    if gap < -(_TUCKED if word.text[0] in ".," else KERNING) * large:
        return step < _STEP * large and _accent_on(last, word)
    if step > _LEVEL * large:
        returns = len(strand) > 1 and word.baseline == strand[-2].baseline
        reach = _JUMP if returns or small <= _SCRIPT * large else SPACE
        return step < _STEP * large and gap < reach * large
    if SEAM * large < abs(gap) and gap <= SPACE * large and _separate_values(last, word):
        return False
    if last.style.mono and word.style.mono and last.text.isascii():
        return gap <= max(WIDE * small, _WIDE_MONO * (last.x1 - last.x0) / len(last.text))
    jumps = gap > _JUMP * large and word.glued and word.style == last.style
    if jumps and (_is_string(last) or _is_string(word)):
        return False
    if gap <= WIDE * (small + large) / 2:
        return True
    spaced = len(word.text) == 1 == len(last.text) and word.style == last.style
    return spaced and gap <= (_JUMP + 2 * _tracking(strand[-8:])) * small


def _separate_values(last: Word, word: Word) -> bool:
    """Whether strings that nearly meet are two cells: digits are not kerned as letters are."""
    seam = last.text[-1] + word.text[0]
    if last.source is word.source or last.style != word.style or not word.glued:
        return False
    if len(word.text) == 1 and seam[0].isalpha():
        return False  # Text that is placed glyph by glyph has uneven gaps.
    return (
        seam.isascii() and seam.isalnum() and not seam.isalpha() and len(last.text + word.text) > 2
    )


def _is_string(word: Word) -> bool:
    """Whether it was drawn together with other words, so that its spaces are characters."""
    return " " in getattr(word.source, "text", "").strip()


def _accent_on(left: Word, right: Word) -> bool:
    """Whether one of the words ends or starts in an accent that stands on a letter of the other."""
    if left.text[-1] in ACCENTS and right.text[0].isalpha():
        return left.x1 - right.x0 < left.style.size
    return right.text[0] in ACCENTS and left.text[-1].isalpha() and right.x0 >= edges(left)[-2] - 1


def settled(pieces: list[Word]) -> list[Word]:
    """Decide for each seam in a strand whether it is a space, a change of style, or nothing."""
    tracking = _tracking(pieces)
    words: list[Word] = []
    parts = [pieces[0]]
    for word in pieces[1:]:
        last = parts[-1]
        size = max(last.style.size, word.style.size)
        gap = (word.x0 - last.x1) / size
        if gap < -KERNING and _accent_on(last, word):
            parts[-1:] = _with_accent(last, word)
            continue
        word.glued = gap <= (tracking + SPACE if word.glued else _UNSEEN_SPACE)
        rise = (last.baseline - word.baseline) / size
        if abs(rise) > _LEVEL:
            _mark_raised(parts, word, rise)
        elif last.raised:
            word.raised = word.style.size <= last.style.size
        if (
            word.glued
            and abs(rise) <= _LEVEL
            and word.style == last.style
            and not _label(last, word)
        ):
            parts.append(word)
        else:
            words.append(joined(parts))
            parts = [word]
    words.append(joined(parts))
    return words


def _label(last: Word, word: Word) -> bool:
    """Whether a label ends here, and its value was drawn apart."""
    return last.text[-1] == ":" and last.text[-2:-1].isalpha() and word.text[0] not in "/\\:"


def _mark_raised(parts: list[Word], word: Word, rise: float) -> None:
    last = parts[-1]
    if rise > _RAISED and word.style.size <= last.style.size:
        # Small text after a subscript is back on the baseline only if it is larger again.
        word.raised = word.style.size <= _SCRIPT * last.style.size or word.glued
    elif rise < -_RAISED and last.style.size <= _SCRIPT * word.style.size:
        for part in parts:
            part.raised = True


def _with_accent(left: Word, right: Word) -> list[Word]:
    if left.text[-1] in ACCENTS:
        letter, text = cut(right, 0, 1), accented(right.text[0], left.text[-1])
    else:
        letter, text = cut(left, -1, len(left.text)), accented(left.text[-1], right.text[0])
    before = [cut(left, 0, -1)] if len(left.text) > 1 else []
    after = [cut(right, 1, len(right.text))] if len(right.text) > 1 else []
    letter.text, letter.source = text, Known([letter.x0, *[letter.x1] * len(text)])
    letter.glued = bool(before) or left.glued
    return [*before, letter, *after]


def _tracking(pieces: list[Word]) -> float:
    """Return the room between the letters of letter-spaced text in font sizes, or else 0."""
    gaps = [
        (b.x0 - a.x1) / a.style.size
        for a, b in pairwise(pieces)
        if b.glued and len(a.text) == 1 == len(b.text)
    ]
    characters = sum([len(piece.text) for piece in pieces])
    if len(gaps) < 2 or 2 * len(gaps) < characters - 1:
        return 0.0
    usual = median(gaps)
    letters = sum([piece.text.isalpha() and not _is_variable(piece) for piece in pieces])
    if 3 * letters < 2 * len(pieces) and (usual > _SPACED_DIGITS or len(gaps) < 4):
        return 0.0
    return max(usual, 0.0)


def _is_variable(piece: Word) -> bool:
    return piece.style.italic and piece.style.font.startswith(("CMMI", "CambriaMath"))
