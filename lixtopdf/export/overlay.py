"""A picture of a page with its elements coloured by role, numbered in reading order."""

from collections.abc import Sequence
from io import BytesIO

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

# In pixels a point: body text is legible.
_SCALE = 1.5
# In pixels.
_LEGEND_WIDTH = 140
_LEGEND_PITCH = 22
_PADDING = 2
# The opacity of a tint, in hexadecimal: text stays readable under it.
_TINT = "28"


def overlay_png(document: Document, number: int, elements: Sequence[Element]) -> bytes:
    """Return the page as it is displayed, with a legend of the roles at its right."""
    from PIL import Image, ImageDraw, ImageFont

    raster = document.render(number, _SCALE)
    size = raster.width, raster.height
    height = max(raster.height, _LEGEND_PITCH * (len(COLOURS) + 1))
    picture = Image.new("RGB", (raster.width + _LEGEND_WIDTH, height), "#f4f4f4")
    picture.paste(Image.frombytes("RGB", size, raster.samples, "raw", "RGB", raster.stride))
    draw, font = ImageDraw.Draw(picture, "RGBA"), ImageFont.load_default(13)
    page = document.page(number)
    for place, element in enumerate(elements, 1):
        x0, y0, x1, y1 = (edge * raster.scale for edge in page.to_display(element.box))
        colour = COLOURS[element.role]
        draw.rectangle((x0 - _PADDING, y0, x1 + _PADDING, y1), colour + _TINT, colour)
        draw.text((x0 - 2 * _PADDING, y0), str(place), colour, font, anchor="rt")
    for place, (role, colour) in enumerate(COLOURS.items(), 1):
        x, y = raster.width + 12, place * _LEGEND_PITCH
        draw.rectangle((x, y - 7, x + 14, y + 7), colour)
        draw.text((x + 22, y), role.replace("-", " "), "black", font, anchor="lm")
    file = BytesIO()
    picture.save(file, "png", compress_level=3)
    return file.getvalue()
