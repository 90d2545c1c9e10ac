"""Compressed files, measured before they are trusted."""

import gzip
import io
import lzma
import zipfile
import zlib

from dtviz.errors import InputError
from dtviz.tables.limits import MAX_BYTES, UNPACKED, check_size
from dtviz.wording import quoted

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
)


def unpack(data: bytes) -> bytes:
    """The file inside a gzip or zip archive. Anything else, workbooks too, is returned as it is."""
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
            check_size(len(data), UNPACKED)
        if data.startswith(b"PK\x03\x04"):
            inner = _only_file(data)
            # It may be a workbook in turn, whose size needs the same check.
            data = _only_file(inner) if inner is not data and inner[:4] == b"PK\x03\x04" else inner
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            "The file is damaged, cut short or locked with a password. Save or download it again."
        ) from None
    return data


def _only_file(data: bytes) -> bytes:
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_size(sum(member.file_size for member in archive.infolist()), UNPACKED)
    names = [
        name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name
    ]
    if {"[Content_Types].xml", "content.xml"} & set(names):
        return data
    if len(names) != 1:
        raise InputError(
            f"The archive holds {quoted(names) or 'nothing'}. Unpack it and pick one file."
        )
    with archive.open(names[0]) as member:
        return member.read(MAX_BYTES)
