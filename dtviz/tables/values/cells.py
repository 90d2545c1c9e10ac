"""A column of text cells, held by Arrow, with null for a blank."""

import unicodedata
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dtviz.wording import count, quoted

Cells: TypeAlias = pa.Array
Mask: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]

# "None" is a value, and so are "Na" and "Nan": an element and a name.
MISSING = (
    *("?", "？", "NA", "N/A", "n/a", "N/a", "NaN", "nan", "NAN", "<NA>", "NaT"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"),
    *("#ERROR!", "#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#¡DIV/0!", "#¡VALOR!", "#N/D"),
)
SPACES = "\0 \t\r\n\v\f\xa0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
_NARROW = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | {zero + digit: 0x30 + digit for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
    | dict.fromkeys(map(ord, SPACES), 0x20)
    | {ord("−"): ord("-"), ord("’"): ord("'"), ord("￥"): ord("¥")}
)


def cells_of(texts: Iterable[str | None]) -> Cells:
    texts = [text or None for text in texts]
    try:
        return pa.array(texts, pa.string())
    except UnicodeEncodeError:  # half of a surrogate pair
        return pa.array([text and text.encode(errors="replace") for text in texts], pa.string())


def series_cells(texts: Any) -> Cells:
    """The cells of a pandas Series or Index of dtype str."""
    cells = pa.array(texts, pa.string())
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def texts_of(cells: Cells) -> list[str]:
    return [text or "" for text in cells.to_pylist()]


def mask(flags: pa.Array) -> Mask:
    return np.asarray(flags.fill_null(False))


def matches(cells: Cells, pattern: str) -> Mask:
    return mask(pc.match_substring_regex(cells, pattern))


def blank_where(cells: Cells, where: Mask) -> Cells:
    return pc.if_else(where, None, cells) if where.any() else cells


def sample(cells: Cells, size: int = 200) -> Cells:
    """Some filled cells from all along the column."""
    filled = cells.drop_null() if cells.null_count else cells
    return filled.take(np.arange(0, len(filled), max(1, len(filled) // size)))


def distinct(cells: Cells) -> tuple[Cells, Array]:
    """The different texts in order of appearance, and each cell's index in them or -1."""
    encoded = cells.dictionary_encode()
    indices = encoded.indices
    return encoded.dictionary, np.asarray(indices.fill_null(-1) if indices.null_count else indices)


def narrow(cells: Cells) -> Cells:
    """One Unicode form, with ASCII for full-width letters, other digits and special spaces."""
    wide = mask(pc.invert(pc.string_is_ascii(cells)))
    if not wide.any():
        return cells
    texts = cells.filter(wide).to_pylist()
    plain = [unicodedata.normalize("NFC", text).translate(_NARROW) for text in texts]
    return pc.replace_with_mask(cells, wide, pa.array(plain, cells.type))


def tidy(
    cells: Cells, markers: tuple[str, ...] | None, uses: Array | None = None
) -> tuple[Cells, list[str]]:
    """Trim the cells and blank the missing ones; with a note, if any was not plainly empty.

    `uses` says how many cells each stands for, when only the distinct ones are given.
    """
    cells = pc.utf8_trim(cells, SPACES)
    words = ["", *(word.strip(SPACES) for word in (MISSING if markers is None else markers))]
    gone = mask(pc.is_in(cells, pa.array(words, cells.type)))
    if not gone.any():
        return cells, []
    total = int(gone.sum() if uses is None else uses[gone].sum())
    found = texts_of(cells.filter(gone).unique())
    what = quoted([word for word in found if word]) or "only spaces"
    return blank_where(cells, gone), [f"{count(total, 'cell')} with {what} read as missing."]
