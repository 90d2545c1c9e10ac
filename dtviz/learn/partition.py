"""The groups that one split makes of one node's samples, with each figure that a student needs."""

from dataclasses import dataclass, replace

import numpy as np

from dtviz.learn.arrays import TINY, Floats
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.groups import Counts
from dtviz.learn.settings import Settings
from dtviz.learn.split import SHARED, Split
from dtviz.learn.summary import Summary, summarise


@dataclass(frozen=True)
class Partition:
    split: Split
    scored: Summary  # of one node: the rows that took a branch, so not the shared blanks
    branches: Summary
    shares: Floats  # of the scored rows, in each branch, with any class weights
    blanks: float  # the weight of the rows with a blank
    known_share: float  # of the node's rows, scored
    after: float  # the branches' weighted impurity
    gain: float
    split_info: float

    @property
    def divides(self) -> bool:
        return bool(np.count_nonzero(self.shares) > 1)


def partition_by(
    data: TrainingSet, settings: Settings, samples: Samples, split: Split
) -> Partition:
    values = data.x[split.column, samples.rows]
    branch = split.branches(values)
    taken = samples[branch >= 0]
    scored = summarise(data, settings, taken.moved(0), 1)
    count = split.branch_count(data.categories)
    branches = summarise(data, settings, taken.moved(branch[branch >= 0]), count)

    before, known = float(scored.impurity[0]), float(scored.weighted().weight[0])
    shares, known_share = branches.weighted().weight / max(known, TINY), 1.0
    if len(taken) < len(samples):
        known_share = known / summarise(data, settings, samples.moved(0), 1).weighted().weight[0]
    after = float(shares @ branches.impurity)
    gain = known_share * (before - after) if before - after > 1e-12 * before else 0.0
    sizes = np.append(shares * known_share, max(1 - known_share, 0))
    split_info = max(float(settings.entropy(Counts(sizes))), 0.0)
    blanks = float(samples.weights[np.isnan(values)].sum())
    return Partition(split, scored, branches, shares, blanks, known_share, after, gain, split_info)


def partition_with_blanks(
    data: TrainingSet, settings: Settings, samples: Samples, split: Split
) -> Partition:
    """The partition of a split that does not yet say where blanks go."""
    shared = partition_by(data, settings, samples, replace(split, blank=SHARED))
    if settings.missing == "fractional":
        return shared
    sides = np.flatnonzero(shared.shares) if len(shared.shares) > 2 else np.array([1, 0])
    if not shared.blanks:
        larger = sides[shared.shares[sides].argmax()]
        return replace(shared, split=replace(split, blank=int(larger)))
    partitions = (
        partition_by(data, settings, samples, replace(split, blank=int(s))) for s in sides
    )
    return max(
        partitions, key=lambda partition: (partition.divides, partition.gain), default=shared
    )
