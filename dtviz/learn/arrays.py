"""Names for arrays, and groups that lie one after another in a flat array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]

TINY = 1e-150  # stands in for 0 in a logarithm or a divisor, and can still be squared


def count_up(sizes: Ints) -> Ints:
    """0, 1, ... within each group: sizes 2 and 3 give 0, 1, 0, 1, 2."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def count_in(flags: Bools, starts: Ints) -> Ints:
    """How many are true in each group. Cast beforehand, since `reduceat` would hold the GIL."""
    return np.add.reduceat(flags.astype(np.int32), starts, dtype=np.int32).astype(np.intp)
