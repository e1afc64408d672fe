"""Names the functions of the job modules without importing them.

The window writes `partial(remote.pages.render, ...)`, which is type-checked as usual, but only
the worker loads that module, and with it PyMuPDF.
"""

import importlib
from functools import partial
from typing import TYPE_CHECKING

__all__ = ["clicks", "exports", "overlays", "pages", "replays", "teaching"]


def _call(module: str, function: str, *args: object, **kwargs: object) -> object:
    return getattr(importlib.import_module(module), function)(*args, **kwargs)


class _Module:
    def __init__(self, name: str) -> None:
        self._name = f"{__package__}.{name}"

    def __getattr__(self, function: str) -> object:
        return partial(_call, self._name, function)


if TYPE_CHECKING:
    from lixtopdf.gui.jobs import clicks, exports, overlays, pages, replays, teaching
else:
    clicks, exports, overlays, pages, replays, teaching = map(_Module, __all__)
