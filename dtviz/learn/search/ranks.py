"""Sort each column once. From then on the search handles only each value's rank."""

from functools import cache

import numpy as np

from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.search.threads import in_parallel

RANK_BITS = 22
BLANK = (1 << RANK_BITS) - 1  # the rank of a blank: after every value


class Ranks:
    """`of[column, row]` is a number's position among its column's values, or a category's code."""

    def __init__(self, x: Floats, categories: Ints):
        _keep_freed_memory()
        self.of = np.empty(x.shape, np.int32)

        def rank(column: int) -> Floats:
            if categories[column]:
                self.of[column] = np.nan_to_num(x[column], nan=BLANK)
                return np.arange(categories[column], dtype=float)
            values, self.of[column] = np.unique(x[column], return_inverse=True)
            self.of[column][np.isnan(x[column])] = BLANK
            known: Floats = values[~np.isnan(values)]
            return known

        values = in_parallel(rank, range(len(x)), x.shape[1])
        self._first = np.cumsum([0, *map(len, values)])
        self._values: Floats = np.concatenate([*values, [np.nan]])

    def distinct(self, column: int) -> Floats:
        """A column's distinct values, in order."""
        return self._values[self._first[column] : self._first[column + 1]]

    def value(self, columns: Ints, ranks: Ints) -> Floats:
        """The value behind each rank; NaN for a blank."""
        return self._values[np.where(ranks == BLANK, -1, self._first[columns] + ranks)]


@cache
def _keep_freed_memory() -> None:
    """glibc hands freed blocks back to the system until it has seen a larger one freed.

    Each of the search's arrays would then be paged in afresh, which doubles a small table's time.
    See mallopt(3).
    """
    np.empty(31 << 20, np.uint8)
