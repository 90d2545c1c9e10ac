"""Sort each column once. From then on the search handles only each value's rank."""

from functools import cache

import numpy as np

from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.search.threads import in_parallel

RANK_BITS = 22
BLANK = (1 << RANK_BITS) - 1  # the rank of a blank: after every value
FEW_VALUES = 1 << 12  # whole numbers that span less are counted, not sorted


class Ranks:
    """`of[column, row]` is a number's position among its column's values, or a category's code."""

    def __init__(self, x: Floats, categories: Ints):
        _keep_freed_memory()
        self.of = np.empty(x.shape, np.int32)
        self.has_blanks = np.zeros(len(x), bool)

        def rank(column: int) -> Floats:
            blank = np.isnan(x[column])
            self.has_blanks[column] = blank.any()
            known = np.flatnonzero(~blank) if self.has_blanks[column] else slice(None)
            self.of[column] = BLANK
            if categories[column]:
                self.of[column, known] = x[column, known]
                return np.arange(categories[column], dtype=float)
            values, self.of[column, known] = _unique(x[column, known])
            return values

        values = in_parallel(rank, range(len(x)), x.shape[1])
        self.counts: Ints = np.array(list(map(len, values)), np.intp)  # each column's values
        self._first = np.cumsum([0, *self.counts])
        self._values: Floats = np.concatenate([*values, [np.nan]])

    def distinct(self, column: int) -> Floats:
        """A column's distinct values, in order."""
        return self._values[self._first[column] : self._first[column + 1]]

    def value(self, columns: Ints, ranks: Ints) -> Floats:
        """The value behind each rank; NaN for a blank."""
        return self._values[np.where(ranks == BLANK, -1, self._first[columns] + ranks)]


def _unique(values: Floats) -> tuple[Floats, Ints]:
    """The distinct values in order, and each value's position among them."""
    if len(values) > FEW_VALUES and np.abs(values).max() < FEW_VALUES:
        whole = values.astype(np.intp)
        if np.array_equal(whole, values):
            whole += FEW_VALUES
            occurs = np.bincount(whole) > 0
            distinct = (np.flatnonzero(occurs) - FEW_VALUES).astype(float)
            return distinct, (occurs.cumsum() - 1).take(whole)
    return np.unique(values, return_inverse=True)


@cache
def _keep_freed_memory() -> None:
    """glibc hands freed blocks back to the system until it has seen a larger one freed.

    Each of the search's arrays would then be paged in afresh, which doubles a small table's time.
    See mallopt(3).
    """
    np.empty(31 << 20, np.uint8)
