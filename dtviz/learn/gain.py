"""What a split is worth: the impurity that it removes."""

from collections.abc import Sequence

import numpy as np

from dtviz.learn.arrays import TINY, Floats
from dtviz.learn.groups import Group
from dtviz.learn.impurity import Impurity, entropy


def remainder(branches: Sequence[Group], impurity: Impurity = entropy) -> Floats:
    """The impurity left after a split: each branch's own, once for each of its rows.

    Books divide this by the node's rows. Left undivided, branches simply add up.
    """
    first, *others = (branch.n * impurity(branch) for branch in branches)
    return sum(others, first)


def information_gain(node: Group, remainder: Floats, impurity: Impurity = entropy) -> Floats:
    """The node's impurity, less the average of what is left in its branches."""
    return impurity(node) - remainder / node.n


def gain_ratio(gain: Floats | float, split_info: Floats | float) -> Floats:
    """Charges a split for having many branches: `split_info` is the entropy of their sizes."""
    return np.asarray(np.where(split_info > 1e-12, gain, 0) / np.maximum(split_info, TINY))
