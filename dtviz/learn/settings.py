"""Every setting of the algorithm, declared once for Python, the commands and the sidebar."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import partial
from numbers import Real
from typing import Any

from dtviz.errors import InputError
from dtviz.learn.impurity import CRITERIA, Impurity, entropy


@dataclass(frozen=True)
class Option:
    """What a setting is called and which values it takes."""

    label: str
    help: str
    choices: Mapping[Any, str] = field(default_factory=dict)  # value -> its name on screen
    kind: type = str
    low: float = 0
    high: float = 1e15
    optional: bool = False  # None is a value too: no limit, or automatic

    def check(self, name: str, value: Any) -> Any:
        """The value in its proper type."""
        if value is None and self.optional:
            return None
        if self.choices:
            for choice in self.choices:
                if str(choice) == str(value).lower():
                    return choice
            expected = "one of " + ", ".join(map(str, self.choices))
        elif self.kind is bool:
            if isinstance(value, bool):
                return value
            expected = "true or false"
        else:
            is_number = isinstance(value, Real) and not isinstance(value, bool)
            if is_number and self.low <= value <= self.high and self.kind(value) == value:
                return self.kind(value)
            whole = "whole " if self.kind is int else ""
            expected = f"a {whole}number from {self.low:g} to {self.high:g}"
        raise InputError(f"{name} must be {expected}, not {value!r}.")


def _choice(label: str, help: str, choices: Mapping[Any, str], optional: bool = False) -> Any:
    option = Option(label, help, choices, optional=optional)
    return field(default=None if optional else next(iter(choices)), metadata={"option": option})


def _value(default: Any, label: str, help: str, kind: type, **bounds: float) -> Any:
    option = Option(label, help, {}, kind, **bounds, optional=default is None)
    return field(default=default, metadata={"option": option})


@dataclass(frozen=True)
class Settings:
    """The defaults are the `id3` preset."""

    criterion: str = _choice(
        "Impurity",
        "How mixed a node is. Variance and standard deviation are for regression.",
        {name: criterion.title for name, criterion in CRITERIA.items()},
    )
    log_base: int | str = _choice(
        "Logarithm",
        "The unit of entropy.",
        {2: "Base 2 (bits)", "e": "Base e (nats)", 10: "Base 10"},
    )
    choose: str = _choice(
        "Choose by", "What ranks the candidates.", {"gain": "Gain", "gain_ratio": "Gain ratio"}
    )
    categories: str = _choice(
        "Categories",
        "How a column of categories is split.",
        {
            "multiway": "A branch for each",
            "one_vs_rest": "One against the rest",
            "subset": "Best subset",
            "ordered": "Cut in their order",
        },
    )
    threshold: str = _choice(
        "Threshold",
        "Where the threshold between two numbers lies.",
        {
            "midpoint": "Midpoint",
            "observed": "The observed value",
            "below_midpoint": "Table value below the midpoint",
        },
    )
    zero_gain: str = _choice(
        "At zero gain", "What happens when no split gains.", {"split": "Split", "stop": "Stop"}
    )
    missing: str = _choice(
        "Blanks",
        "Where a row with a blank goes.",
        {"fractional": "Shared among the branches", "best_side": "To the best side"},
    )
    order: str | None = _choice(
        "Order of growth",
        "Which node is next. By default depth first, or best first under a leaf limit.",
        {
            "depth_first": "Depth first",
            "breadth_first": "Breadth first",
            "best_first": "Best first",
        },
        optional=True,
    )
    max_depth: int | None = _value(None, "Depth limit", "Most tests on a path.", int)
    max_leaves: int | None = _value(None, "Leaf limit", "Most leaves in the tree.", int, low=1)
    min_rows_split: int | None = _value(
        None, "Rows needed to split", "A smaller node is a leaf.", int, low=1
    )
    min_rows_leaf: int | None = _value(
        None, "Rows needed in a leaf", "Every branch that gets rows must get this many.", int, low=1
    )
    min_gain: float | None = _value(
        None, "Gain needed", "The least gain, times the node's share of all rows.", float
    )
    prune: str = _choice(
        "Pruning",
        "How the grown tree is cut back.",
        {
            "none": "None",
            "pessimistic": "Pessimistic",
            "cost_complexity": "Cost-complexity",
            "reduced_error": "Reduced error",
            "pre_pruning": "Pre-pruning by validation",
        },
    )
    alpha: float = _value(
        0.01, "Alpha", "The price of a leaf in cost-complexity pruning.", float, high=1e300
    )
    confidence: float = _value(
        0.25, "Confidence", "Lower makes pessimistic pruning harsher.", float, low=0.001, high=0.5
    )
    subtree_raising: bool = _value(
        True, "Subtree raising", "Pessimistic pruning may put a branch in its parent's place.", bool
    )
    prune_share: float = _value(
        0.25, "Validation share", "Rows held out to judge the pruning.", float, low=0.05, high=0.9
    )
    test_share: float = _value(0.0, "Test share", "Rows held out for testing.", float, high=0.9)
    seed: int = _value(0, "Seed", "Decides which rows are held out.", int)
    min_rows_branch: int | None = _value(
        None,
        "Rows needed in two branches",
        "J48's size minimum; each side of a threshold needs more in a large node.",
        int,
        low=1,
    )
    threshold_penalty: bool = _value(
        False, "Threshold penalty", "Charge a column's entropy gain for the thresholds tried.", bool
    )
    average_gain: bool = _value(
        False, "Average-gain filter", "Only columns of at least average gain may win.", bool
    )
    collapse: bool = _value(
        False, "Collapse", "Undo subtrees that do not lower the training errors.", bool
    )
    min_gap: float = _value(
        0.0, "Least gap", "No threshold falls between numbers this close.", float
    )
    tolerance: float = _value(
        0.0, "Tolerance", "Scores and weights this close count as equal.", float, high=0.01
    )

    @property
    def regression(self) -> bool:
        return CRITERIA[self.criterion].regression

    @property
    def impurity(self) -> Impurity:
        return self.entropy if self.criterion == "entropy" else CRITERIA[self.criterion].impurity

    @property
    def entropy(self) -> Impurity:
        """In the chosen unit."""
        return partial(entropy, base=self.base)

    @property
    def base(self) -> float:
        return math.e if isinstance(self.log_base, str) else self.log_base

    @property
    def bit(self) -> float:
        """One bit, in the chosen unit."""
        return math.log(2, self.base)

    @property
    def rows_to_split(self) -> int:
        """The least weight of a node that may be split."""
        per_branch = max(self.min_rows_leaf or 0, self.min_rows_branch or 0)
        return max(self.min_rows_split or 0, 2 * per_branch)

    @property
    def slack(self) -> float:
        """How far a sum of fractional rows may fall short of a limit and still meet it."""
        return max(self.tolerance, 1e-9)

    @property
    def validates(self) -> bool:
        """Whether pruning needs validation rows."""
        return self.prune in ("reduced_error", "pre_pruning")

    @property
    def growth_order(self) -> str:
        return self.order or ("best_first" if self.max_leaves else "depth_first")

    def without_size_limits(self) -> "Settings":
        return replace(self, min_rows_leaf=None, min_rows_branch=None, min_gap=0.0)


OPTIONS: dict[str, Option] = {f.name: f.metadata["option"] for f in fields(Settings)}
REGRESSION_CRITERIA = [name for name, criterion in CRITERIA.items() if criterion.regression]


@dataclass(frozen=True)
class Preset:
    title: str
    settings: Settings
    regression_criterion: str | None


PRESETS = {
    "id3": Preset("ID3", Settings(), "std"),
    "binary": Preset(
        "Binary (tutorial)",
        Settings(categories="ordered", threshold="observed", zero_gain="stop", max_depth=3),
        "variance",
    ),
    "c45": Preset(
        "C4.5 (Weka J48)",
        Settings(
            choose="gain_ratio",
            threshold="below_midpoint",
            zero_gain="stop",
            prune="pessimistic",
            min_rows_branch=2,
            threshold_penalty=True,
            average_gain=True,
            collapse=True,
            min_gap=1e-5,
            tolerance=1e-6,
        ),
        None,
    ),
    "cart": Preset(
        "CART", Settings(criterion="gini", categories="subset", missing="best_side"), "variance"
    ),
}
PRESET = Option("Method", "A bundle of settings.", {k: p.title for k, p in PRESETS.items()})
TASK = Option(
    "Task",
    "Predict a class or a number. By default it follows from the target.",
    {"classification": "Classes", "regression": "Numbers"},
    optional=True,
)


def checked(overrides: Mapping[str, Any], others: Iterable[str] = ()) -> dict[str, Any]:
    """The overrides in their proper types. `others` are what else a wrong name may have meant."""
    known = [*OPTIONS, *others]
    for name in overrides.keys() - OPTIONS.keys():
        close = get_close_matches(name.removeprefix("sample_"), known, 1)  # as in scikit-learn
        advice = f"Did you mean {close[0]}?" if close else f"Use one of {', '.join(known)}."
        raise InputError(f"There is no setting {name}. {advice}")
    return {name: OPTIONS[name].check(name, value) for name, value in overrides.items()}


def resolve(preset: str, regression: bool, overrides: Mapping[str, Any]) -> Settings:
    """A preset with the user's overrides, or the reason why that mix cannot work."""
    base = PRESETS[preset]
    settings = base.settings
    if regression:
        if base.regression_criterion is None:
            raise InputError(
                f"{base.title} predicts classes, and this target is read as numbers. "
                "Use CART for regression, or set the task to classification."
            )
        settings = replace(settings, criterion=base.regression_criterion)
    settings = replace(settings, **overrides)
    if settings.regression != regression:
        *others, last = (name for name, each in CRITERIA.items() if each.regression == regression)
        fitting = f"{', '.join(others)} or {last}"
        task = "regression" if regression else "classification"
        raise InputError(f"{settings.criterion} does not suit {task}: use {fitting}.")
    if regression and (settings.prune == "pessimistic" or settings.collapse):
        raise InputError(
            "Pessimistic pruning and collapse count wrong classes, so they do not suit regression. "
            "Use cost-complexity or reduced-error pruning, without collapse."
        )
    return settings
