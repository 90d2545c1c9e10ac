"""Numbers, counts and names of things, worded the same way everywhere."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dtviz.explain.criteria import WORDINGS
from dtviz.learn.arrays import Floats
from dtviz.learn.settings import Settings
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model
from dtviz.lesson.authored import symbols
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
    gain_symbol: str
    unit: str  # with its leading space, or empty
    score: str  # what ranks the candidates

    @property
    def short_gain(self) -> str:
        """Beside a figure: 'gain', or 'IG'."""
        return self.gain_symbol if self.gain_symbol.isupper() else self.gain_symbol.lower()


@lru_cache(64)
def terms(settings: Settings, notation: str = "") -> Terms:
    """A notation is for entropy and information gain, so other criteria keep their names."""
    own, usual = WORDINGS[settings.criterion], symbols("")
    impurity, symbol, unit = own.impurity, own.symbol, ""
    gain, gain_symbol = own.gain, usual["gain"]
    if settings.criterion == "entropy":
        symbol, gain_symbol = symbols(notation).values()
        impurity = impurity if symbol == usual["entropy"] else f"{impurity} ({symbol})"
        gain = gain if gain_symbol == usual["gain"] else gain_symbol
        unit = information_unit(settings)
    score = gain if settings.choose == "gain" else "gain ratio"
    return Terms(impurity, symbol, gain, gain_symbol, unit, score)


def lesson_terms(model: Model) -> Terms:
    """In the lesson's notation, for all that a class sees."""
    return terms(model.settings, model.lesson.notation)


def information_unit(settings: Settings) -> str:
    return {2: " bits", "e": " nats", 10: " dits"}[settings.log_base]


def _half_up(value: float) -> float:
    """Nudged, so that formatting rounds a half away from zero. A large number would show it."""
    return value * (1 + 1e-14) if abs(value) < 1e9 else value


def figure(value: float) -> str:
    """Three decimals, unless that would hide or drown the number. Halves round up, as by hand."""
    if 1e-5 <= abs(value) < 0.0005:
        return f"{value:.5f}" if abs(value) >= 1e-4 else f"{value:.6f}"
    if value and not 0.0005 <= abs(value) < 1e12:
        return f"{value:.3e}".replace("e-0", "e-").replace("e+", "e")
    return f"{_half_up(value) + 0.0:,.3f}"


def percent(share: float) -> str:
    """Never 100% or 0% unless it is so."""
    rounded = f"{share:.1%}".replace(".0%", "%")
    if 1e-9 < share < 1 - 1e-9 and rounded in ("0%", "100%"):
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return rounded


def whole_percent(share: float) -> str:
    """For a picture: '41%'. Never 100% or 0% unless it is so."""
    if 1e-9 < share <= 0.005 or 0.995 <= share < 1 - 1e-9:
        return "<1%" if share < 0.5 else ">99%"
    return f"{_half_up(share):.0%}"


def row_number(model: Model, value: float) -> str:
    """'317' for 316.73 rows. Sample weights that are not counts keep three digits."""
    if model.rows.train.counted and value >= 0.5:
        return f"{int(value + 0.5):,}"
    if 0.1 <= value < 10:
        return f"{value:.3g}"
    return weight(round(value) if value >= 100 else float(f"{value:.3g}"))


def is_rounded(model: Model, value: float) -> bool:
    return model.rows.train.counted and abs(value - round(value)) > 1e-6


def rows(model: Model, value: float, noun: str = "row") -> str:
    """'14 rows', or 'about 317 rows' where blanks are shared. The working keeps the decimals."""
    number = row_number(model, value)
    if not model.rows.train.counted:
        return f"weight {number}"
    if 1e-9 < value < 0.5:
        return f"part of a {noun}"
    said = f"{number} {noun}" if number == "1" else f"{number} {noun}s"
    return f"about {said}" if is_rounded(model, value) else said


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def class_name(model: Model, code: int) -> str:
    """The user's name for a class, if any. A bare number gets its column's: 'Survived=0'."""
    name = model.class_names[code]
    return f"{model.lesson.target}={name}" if name.lstrip("-+.")[:1].isdigit() else name


def class_of_target(model: Model, code: int) -> str:
    """For a heading, where 'Yes' alone would not say to what: 'Churn = Yes'."""
    label, name = model.encoded.classes[code], model.class_names[code]
    return f"{model.lesson.target} = {label}" if name == label and label[:1].isalnum() else name


