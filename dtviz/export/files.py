"""Reading and writing a user's file, with failures worded for the user."""

import os
from pathlib import Path

from dtviz.errors import InputError
from dtviz.tables.limits import MAX_BYTES


def read_file(path: str | os.PathLike[str]) -> bytes:
    """One byte past the limit at most, which is enough for the reader to refuse it."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise _failure("open", path, error) from None


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    try:
        Path(path).expanduser().write_bytes(data)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise _failure("write", path, error) from None


def _failure(verb: str, path: object, error: Exception) -> InputError:
    reason = getattr(error, "strerror", None) or "not a path"
    return InputError(f"Cannot {verb} “{path}”: {reason}. Check the path.")
