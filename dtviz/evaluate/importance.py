"""Which columns the tree relies on."""

import numpy as np

from dtviz.lesson import Model


def importance(model: Model) -> dict[int, float]:
    """Each tested column's share of the gain, with splits weighted by their rows; largest first."""
    tree = model.tree
    inner = np.array([node for node, _ in tree.walk() if not tree.is_leaf(node)], np.intp)
    columns = tree.splits.column[inner]
    gains = np.bincount(
        columns, np.maximum(tree.gain[inner], 0) * tree.summary.weighted().weight[inner]
    )
    shares = {
        int(column): float(gains[column] / (gains.sum() or 1)) for column in np.unique(columns)
    }
    return dict(sorted(shares.items(), key=lambda item: -item[1]))
