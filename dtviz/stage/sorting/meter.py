"""A node's impurity, parted into what a candidate gains and what it leaves."""

from dataclasses import dataclass

from dtviz.explain import words
from dtviz.learn.candidates import Candidate
from dtviz.lesson import Model


@dataclass(frozen=True)
class Meter:
    """Lengths are shares of the node's impurity."""

    score: str  # the figure that decides
    gained: float
    charged: float  # gained, but taken back by the threshold penalty
    left: str
    gain: str
    penalty: str = ""
    split_info: str = ""  # only where the gain ratio decides
    ratio: float = 0.0  # as a share of the highest in sight


def meter_of(model: Model, node: int, candidate: Candidate, highest: float) -> Meter:
    impurity = float(model.grown.summary.impurity[node])
    removed = candidate.gain + candidate.penalty
    left = impurity - removed if impurity - removed > 1e-9 * impurity else 0.0
    gained, whole = max(candidate.gain, 0), impurity or 1
    by_ratio = model.settings.choose == "gain_ratio"
    return Meter(
        words.figure(candidate.score),
        min(gained / whole, 1),
        max(removed - gained, 0) / whole,
        words.figure(left),
        words.figure(candidate.gain),
        words.figure(candidate.penalty) if candidate.penalty else "",
        words.figure(candidate.split_info) if by_ratio else "",
        max(candidate.score, 0) / highest if by_ratio and highest > 0 else 0,
    )
