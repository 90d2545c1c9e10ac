"""Bytes to text. No plain call of chardet or charset-normalizer reads files of mostly digits."""

import codecs

from dtviz.errors import InputError
from dtviz.tables.formats.documents import FORMATS
from dtviz.wording import quote

_ODDS: dict[str | None, float] = {"Windows-1252": 1.5}


def _telling(data: bytes) -> bytes:
    """The lines that show the encoding, which rows of plain digits would drown out."""
    if data.isascii():
        return data[:10_000]
    if b"\0" in data:  # UTF-16 and binary files cannot be cut at a line feed
        return data
    return b"\n".join(dict.fromkeys(line for line in data.split(b"\n") if not line.isascii()))


def _likeliest(data: bytes) -> str | None:
    """A lone £ or ° scores alike in several encodings; then the commonest, cp1252, wins."""
    import chardet

    told, era = _telling(data), chardet.EncodingEra.MODERN_WEB
    found = chardet.detect_all(
        told, ignore_threshold=True, max_bytes=len(told) + 1, encoding_era=era
    )
    best = max(found, key=lambda one: one["confidence"] * _ODDS.get(one["encoding"], 1))
    return best["encoding"]


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of the encoding that was used."""
    guess = encoding or _likeliest(data)
    try:
        used = codecs.lookup(guess or "utf-8").name
        text = data.decode(used)
    except UnicodeError as error:
        if guess is None:
            raise InputError(
                f"The file is not text, nor a table in a known format. {FORMATS}"
            ) from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"Line {line:,} is not {guess} text. Set another encoding.") from None
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding {quote(str(guess))}. Try utf-8 or cp1252."
        ) from None
    return text, "utf-8" if encoding is None and used == "ascii" else used
