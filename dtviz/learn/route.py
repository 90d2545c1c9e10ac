"""The one function that sends samples down a split, for growing, pruning and predicting."""

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats, count_up
from dtviz.learn.data import Samples
from dtviz.learn.split import NOWHERE, SHARED, Splits

MAX_SAMPLES = 10_000_000


def route(
    splits: Splits, x: Floats, samples: Samples, sizes: Floats | None = None
) -> tuple[Samples, Samples]:
    """Move samples from split nodes to their children. Gives those that moved and that stayed.

    A shared blank is divided in proportion to `sizes`, the children's training weights. While
    training there are none yet, and the samples with a known value set the proportions.
    """
    values = x.ravel().take(splits.column.take(samples.nodes) * np.intp(x.shape[1]) + samples.rows)
    branch = splits.branches(samples.nodes, values)
    moved = Samples(samples.rows, splits.first_child.take(samples.nodes) + branch, samples.weights)
    if not len(branch) or branch.min() >= 0:
        return moved, samples[:0]
    moved, shared = moved[branch >= 0], samples[branch == SHARED]
    return Samples.join([moved, _share(splits, shared, moved, sizes)]), samples[branch == NOWHERE]


def _share(splits: Splits, blanks: Samples, known: Samples, sizes: Floats | None) -> Samples:
    """A piece of each blank sample for every child that has rows."""
    parents, parent = np.unique(blanks.nodes, return_inverse=True)
    counts = splits.child_count[parents]
    children = np.repeat(splits.first_child[parents], counts) + count_up(counts)
    if sizes is None:
        sizes = np.bincount(known.nodes, known.weights, children.max(initial=0) + 1).astype(float)
    family = np.repeat(np.arange(len(parents)), counts)[sizes[children] > 0]
    children = children[sizes[children] > 0]
    shares = sizes[children] / np.bincount(family, sizes[children])[family]

    counts = np.bincount(family, minlength=len(parents))
    pieces = counts[parent]
    check_samples(pieces.sum() + len(known))
    which = np.repeat((np.cumsum(counts) - counts)[parent], pieces) + count_up(pieces)
    weights = np.repeat(blanks.weights, pieces) * shares[which]
    return Samples(np.repeat(blanks.rows, pieces), children[which], weights)


def check_samples(count: float) -> None:
    if count > MAX_SAMPLES:
        raise InputError(
            f"Sharing the blanks among branches makes more than {MAX_SAMPLES:,} pieces of rows. "
            "Set a depth limit, send blanks to the best side, or leave out the emptiest columns."
        )
