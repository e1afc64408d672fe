"""The errors that users are meant to see, and the exit status that goes with each."""

from enum import IntEnum


class ExitStatus(IntEnum):
    OK = 0
    NOT_ALL_OK = 1
    WRONG_CALL = 2


class LixtoError(Exception):
    """A failure whose message, one line, names its cause."""

    exit_status = ExitStatus.WRONG_CALL


class DocumentError(LixtoError):
    """A PDF could not be read. The message does not repeat the file's name."""

    exit_status = ExitStatus.NOT_ALL_OK


class PasswordError(DocumentError):
    """A PDF is locked, and the password is missing or wrong."""


class WrapperError(LixtoError):
    """A wrapper cannot be used."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class ExampleError(LixtoError):
    """The examples cannot be read, or no wrapper can be learnt from them."""
