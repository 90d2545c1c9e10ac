"""Reading and writing a user's file, with failures worded for the user."""

import mimetypes
import os
from pathlib import Path

from dtviz.errors import InputError
from dtviz.tables.limits import MAX_BYTES

# The formats that Python's own list of extensions lacks, in some version or in all.
OTHER_FORMATS = (
    *(".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".rtf", ".webp", ".emf", ".wmf"),
    *(".arff", ".parquet", ".pkl", ".db", ".sqlite", ".gz", ".yaml", ".yml", ".toml", ".ipynb"),
    *(".r", ".java", ".cpp", ".sql", ".gv", ".mmd", ".mermaid", ".dtviz.json"),
)


def check_name(path: str | os.PathLike[str], what: str, *extensions: str) -> None:
    """Refuses a name that promises some format other than those of `extensions`."""
    known = [*mimetypes.MimeTypes().types_map[True], *OTHER_FORMATS]
    promised = max(filter(str(path).lower().endswith, known), key=len, default=None)
    if promised and promised not in extensions:
        raise InputError(
            f"“{path}” is named as a {promised} file, but would hold {what}. "
            f"End its name in {extensions[0]}."
        )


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
