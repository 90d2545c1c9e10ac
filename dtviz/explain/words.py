"""Numbers, counts and names of things, worded the same way everywhere."""

from dataclasses import dataclass

import numpy as np

from dtviz.explain.criteria import WORDINGS
from dtviz.learn.arrays import Floats
from dtviz.learn.settings import Settings
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model
from dtviz.wording import clip as clip
from dtviz.wording import count as count
from dtviz.wording import listed as listed
from dtviz.wording import weight as weight


@dataclass(frozen=True)
class Terms:
    """What the criterion in use and its gain are called."""

    impurity: str  # in a sentence
    symbol: str  # in a formula
    gain: str
    unit: str  # with its leading space, or empty
    score: str  # what ranks the candidates


def terms(settings: Settings) -> Terms:
    own = WORDINGS[settings.criterion]
    unit = information_unit(settings) if settings.criterion == "entropy" else ""
    score = own.gain if settings.choose == "gain" else "gain ratio"
    return Terms(own.impurity, own.symbol, own.gain, unit, score)


def information_unit(settings: Settings) -> str:
    return {2: " bits", "e": " nats", 10: " dits"}[settings.log_base]


def figure(value: float) -> str:
    """Three decimals, unless that would hide or drown the number. Halves round up, as by hand."""
    if 1e-5 <= abs(value) < 0.0005:
        return f"{value:.5f}" if abs(value) >= 1e-4 else f"{value:.6f}"
    if value and not 0.0005 <= abs(value) < 1e12:
        return f"{value:.3e}".replace("e-0", "e-").replace("e+", "e")
    return f"{value * (1 + 1e-14) + 0.0:,.3f}"


def percent(share: float) -> str:
    """Never 100% or 0% unless it is so."""
    rounded = f"{share:.1%}".replace(".0%", "%")
    if 1e-9 < share < 1 - 1e-9 and rounded in ("0%", "100%"):
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return rounded


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def class_name(model: Model, code: int) -> str:
    """A class that is a bare number needs its column's name: '549 0' would mean nothing."""
    label = model.encoded.classes[code]
    return f"{model.lesson.target}={label}" if label.lstrip("-+.")[:1].isdigit() else label


def classes_in(model: Model, value: Floats) -> list[int]:
    """The classes present, in one order for every node: the table's largest first."""
    order: list[int] = np.argsort(-model.grown.summary.value[0], kind="stable").tolist()
    return [code for code in order if value[code] > 0]


def class_counts(model: Model, value: Floats, most: int | None = None) -> str:
    """'2 Yes, 3 No'. Of more than `most` classes, the smallest are counted together."""
    present, rest = classes_in(model, value), []
    if most and len(present) > most:
        present.sort(key=lambda code: -value[code])
        rest = [f"{weight(value[present[most - 1 :]].sum())} in other classes"]
        del present[most - 1 :]
    return ", ".join([f"{weight(value[c])} {class_name(model, c)}" for c in present] + rest)


def mean(model: Model, value: float) -> str:
    """A predicted number, with enough digits to tell it from the other nodes' predictions."""
    spread = float(model.grown.summary.spread(model.settings)[0]) or abs(value) or 1
    decimals = max(3, 2 - int(np.floor(np.log10(spread))))
    if decimals > 8 or abs(value) >= 1e15:
        digits = 4 + max(0, int(np.log10(abs(value) / spread))) if value else 4
        return f"{value:.{min(digits, 15)}g}"
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".")


def prediction(model: Model, tree: DecisionTree, node: int) -> str:
    answer = tree.predictions[node]
    return mean(model, answer) if tree.regression else class_name(model, answer)


def answer_says_all(tree: DecisionTree, node: int) -> bool:
    """Whether a leaf's contents would only repeat its answer: one class, or a mean."""
    return tree.regression or not tree.summary.impurity[node]


def contents(model: Model, tree: DecisionTree, node: int, most: int | None = None) -> str:
    """What a node's rows hold: '9 Yes, 5 No', or 'mean 39.786'."""
    value = tree.summary.value[node]
    if not tree.summary.weight[node]:
        return "no rows"
    return f"mean {mean(model, value[0])}" if tree.regression else class_counts(model, value, most)
