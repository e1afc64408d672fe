"""LaTeX for a formula, from its glyphs and their places: symbols, scripts, fractions and roots."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from lixtopdf.layout.text import Word, cut
from lixtopdf.pdf.content import Ruling
from lixtopdf.spatial.box import around
from lixtopdf.understand import vocabulary

# In font sizes: how far above the baseline a fraction's bar lies.
_AXIS = 0.25
# In font sizes: how far from its bar the nearer edge of a numerator or denominator lies.
_FRACTION = 0.8
# In font sizes: a baseline that is further off than this is a script's.
_SHIFT = 0.1
# Type smaller than this share of the formula's is a script or a limit.
_SCRIPT = 0.9
# In font sizes: the least distance between the baselines of two lines of a display.
_LINE = 0.8
# Scripts nest no deeper in print.
_DEPTH = 4

_OPERATORS = {
    r"\sum",
    r"\prod",
    r"\int",
    r"\oint",
    r"\bigcup",
    r"\bigcap",
    r"\lim",
    r"\max",
    r"\min",
}
# TeX's font of large symbols has no Unicode mapping, but each symbol has a width of its own, here
# in thousandths of the font size. Its glyphs hang from their baselines.
_LARGE_SYMBOLS = {
    **dict.fromkeys((1056, 1444), r"\sum"),
    **dict.fromkeys((944, 1278), r"\prod"),
    **dict.fromkeys((556,), r"\int"),
    **dict.fromkeys((1000,), r"\surd"),
    **dict.fromkeys((458, 597, 736, 792), "()"),
    **dict.fromkeys((417, 472, 528), "[]"),
    **dict.fromkeys((583, 667, 750, 806), "{}"),
    **dict.fromkeys((333,), "||"),
}
# In thousandths of the font size. Other families have other widths, and a guess would mislead.
_SAME_WIDTH = 8
_UNKNOWN = r"\square"
_NEED_MORE = {"(", "[", r"\{", "=", "+", "-", ",", r"\cdot", r"\times"}
_TOKEN = re.compile(r"[A-Za-z]+|\d+(?:\.\d+)?|.")
_GREEK = re.compile(r"GREEK (SMALL|CAPITAL) LETTER (\w+)$")
_LATIN_LIKE = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))


@dataclass(slots=True, eq=False)
class _Atom:
    x0: float
    y0: float
    x1: float
    y1: float
    baseline: float
    size: float
    latex: str
    hanging: bool = False
    """Its baseline is its top, so it takes that of the line on which it stands."""


def latex_of(words: list[Word], bars: Iterable[Ruling]) -> str:
    """Return the LaTeX of a display, given the horizontal rulings among its words."""
    size = _main_size(words)
    atoms = [atom for word in words for atom in _atoms(word, size)]
    bars = sorted(bars, key=lambda bar: bar.x1 - bar.x0)
    signs = {bar: atom for atom in atoms if (bar := _roof(atom, bars, size))}
    for bar in bars:
        atoms = _with_bar(atoms, bar, signs.get(bar), size)
    for operator in [atom for atom in atoms if atom.latex in (*_OPERATORS, _UNKNOWN)]:
        atoms = _with_limits(atoms, operator, size)
    lines = [_sequence(line, 0) for line in _lines(atoms, size)]
    if len(lines) == 1:
        return lines[0]
    return r"\begin{gathered} " + r" \\ ".join(lines) + r" \end{gathered}"


def _main_size(words: list[Word]) -> float:
    sizes = [word.style.size for word in words if word.text[0].isalnum() or word.text[0] == "="]
    return max(sizes or [words[0].style.size])


def _atoms(word: Word, size: float) -> list[_Atom]:
    own = word.style.size
    if vocabulary.EXTENSION_FONT.search(word.style.font):
        parts = [cut(word, i, i + 1) for i in range(len(word.text))]
        return [
            _Atom(p.x0, p.baseline, p.x1, p.baseline + 1.4 * own, p.baseline, size, _large(p), True)
            for p in parts
        ]
    atoms = []
    for token in _TOKEN.finditer(word.text):
        part = cut(word, *token.span())
        latex = _spelt(token[0], word.style.italic or "MI" in word.style.font)
        hanging = latex == r"\surd" or (latex in _OPERATORS and not token[0].isalpha())
        atoms.append(
            _Atom(part.x0, word.y0, part.x1, word.y1, word.baseline, min(own, size), latex, hanging)
        )
    return atoms


def _large(glyph: Word) -> str:
    if glyph.text in vocabulary.LATEX and not glyph.text.isascii() and glyph.text != "\ufffd":
        return vocabulary.LATEX[glyph.text]
    width = 1000 * (glyph.x1 - glyph.x0) / glyph.style.size
    nearest = min(_LARGE_SYMBOLS, key=lambda known: abs(known - width))
    return _LARGE_SYMBOLS[nearest] if abs(nearest - width) < _SAME_WIDTH else _UNKNOWN


def _spelt(token: str, italic: bool) -> str:
    if token in vocabulary.LATEX:
        return vocabulary.LATEX[token]
    if token in vocabulary.FUNCTIONS:
        return "\\" + token
    if len(token) > 1:
        return token if italic or token[0].isdigit() else rf"\mathrm{{{token}}}"
    plain = unicodedata.normalize("NFKC", token)
    if plain != token:
        spelt = " ".join(_spelt(character, italic) for character in plain)
        kind = unicodedata.decomposition(token).partition(" ")[0]
        return {"<super>": f"{{}}^{{{spelt}}}", "<sub>": f"{{}}_{{{spelt}}}"}.get(kind, spelt)
    if token not in _LATIN_LIKE and (greek := _GREEK.match(unicodedata.name(token, ""))):
        name = greek[2].lower().replace("lamda", "lambda")
        return "\\" + (name if greek[1] == "SMALL" else name.capitalize())
    return _LATIN_LIKE.get(token, token)


def _roof(sign: _Atom, bars: list[Ruling], size: float) -> Ruling | None:
    """Return the bar that starts at the top of a root sign."""
    if sign.latex not in (r"\surd", _UNKNOWN):
        return None
    near = [b for b in bars if abs(sign.x1 - b.x0) < size / 3 and sign.y0 - size < b.y0 < sign.y1]
    return min(
        near, key=lambda bar: abs(bar.x0 - sign.x1) + abs(bar.y0 - sign.y0) / 8, default=None
    )


def _with_bar(atoms: list[_Atom], bar: Ruling, sign: _Atom | None, size: float) -> list[_Atom]:
    """Replace what a bar governs with one atom: a root, a fraction or an overlined term."""
    y, reach = bar.y0, _FRACTION * size
    within = [atom for atom in atoms if bar.x0 < (atom.x0 + atom.x1) / 2 < bar.x1]
    over = [atom for atom in within if y - reach < atom.y1 and (atom.y0 + atom.y1) / 2 < y]
    under = [atom for atom in within if atom.y0 < y + reach and (atom.y0 + atom.y1) / 2 > y]
    if sign and under:
        bottom = max(atom.y1 for atom in under)
        under = [atom for atom in within if y < (atom.y0 + atom.y1) / 2 < bottom]
    if not under:
        return atoms
    below = _sequence(under, 0)
    if sign or not over:
        over, main = [], max(under, key=lambda atom: atom.size)
        latex = rf"\sqrt{{{below}}}" if sign else rf"\overline{{{below}}}"
        baseline, own = main.baseline, main.size
    else:
        latex = rf"\frac{{{_sequence(over, 0)}}}{{{below}}}"
        baseline, own = y + _AXIS * size, size
    box = around([*under, *over, bar])
    whole = _Atom(sign.x0 if sign else box.x0, box.y0, box.x1, box.y1, baseline, own, latex)
    return [atom for atom in atoms if atom not in (*over, *under, sign)] + [whole]


def _with_limits(atoms: list[_Atom], operator: _Atom, size: float) -> list[_Atom]:
    """Attach the small type that is set over and under an operator."""
    middle = (operator.y0 + operator.y1) / 2
    small = [
        atom
        for atom in atoms
        if atom.size < _SCRIPT * size and atom is not operator and not atom.hanging
    ]
    taken: list[_Atom] = []
    for sign, side in (("_", 1), ("^", -1)):
        level = [a for a in small if size / 2 < side * ((a.y0 + a.y1) / 2 - middle) < 1.7 * size]
        limit = [atom for atom in level if atom.x0 < operator.x1 - 1 and atom.x1 > operator.x0]
        while limit and (
            more := [
                atom
                for atom in level
                if atom not in limit
                and any(max(atom.x0 - o.x1, o.x0 - atom.x1) < size / 6 for o in limit)
            ]
        ):
            limit += more
        if limit:
            operator.latex += f"{sign}{{{_sequence(limit, 1)}}}"
            taken += limit
    return [atom for atom in atoms if atom not in taken]


def _lines(atoms: list[_Atom], size: float) -> list[list[_Atom]]:
    baselines: list[float] = []
    for y in sorted(a.baseline for a in atoms if a.size >= _SCRIPT * size and not a.hanging):
        if not baselines or y - baselines[-1] > _LINE * size:
            baselines.append(y)
    if len(baselines) < 2:
        return [atoms]
    lines: dict[float, list[_Atom]] = {baseline: [] for baseline in baselines}
    for atom in atoms:
        y = atom.y1 if atom.hanging else atom.baseline
        lines[min(baselines, key=lambda baseline: abs(baseline - y))].append(atom)
    return list(lines.values())


def _sequence(atoms: list[_Atom], depth: int) -> str:
    """Return the LaTeX of atoms on one line, with their scripts."""
    atoms = sorted(atoms, key=lambda atom: atom.x0)
    main = max([atom for atom in atoms if not atom.hanging] or atoms, key=lambda atom: atom.size)

    def is_script(atom: _Atom) -> bool:
        off = abs(atom.baseline - main.baseline) > _SHIFT * main.size
        return off and atom.size < _SCRIPT * main.size and not atom.hanging and depth < _DEPTH

    parts: list[str] = []
    opened: list[str] = []
    for scripts, group in groupby(atoms, is_script):
        run = list(group)
        if not scripts:
            for atom in run:
                parts.append(_paired(atom.latex, opened, parts[-1] if parts else "("))
            continue
        lower = [atom for atom in run if atom.baseline > main.baseline]
        upper = [atom for atom in run if atom.baseline < main.baseline]
        base = parts.pop() if parts else "{}"
        for sign, script in (("_", lower), ("^", upper)):
            if script:
                base += f"{sign}{{{_sequence(script, depth + 1)}}}"
        parts.append(base)
    return " ".join(parts)


def _paired(latex: str, opened: list[str], before: str) -> str:
    """Spell a large bracket, whose side is not known, as the one that keeps brackets balanced."""
    if latex not in ("()", "[]", "{}", "||"):
        return latex
    closes = bool(opened) and opened[-1] == latex and before not in _NEED_MORE
    if closes:
        opened.pop()
    else:
        opened.append(latex)
    return vocabulary.LATEX.get(latex[closes], latex[closes])
