"""Where a page draws pictures. A text page that kept them would decode them all."""

from dataclasses import dataclass
from typing import Any

from pymupdf import mupdf

from lixtopdf.spatial.box import Box, shared

_EVERYWHERE = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)


@dataclass(frozen=True, slots=True)
class Picture:
    box: Box
    may_cover: bool
    """It is opaque, and was drawn after some text."""


class _Device(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.pictures: list[Picture] = []
        self._after_text = False
        self.use_virtual_fill_image()
        self.use_virtual_fill_image_mask()
        self.use_virtual_fill_text()

    def fill_text(self, *arguments: Any) -> None:
        self._after_text = True
        self.use_virtual_fill_text(False)

    def fill_image(self, context: Any, image: Any, matrix: Any, alpha: float, *rest: Any) -> None:
        self._add(matrix, self._after_text and alpha == 1 and image.mask is None)

    def fill_image_mask(self, context: Any, image: Any, matrix: Any, *rest: Any) -> None:
        self._add(matrix, False)

    def _add(self, matrix: Any, may_cover: bool) -> None:
        whole = mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, matrix)
        box = mupdf.ll_fz_intersect_rect(whole, mupdf.ll_fz_device_current_scissor(self.m_internal))
        self.pictures.append(Picture(Box(box.x0, box.y0, box.x1, box.y1), may_cover))


def pictures_of(drawn: mupdf.FzDisplayList, matrix: mupdf.FzMatrix, page: Box) -> list[Picture]:
    device = _Device()
    run(drawn, device, matrix)
    return [
        Picture(box, picture.may_cover)
        for picture in device.pictures
        if (box := shared(picture.box, page))
    ]


def run(
    drawn: mupdf.FzDisplayList,
    device: mupdf.FzDevice,
    matrix: mupdf.FzMatrix,
    area: mupdf.FzRect = _EVERYWHERE,
) -> None:
    """Play a page to a device."""
    mupdf.fz_run_display_list(drawn, device, matrix, area, mupdf.FzCookie())
    mupdf.fz_close_device(device)
