"""An exception for each failure status of the library."""

from ._library import Result, Status


class Error(Exception):
    """A call of the library failed. The message has the cause."""


class BadInputError(Error, ValueError):
    """An argument is out of range, or cannot be used with another."""


class OutOfMemoryError(Error, MemoryError):
    """The call does not fit in memory_bytes, or an allocation failed."""


class CheckFailedError(Error):
    """A solution is invalid, or a count differs from the published one."""


class JournalError(Error, OSError):
    """A journal could not be opened, read or written."""


ERROR_TYPES: dict[int, type[Error]] = {
    Status.BAD_INPUT: BadInputError,
    Status.NO_MEMORY: OutOfMemoryError,
    Status.CHECK_FAILED: CheckFailedError,
    Status.IO_ERROR: JournalError,
}


def require_success(status: int, result: Result) -> None:
    if status != Status.OK:
        raise ERROR_TYPES.get(status, Error)(result.message.decode(errors="replace"))
