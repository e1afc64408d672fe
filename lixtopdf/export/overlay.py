"""A picture of a page with its elements coloured by role, numbered in reading order."""

from collections.abc import Sequence

from lixtopdf.export.picture import Look, Picture
from lixtopdf.layout.document import Document
from lixtopdf.understand.element import Element, Role

COLOURS = {
    Role.TITLE: "#b0003a",
    Role.HEADING: "#e53935",
    Role.PARAGRAPH: "#1e78d2",
    Role.LIST_ITEM: "#2e9d42",
    Role.CAPTION: "#e07b00",
    Role.FOOTNOTE: "#8d6040",
    Role.TABLE: "#8e24aa",
    Role.FIGURE: "#00969c",
    Role.FORMULA: "#e03fa8",
    Role.CODE: "#3a3f9e",
    Role.KEY_VALUE: "#8a8f00",
    Role.PAGE_HEADER: "#607d8b",
    Role.PAGE_FOOTER: "#858585",
    Role.PAGE_NUMBER: "#303030",
}

_LOOKS = {role: Look(role.replace("-", " "), colour) for role, colour in COLOURS.items()}


def overlay_png(document: Document, number: int, elements: Sequence[Element]) -> bytes:
    """Return the page as it is displayed, with a legend of the roles at its right."""
    picture, page = Picture(document, number, list(_LOOKS.values())), document.page(number)
    for place, element in enumerate(elements, 1):
        picture.draw(page.to_display(element.box), _LOOKS[element.role], str(place))
    return picture.png()
