"""How a split or a cut does on the validation rows, in all and row by row."""

from dataclasses import replace

import numpy as np

from dtviz.explain import words
from dtviz.explain.arithmetic import Formula, Verdicts, Worked, amount, fraction
from dtviz.explain.conditions import question
from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.data import Samples
from dtviz.learn.order import schedule
from dtviz.learn.prune.cuts import Cut
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model

MOST_ROWS = 8


class Trial:
    """The validation rows in a tree with a node as a leaf, and in one where it is split."""

    def __init__(self, model: Model, before: DecisionTree, cut: Cut):
        self.model, self.cut, self.node = model, cut, cut.node
        self.rows = model.encoded.validation_set(model.rows.validation)
        counts = before.splits.child_count.copy()
        if cut.method == "pre_pruning":  # nothing after this node has grown yet
            order = schedule(before, model.settings)[0]
            counts[order[order.index(cut.node) :]] = 0
            counts[cut.node] = before.splits.at(cut.node).branch_count(model.data.categories)
            first = before.splits.first_child[cut.node]
            counts[first : first + counts[cut.node]] = 0
        self.split_tree = _with(before, counts)
        self.leaf_tree = _with(before, np.where(np.arange(len(counts)) == cut.node, 0, counts))
        class_weights = model.data.class_weights
        self.scale = np.ones(len(self.rows.y))
        if class_weights is not None:
            self.scale = class_weights[self.rows.y]
        self.total = float(self.rows.weights @ self.scale)

    def errors(self) -> tuple[float, float]:
        """Of all the validation rows: with the node as a leaf, and split."""
        ended = self._ends(
            self.leaf_tree, Samples.at_root(np.arange(len(self.rows.y)), self.rows.weights)
        )
        miss = self.leaf_tree.predictions[ended.nodes] - self.rows.y[ended.rows]
        each = miss**2 if self.leaf_tree.regression else miss != 0
        as_leaf = float(ended.weights * self.scale[ended.rows] @ each)
        return as_leaf, max(as_leaf - self.cut.as_leaf + self.cut.as_subtree, 0)

    def accuracy(self, errors: float) -> tuple[float, str]:
        """The weight that is right, and its share."""
        right = self.total - errors if errors < self.total * (1 - 1e-12) else 0.0
        return right, words.percent(right / self.total)

    def verdicts(self) -> tuple[list[Verdicts], int]:
        """The rows at the node, those whose answer changes first if some must be left out.

        Also gives how many are left out.
        """
        model, everyone = (
            self.model,
            Samples.at_root(np.arange(len(self.rows.y)), self.rows.weights),
        )
        ended = self._ends(self.leaf_tree, everyone)
        here = ended[ended.nodes == self.node]
        below = self._ends(self.split_tree, here)
        as_leaf, answers = self.leaf_tree.predictions[self.node], self.split_tree.predictions
        changes = np.isin(here.rows, below.rows[answers[below.nodes] != as_leaf])
        shown = here[np.lexsort((here.rows, ~changes))[:MOST_ROWS]]
        shown = shown[np.argsort(shown.rows)]
        numbers, actual, leaf, split = [], [], [], []
        for row, weight in zip(shown.rows.tolist(), shown.weights.tolist(), strict=True):
            times = "" if weight == 1 else f" ×{amount(model, weight)}"
            own, truth = below[below.rows == row], self.rows.y[row]
            numbers.append(f"{model.rows.validation.numbers[row] + 1:,}{times}")
            actual.append(self._name(truth))
            leaf.append(self._verdict(truth, np.array([as_leaf]), np.ones(1)))
            split.append(self._verdict(truth, answers[own.nodes], own.weights))
        lines = [
            Verdicts("Validation row", numbers),
            Verdicts("It is", actual),
            *map(Verdicts, options(self.cut), (leaf, split)),
        ]
        return lines if numbers else [], len(here) - len(shown)

    def _ends(self, tree: DecisionTree, samples: Samples) -> Samples:
        return Samples.join([ended for _, ended in tree.descend(self.rows.x, samples)])

    def _name(self, answer: float) -> str:
        if self.model.settings.regression:
            return words.mean(self.model, answer)
        return words.clip(self.model.class_names[int(answer)], 10)

    def _verdict(self, truth: float, answers: Floats, weights: Floats) -> str:
        """A row with a blank is judged in its parts."""
        if self.model.settings.regression:
            return self._name(float(np.average(answers, weights=weights)))
        if len(set(answers.tolist())) > 1:
            return f"{words.percent(float(np.average(answers == truth, weights=weights)))} ✓"
        return f"{'✓' if answers[0] == truth else '✗'} {self._name(answers[0])}"


def _with(tree: DecisionTree, child_counts: Ints) -> DecisionTree:
    """Pruning is judged without the cut-off, so that moving that changes no split."""
    return replace(tree, splits=replace(tree.splits, child_count=child_counts), cutoff=None)


def options(cut: Cut) -> tuple[str, str]:
    return "As a leaf", "With the split" if cut.method == "pre_pruning" else "As a subtree"


def validating(model: Model, node: int) -> str:
    """Pre-pruning's step at a node: the validation rows before and after its best split."""
    cut, tree = model.checks[node], model.grown
    trial, asked = Trial(model, tree, cut), question(model, tree.path(node), tree.splits.at(node))
    if not cut.rows:
        return f"no validation row comes here, so a split on {asked} cannot help, and is not made."
    if tree.regression:
        measure = "the mean squared validation error"
        before, after = (words.figure(errors / trial.total) for errors in trial.errors())
    else:
        weighted = model.data.class_weights is not None
        measure = f"{'weighted ' if weighted else ''}validation accuracy"
        before, after = (trial.accuracy(errors)[1] for errors in trial.errors())
    verdict = "That is better, so it splits" if cut.action == "keep" else "No better, so no split"
    return f"{measure} is {before} before the split on {asked}, and {after} after. {verdict}."


def work_validation(model: Model, before: DecisionTree, cut: Cut, with_rows: bool) -> Worked:
    trial, formulas = Trial(model, before, cut), []
    for option, errors in zip(options(cut), trial.errors(), strict=True):
        if before.regression:
            part, result = errors, words.figure(errors / trial.total)
        else:
            part, result = trial.accuracy(errors)
        formulas.append(Formula(option, [fraction(part, trial.total, model)], result))
    held_out = model.rows.validation
    came = amount(model, cut.rows)
    came = f"{came} came here" if held_out.counted else f"a weight of {came} came here"
    what = "split is made" if cut.method == "pre_pruning" else "subtree stays"
    remarks = [
        f"Of the {words.count(held_out.count)} held out for validation, {came}. "
        f"A {what} only if it does better on them."
    ]
    verdicts, more = trial.verdicts() if with_rows else ([], 0)
    if more:
        remarks.append(f"{more:,} more are not listed; those whose answer changes come first.")
    if model.data.class_weights is not None:
        remarks.append("Each row counts with its class weight.")
    if model.tree.cutoff:
        remarks.append("Pruning judges the likeliest class. The cut-off is applied afterwards.")
    measure = "Mean squared error" if before.regression else "Accuracy"
    title = f"{measure} on all the validation rows"
    return Worked(title, (), formulas, remarks, int(cut.action == "keep"), verdicts)
