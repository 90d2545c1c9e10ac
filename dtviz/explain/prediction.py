"""A row's way down the tree, and how good the tree's answers are, in words."""

from dataclasses import dataclass

import numpy as np

from dtviz.evaluate.curves import Point, is_balanced
from dtviz.evaluate.journey import Journey
from dtviz.evaluate.rates import Rates
from dtviz.explain import words
from dtviz.explain.arithmetic import size
from dtviz.explain.conditions import branch_label, condition
from dtviz.learn.arrays import Floats
from dtviz.learn.data import UNSEEN
from dtviz.learn.split import SHARED, SplitKind
from dtviz.learn.tree import leading
from dtviz.lesson import Model

MOST_LINES, MOST_TERMS = 60, 3
NO_BREAK = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class NodeVisit:
    """What happens to the row at one node."""

    node: int
    text: str
    forks: int  # how many times the row has been shared out above it
    branch: str = ""  # straight after a fork: which part of the row this is


def answer(model: Model, value: float) -> str:
    """A class, or a number of the target's."""
    if not model.encoded.classes:
        return words.mean(model, value)
    return words.clip(shown_class(model, model.encoded.classes[int(value)]), 40)


def shown_class(model: Model, label: str) -> str:
    return model.lesson.class_names.get(label) or label


def error_name(model: Model) -> str:
    """What the curves measure."""
    return "RMSE" if model.grown.regression else "balanced error" if is_balanced(model) else "error"


def error_text(model: Model, error: float) -> str:
    return words.percent(error) if model.encoded.classes else words.figure(error)


def point_name(point: Point) -> str:
    """'Depth 3, 7 leaves', 'Alpha 0.012, 4 leaves'."""
    depth, alpha = point.settings["max_depth"], point.settings.get("alpha")
    setting = "No depth limit" if depth is None else f"Depth {depth}"
    leaves = words.count(point.leaves, "leaf", "leaves")
    return f"{setting if alpha is None else f'Alpha {alpha}'}, {leaves}"


def rate_workings(rates: Rates) -> list[tuple[str, str, str]]:
    """Precision, recall, F1 and balanced accuracy: each name, figure and arithmetic."""

    def mean_of(shares: Floats) -> str:
        if len(shares) > MOST_TERMS:
            return f"the mean of {len(shares):,} classes"
        return f"({' + '.join(map(words.percent, shares))}) ÷ {len(shares)}"

    by_class = {"Precision": rates.precisions, "Recall": rates.recalls, "F1": rates.f1s}
    if rates.positive is None:
        workings = [mean_of(own[rates.mentioned]) for own in by_class.values()]
    else:
        workings = class_workings(rates, rates.positive)
    balanced = words.percent(rates.balanced_accuracy)
    return [
        (name, words.percent(rates.overall(own)), working)
        for (name, own), working in zip(by_class.items(), workings, strict=True)
    ] + [("Balanced accuracy", balanced, mean_of(rates.recalls[rates.actual > 0]))]


def class_workings(rates: Rates, code: int) -> list[str]:
    """The arithmetic of one class's precision, recall and F1."""
    right, called, actual = (
        words.weight(n[code]) for n in (rates.right, rates.called, rates.actual)
    )
    return [
        f"{right} right ÷ {called} called" if rates.called[code] else "no row is called so",
        f"{right} found ÷ {actual} there" if rates.actual[code] else "no row is so",
        f"2 × {right} ÷ ({called} + {actual})",
    ]


def verdict(model: Model, trip: Journey) -> str:
    """How the answer follows from the nodes where the row ends."""
    several = len(trip.ends) > 1
    blend = f"Blended from {len(trip.ends):,} paths, each by its share. " if several else ""
    if not model.encoded.classes:
        return blend.strip() if several else "The mean of the training rows where it ends."
    likely = [c for c in np.argsort(-trip.answers, kind="stable").tolist() if trip.answers[c] > 0]
    shares = [
        words.clip(words.class_amount(model, code, words.percent(trip.answers[code])), 50)
        for code in likely[:4]
    ]
    if len(likely) > 4:
        shares.append(f"{words.percent(trip.answers[likely[4:]].sum())} others")
    tie = " A tie goes to the class that comes first." if leading(trip.answers).sum() > 1 else ""
    if model.tree.cutoff:
        positive, least = model.tree.cutoff
        tie = f" {words.clip(words.class_name(model, positive), 40)} needs {words.percent(least)}."
    return f"{blend}{', '.join(shares)}.{tie}"


def lines(model: Model, trip: Journey) -> list[NodeVisit]:
    """The first MOST_LINES nodes that the row reaches, the heaviest way first."""
    tree = model.tree
    told: list[NodeVisit] = []
    stack = [(0, 0, "")]
    while stack and len(told) < MOST_LINES:
        node, forks, branch = stack.pop()
        onward = [child for child in tree.children(node) if child in trip.reached]
        text = _leaf(model, node) if tree.is_leaf(node) else _split_of(model, trip, node, onward)
        told.append(NodeVisit(node, text, forks, branch))
        forked = len(onward) > 1
        for child in sorted(onward, key=lambda child: (trip.reached[child], -child)):
            part = f"{condition(model, tree.path(child))} ({words.percent(trip.reached[child])})"
            stack.append((child, forks + forked, part if forked else ""))
    return told


def _holding(model: Model, node: int) -> str:
    tree = model.tree
    rows = size(model, tree.summary.weight[node], "training row")
    return f"{answer(model, tree.predictions[node])}, from {rows}" + (
        f" ({words.contents(model, tree, node, 3)})" if model.encoded.classes else ""
    )


def _leaf(model: Model, node: int) -> str:
    if model.tree.summary.weight[node]:
        return f"This leaf answers {_holding(model, node)}."
    parent = int(model.tree.parent[node])
    return f"No training row came this way, so the node above answers {_holding(model, parent)}."


def _split_of(model: Model, trip: Journey, node: int, onward: list[int]) -> str:
    tree = model.tree
    split = tree.splits.at(node)
    name, value = (
        words.clip(model.encoded.features[split.column].name, 40),
        trip.values[split.column],
    )
    text = words.clip(trip.texts[split.column], 40)
    if not onward:
        seen = "was never seen" if value == UNSEEN else "no training row here had"
        return f"{name} is “{text}”, which {seen}, so this node answers {_holding(model, node)}."
    way = branch_label(model, tree.path(onward[0]))
    if np.isnan(value) and split.blank == SHARED:
        return f"{name} is blank, so the row is shared among the branches by their size."
    if np.isnan(value):
        return f"{name} is blank, and blanks here take the branch “{way}”."
    if split.kind == SplitKind.MULTIWAY or way == text:
        return f"{name} is {way}."
    if split.kind == SplitKind.THRESHOLD and not split.parts_blanks:
        return f"{name} is {text}, which is {way.replace(' ', NO_BREAK, 1)}."
    return f"{name} is {text}, so it takes the branch “{way}”."
