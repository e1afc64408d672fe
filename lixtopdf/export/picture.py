"""A picture of a page to draw on, with a legend at its right."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import Box

# In pixels a point: body text is legible.
_SCALE = 1.5
# In pixels.
_LEGEND_WIDTH = 200
_LEGEND_PITCH = 22
_PADDING = 2
# The opacity of a tint, in hexadecimal: text stays readable under it.
_TINT = "34"


class Look(NamedTuple):
    """What a kind of box is called, and how it is drawn."""

    name: str
    colour: str
    tinted: bool = True


class Picture:
    """Boxes are on the page as it is displayed."""

    def __init__(self, document: Document, number: int, legend: Sequence[Look]) -> None:
        from PIL import Image, ImageDraw, ImageFont

        raster = document.render(number, _SCALE)
        size = raster.width, raster.height
        height = max(raster.height, _LEGEND_PITCH * (len(legend) + 1))
        self._image = Image.new("RGB", (raster.width + _LEGEND_WIDTH, height), "#f4f4f4")
        self._image.paste(Image.frombytes("RGB", size, raster.samples, "raw", "RGB", raster.stride))
        self._draw, self._font = ImageDraw.Draw(self._image, "RGBA"), ImageFont.load_default(13)
        self._scale = raster.scale
        for place, (name, colour, tinted) in enumerate(legend, 1):
            x, y = raster.width + 12, place * _LEGEND_PITCH
            self._draw.rectangle((x, y - 7, x + 14, y + 7), colour if tinted else None, colour)
            self._draw.text((x + 22, y), name, "black", self._font, anchor="lm")

    def draw(self, box: Box, look: Look, tag: str = "") -> None:
        """Draw a box, and the tag to its left."""
        x0, y0, x1, y1 = (edge * self._scale for edge in box)
        tint = look.colour + _TINT if look.tinted else None
        self._draw.rectangle((x0 - _PADDING, y0, x1 + _PADDING, y1), tint, look.colour)
        if tag:
            self._draw.text((x0 - 2 * _PADDING, y0), tag, look.colour, self._font, anchor="rt")

    def png(self) -> bytes:
        file = BytesIO()
        self._image.save(file, "png", compress_level=3)
        return file.getvalue()
