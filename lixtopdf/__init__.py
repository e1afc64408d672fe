"""Click a record in a PDF, get every record of every similar PDF.

    wrapper = lixtopdf.Wrapper.load("wrapper.xml")
    frame = wrapper.to_pandas("invoices/")

The names below are imported when first used, so that the command line starts quickly.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lixtopdf.api import DocumentWarning, Wrapper, learn, open_pdf, structure, suggest, tables
    from lixtopdf.errors import DocumentError, ExampleError, LixtoError, PasswordError, WrapperError
    from lixtopdf.extract.result import Result, Status

__all__ = [
    "DocumentError",
    "DocumentWarning",
    "ExampleError",
    "LixtoError",
    "PasswordError",
    "Result",
    "Status",
    "Wrapper",
    "WrapperError",
    "learn",
    "open_pdf",
    "structure",
    "suggest",
    "tables",
]

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'lixtopdf' has no attribute {name!r}")
        from lixtopdf import api, errors

        return getattr(errors, name, None) or getattr(api, name)

    def __dir__():
        return __all__