def class_amount(model: Model, code: int, amount: str) -> str:
    """'9 Yes' or '41% Yes'. A name such as 0 or >50K would run into the number, so it leads."""
    name = class_name(model, code)
    return f"{amount} {name}" if model.class_names[code][:1].isalpha() else f"{name} in {amount}"


def classes_in(model: Model, value: Floats) -> list[int]:
    """The classes present, in one order for every node: the table's largest first."""
    order: list[int] = (-model.grown.summary.value[0]).argsort(kind="stable").tolist()
    return [code for code in order if value.item(code) > 0]


def class_counts(
    model: Model, value: Floats, most: int | None = None, rounded: bool = False
) -> str:
    """'2 Yes, 3 No'. Of more than `most` classes, the smallest are counted together."""

    def number(amount: float) -> str:
        if not rounded:
            return weight(amount)
        about = "about " if is_rounded(model, amount) else ""
        return about + row_number(model, amount)

    present, rest = classes_in(model, value), []
    if most and len(present) > most:
        present.sort(key=lambda code: -value[code])
        rest = [f"{number(value[present[most - 1 :]].sum())} in other classes"]
        del present[most - 1 :]
    return ", ".join([class_amount(model, c, number(value[c])) for c in present] + rest)


def mean(model: Model, value: float, least_decimals: int = 3, least_steps: int = 100) -> str:
    """A predicted number, with digits enough to part the target's spread into so many steps."""
    spread = float(model.grown.summary[0].spread(model.settings)) or abs(value) or 1
    decimals = max(least_decimals, int(np.ceil(np.log10(least_steps / spread))))
    if decimals > 8 or abs(value) >= 1e15:
        digits = 4 + max(0, int(np.log10(abs(value) / spread))) if value else 4
        return f"{value:.{min(digits, 15)}g}"
    text = f"{_half_up(value):,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def short_mean(model: Model, value: float) -> str:
    """For a picture: '23.4'."""
    return mean(model, value, least_decimals=0, least_steps=30)


def prediction(model: Model, tree: DecisionTree, node: int, rounded: bool = False) -> str:
    answer = tree.predictions[node]
    if tree.regression:
        return (short_mean if rounded else mean)(model, answer)
    return class_name(model, answer)


def answer_says_all(tree: DecisionTree, node: int) -> bool:
    """Whether a leaf's contents would only repeat its answer: one class, or a mean."""
    return tree.regression or not tree.summary.impurity[node]


def contents(
    model: Model, tree: DecisionTree, node: int, most: int | None = None, rounded: bool = False
) -> str:
    """What a node's rows hold: '9 Yes, 5 No', or 'mean 39.786'."""
    value = tree.summary.value[node]
    if not tree.summary.weight[node]:
        return "no rows"
    if tree.regression:
        return f"mean {(short_mean if rounded else mean)(model, value[0])}"
    return class_counts(model, value, most, rounded)


def rated_class(model: Model, tree: DecisionTree, node: int) -> int:
    """Whose rate a node gives: of two classes the positive one, and else the one it predicts."""
    return int(tree.predictions[node]) if model.positive is None else model.positive


def rate(model: Model, tree: DecisionTree, node: int) -> float:
    """The share of a node's rows that are of its rated class."""
    total = tree.summary.weight[node]
    return float(tree.summary.value[node, rated_class(model, tree, node)] / total) if total else 0


def leaf_rank(model: Model, tree: DecisionTree, node: int) -> tuple[bool, float, float, int]:
    """Orders a list of leaves: the highest rate or mean first; of many classes, class by class."""
    if model.positive is not None:
        first = -rate(model, tree, node)
    else:
        first = float(tree.predictions[node]) * (-1 if tree.regression else 1)
    weight = float(tree.summary.weight[node])
    return not weight, first, -weight, node


def rate_text(model: Model, tree: DecisionTree, node: int) -> str:
    """'41% Yes'. In regression, the standard deviation: '± 3.2'."""
    if not tree.summary.weight[node]:
        return ""
    if tree.regression:
        return f"± {short_mean(model, float(tree.summary[node].spread(model.settings)))}"
    share = whole_percent(rate(model, tree, node))
    return class_amount(model, rated_class(model, tree, node), share)
