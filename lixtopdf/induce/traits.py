"""Proposes the tests of style, kind and form that a searched value passes."""

from lixtopdf.concepts.ontology import builtin
from lixtopdf.extract.texts import broad_kind, is_label
from lixtopdf.induce.evidence import colour_of, kinds_of, style_of
from lixtopdf.induce.places import Place
from lixtopdf.induce.rejection import shape_of
from lixtopdf.induce.starts import home_of
from lixtopdf.wrapper.conditions import Condition, HasStyle, HasText, IsConcept, Matches, Test
from lixtopdf.wrapper.model import Part

# The weights of a test that few texts pass, of one that many do, and of a colour.
_TELLING, _USUAL, _COLOUR = 1.5, 1.0, 0.4
_KIND_WEIGHTS = {"text": 0.6, "code": 0.5}
# In digits: so long a number without separators is a postal code or another identifier.
_IDENTIFIER = 5
# In phrases: a style that a page has no more often is telling.
_RARE = 3


def tests_of(places: list[Place]) -> tuple[Condition, ...]:
    """Return the tests of style and kind that the marked values pass."""
    starts = [place.mark.first for place in places]
    texts = [place.mark.text for place in places]
    sheet = places[0].sheet
    rare = sum(phrase.style == starts[0].style for phrase in sheet.phrases) <= _RARE
    tests: list[Test] = [style_of(starts, sheet.book.scale, weight=_TELLING if rare else _USUAL)]
    if (colour := colour_of(starts)) not in ("", "#000000"):
        tests.append(HasStyle(colour=colour, weight=_COLOUR))
    kinds = tuple(dict.fromkeys(map(broad_kind, texts)))
    if "text" in kinds or "code" in kinds:
        kinds = kinds_of(texts)
        if not all(map(home_of, places)):
            # A heading is words, but "Sep" in one document is "09-Sep" in another.
            kinds = tuple(dict.fromkeys((*kinds, "calendar")))
    exact = builtin().common_kind(texts)
    if exact in ("email", "url", "iban", "phone"):
        kinds = (exact,)
    tests.append(IsConcept(is_=kinds, weight=_KIND_WEIGHTS.get(kinds[0], _TELLING)))
    return tuple(tests)


def forms_of(places: list[Place], part: Part | None) -> tuple[Condition, ...]:
    """Return the tests that tell a value from the other lines of its record."""
    found: list[Condition] = []
    signs = [s for s in (part.after, part.before) if s and not is_label(s)] if part else []
    if signs and all(signs[0] in place.phrase.text for place in places):
        # A line of several values is known by what parts them.
        found.append(HasText(has=signs[0], weight=_USUAL))
    if form := _form_of([place.mark.text for place in places]):
        found.append(Matches(regex=form, weight=_USUAL))
    return tuple(found)


def _form_of(texts: list[str]) -> str:
    """Return a regular expression for identifiers of one form, which tells them from figures."""
    if all(text.isdigit() and len(text) >= _IDENTIFIER for text in texts):
        return rf"\d{{{_IDENTIFIER - 1},}}(\W\d+)?"
    forms = set(map(shape_of, texts))
    coded = all(broad_kind(text) == "code" for text in texts)
    shown = len(set(texts)) > 1 or not texts[0].isalnum()
    return forms.pop() if coded and shown and len(forms) == 1 else ""
