"""One split of one node, worked out line by line as on paper."""

from dataclasses import dataclass, replace

import numpy as np

from dtviz.learn.data import Data, Entries, Floats
from dtviz.learn.impurity import TINY, Summary, summarise, x_log_x
from dtviz.learn.settings import Settings
from dtviz.learn.split import SHARED, Test


@dataclass(frozen=True)
class Working:
    test: Test
    scored: Summary  # of one node: the rows that took a branch, so not the shared blanks
    branches: Summary
    shares: Floats  # of the scored rows, in each branch
    blanks: float  # the weight of the rows with a blank
    known_share: float  # of the node's rows, scored
    after: float  # the branches' weighted impurity
    gain: float
    split_info: float

    @property
    def divides(self) -> bool:
        return bool(np.count_nonzero(self.shares) > 1)


def work_out(data: Data, settings: Settings, entries: Entries, test: Test) -> Working:
    values = data.x[test.column, entries.rows]
    branch = test.branches(values)
    taken = entries[branch >= 0]
    scored = summarise(data, settings, taken.moved(0), 1)
    count = test.branch_count(data.categories)
    branches = summarise(data, settings, taken.moved(branch[branch >= 0]), count)

    weight, before = entries.weights.sum(), float(scored.impurity[0])
    shares = branches.weight / max(scored.weight[0], TINY)
    known_share = float(scored.weight[0] / weight) if len(taken) < len(entries) else 1.0
    after = float(shares @ branches.impurity)
    gain = known_share * (before - after) if before - after > 1e-12 * before else 0.0
    sizes = np.append(branches.weight / weight, max(1 - known_share, 0))
    split_info = float(0.0 - x_log_x(sizes).sum() * settings.nat)
    blanks = float(entries.weights[np.isnan(values)].sum())
    return Working(test, scored, branches, shares, blanks, known_share, after, gain, split_info)


def with_blanks_placed(data: Data, settings: Settings, entries: Entries, test: Test) -> Working:
    """The working of a test that does not yet say where blanks go."""
    shared = work_out(data, settings, entries, replace(test, blank=SHARED))
    if settings.missing == "fractional":
        return shared
    sides = np.flatnonzero(shared.shares) if len(shared.shares) > 2 else np.array([1, 0])
    if not shared.blanks:
        larger = sides[shared.shares[sides].argmax()]
        return replace(shared, test=replace(test, blank=int(larger)))
    workings = (work_out(data, settings, entries, replace(test, blank=int(s))) for s in sides)
    return max(workings, key=lambda working: (working.divides, working.gain), default=shared)
