"""Categories: the spellings of one value share one label."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtviz.tables.values.cells import (
    Array,
    Cells,
    cells_of,
    distinct,
    matches,
    narrow,
    series_cells,
)
from dtviz.wording import listed, quote


def keys(labels: Cells, fold_case: bool = True) -> Cells:
    """Text that is equal for labels that differ only in spaces, Unicode form or letter case."""
    spaced = pc.binary_join(pc.ascii_split_whitespace(narrow(labels).cast(pa.string())), " ")
    spaced = pc.ascii_trim_whitespace(spaced)
    if not fold_case:
        return spaced
    return pc.replace_substring(pc.utf8_lower(pc.utf8_upper(spaced)), "ß", "ss")


def categorical(codes: Array, labels: Cells) -> "pd.Categorical[Any]":
    return pd.Categorical.from_codes(codes, pd.Index(pd.array(labels, dtype="str")), validate=False)


def labels_of(values: "pd.Categorical[Any]") -> Cells:
    return series_cells(values.categories)


def recode(codes: Array, new: Array) -> Array:
    """Look each code up in `new`; -1 stays -1."""
    return np.concatenate([new, [-1]], dtype=np.int32).take(codes)


def exact_categories(
    cells: Cells, order: Sequence[str] = (), which: Array | None = None
) -> "pd.Categorical[Any]":
    """One category for each text: those of `order`, then the others as they appear.

    With `which`, row i has the text `cells[which[i]]`, or none for -1.
    """
    labels, codes = distinct(cells)
    if order:
        labels, positions = distinct(pa.concat_arrays([cells_of(order), labels.cast(pa.string())]))
        codes = recode(codes, positions[len(order) :])
    return categorical(codes if which is None else recode(which, codes), labels)


def _variants(labels: Cells, groups: Array) -> str:
    shared = np.flatnonzero(np.bincount(groups) > 1)
    spellings = (labels.filter(groups == group)[:4].to_pylist() for group in shared[:3])
    return listed([" / ".join(map(quote, texts)) for texts in spellings], total=len(shared))


def merge_spellings(
    cells: Cells, merge_case: bool | None, prefer: Sequence[str] = (), uses: Array | None = None
) -> tuple[Cells, bool | None, list[str]]:
    """Give each value one spelling: a preferred one, or else its commonest.

    Returns the cells, `merge_case` (now False if codes such as AA and Aa were kept apart), notes.
    """
    labels, codes = distinct(cells)
    merged, groups = distinct(keys(labels, merge_case is not False))
    notes = []
    if len(merged) < len(labels) and merge_case is None and matches(labels, r"^\pL{1,2}$").all():
        notes.append(
            f"{_variants(labels, groups)} look like codes and were kept apart. "
            "Merge letter case if they are one value."
        )
        merge_case = False
        merged, groups = distinct(keys(labels, fold_case=False))
    if len(merged) == len(labels):
        return cells, merge_case, notes
    notes.append(f"{_variants(labels, groups)} read as one value.")
    uses = np.bincount(codes[codes >= 0], None if uses is None else uses[codes >= 0])
    preferred = np.asarray(pc.is_in(labels, pa.array(prefer, labels.type)))
    ranked = np.lexsort((-uses, ~preferred, groups))
    best = ranked[np.unique(groups[ranked], return_index=True)[1]]
    return labels.take(pa.array(recode(codes, best[groups]), mask=codes < 0)), merge_case, notes
