"""Whether to prune: a subtree against the leaf that would take its place."""

from dataclasses import replace

import numpy as np

from dtviz.explain import pruning, words
from dtviz.explain.arithmetic import size
from dtviz.explain.conditions import rule
from dtviz.learn.data import Samples
from dtviz.learn.prune.cuts import Cut, after
from dtviz.learn.prune.pessimistic import SLACK, estimated_errors
from dtviz.learn.tree import DecisionTree, Stop
from dtviz.lesson import Model
from dtviz.teach.questions import evidence
from dtviz.teach.questions.question import Evidence, Question
from dtviz.teach.questions.ranges import option_ranges

MOST_LEAVES = 30  # for a larger subtree, its cost is given


def ask_cut(model: Model, index: int) -> Question:
    cut, before = model.cuts[index], after(model.grown, model.cuts[:index])
    options = {"keep": "Keep the subtree", "leaf": "Prune it to a leaf"}
    if cut.as_branch is not None:
        options["raise"] = "Raise its heaviest branch"
    verb = "collapsed" if cut.method == "collapse" else "pruned"
    return _ask(model, before, cut, f"Is the subtree at this node {verb}?", options, index)


def ask_check(model: Model, node: int) -> Question:
    """Pre-pruning. A split that was refused is still in the arrays, and is put back to be seen."""
    tried = after(model.grown, ())
    tried.splits.child_count[node] = tried.splits.at(node).branch_count(model.data.categories)
    tried.make_leaf(np.array(tried.children(node)), Stop.VALIDATION)
    options = {"keep": "Make the split", "leaf": "Leave it a leaf"}
    prompt = "Do the validation rows allow this split?"
    return _ask(model, tried, model.checks[node], prompt, options, 0)


def _ask(
    model: Model, tree: DecisionTree, cut: Cut, prompt: str, options: dict[str, str], cuts: int
) -> Question:
    tree = replace(tree, cutoff=None)  # a cut-off has no say in pruning
    why = pruning.weighing(model, cut)
    ranges = option_ranges(
        [(act == cut.action, f"Right: {why}" if act == cut.action else "") for act in options]
    )
    worked = pruning.work_cut(model, tree, cut)
    return Question(
        kind="prune",
        topic="pruning",
        node=cut.node,
        cuts=cuts,
        where=evidence.where(model, tree, cut.node),
        prompt=prompt,
        evidence=[_leaves(model, tree, cut)],
        options=list(options.values()),
        value=ranges[0].low,
        ranges=ranges,
        hint=_hint(model, cut),
        worked=replace(worked, remarks=[words.capital(why), *worked.remarks]),
    )


def _hint(model: Model, cut: Cut) -> str:
    if cut.method == "collapse":
        return "Count the training rows that each gets wrong. The subtree must get fewer wrong."
    if cut.method == "pessimistic":
        return (
            "A leaf's estimated errors are its rows times U. Add them up over the subtree. The "
            f"simpler tree wins unless it is over {SLACK} worse."
        )
    if cut.method == "cost_complexity":
        impurity = words.lesson_terms(model).impurity
        return (
            f"A leaf's risk is its share of all rows times its {impurity}. Divide the rise in "
            "risk by the leaves that would be lost, and prune if that is at most alpha."
        )
    errors = "squared errors" if model.settings.regression else "errors"
    return f"Add up the leaves' {errors} on the validation rows. A tie goes to the single leaf."


def _leaves(model: Model, tree: DecisionTree, cut: Cut) -> Evidence:
    """The node as a leaf, then the leaves below it."""
    summary, top, notes = tree.summary, cut.node, [evidence.class_weights(model)]
    below, depth = tree.leaves(top), len(tree.path(top))
    if len(below) > MOST_LEAVES:
        cost = pruning.cost_text(model, cut, cut.as_subtree)
        notes.append(f"{pruning.cost_name(model, cut)} of its {len(below):,} leaves: {cost}.")
        below = []
    nodes = [top, *below]
    names = ["As a leaf", *(", ".join(rule(model, tree.path(n)[depth:])) for n in below)]
    columns = {"Training rows": [words.contents(model, tree, node, 4) for node in nodes]}
    if cut.method == "pessimistic":
        weighted, confidence = summary[nodes].weighted(), model.settings.confidence
        columns["U, the bound on its error rate"] = [
            f"{estimated_errors(rows, errors, confidence) / rows:.4f}" if rows else "0"
            for rows, errors in zip(weighted.weight, summary[nodes].errors().tolist(), strict=True)
        ]
        if cut.as_branch is not None:
            cost = pruning.cost_text(model, cut, cut.as_branch)
            notes.append(f"Given all the rows, its heaviest branch has {cost} estimated errors.")
    elif cut.method == "cost_complexity":
        weights = summary.weighted().weight
        columns["Share of all rows"] = [f"{weights[node] / weights[0]:.5f}" for node in nodes]
        columns[words.lesson_terms(model).symbol] = [f"{summary.impurity[n]:.5g}" for n in nodes]
        notes.append(f"This subtree is the weakest link. Alpha is {model.settings.alpha:g}.")
    elif cut.method != "collapse":
        reached, ended = evidence.validation_at(model, tree)
        inner = {node for node, _ in tree.walk(top) if below and not tree.is_leaf(node)}
        for node in sorted(inner & set(ended.nodes.tolist())):
            nodes.append(node)
            names.append(f"No branch for them at: {evidence.rule_text(model, tree, node)}")
        groups = [reached[reached.nodes == top], *(ended[ended.nodes == n] for n in nodes[1:])]
        columns = {
            "Predicts": [words.prediction(model, tree, node) for node in nodes],
            "Validation rows": [
                _validating(model, group, tree.predictions[node])
                for node, group in zip(nodes, groups, strict=True)
            ],
        }
    rows = [list(row) for row in zip(names, *columns.values(), strict=True)]
    return Evidence("", ["", *columns], rows, " ".join(notes).strip(), lit_row=0)


def _validating(model: Model, group: Samples, prediction: float) -> str:
    y = model.encoded.y[model.rows.validation.numbers[group.rows]]
    if not len(y):
        return "none"
    if model.settings.regression:
        error = words.figure(float(group.weights @ (y - prediction) ** 2))
        return f"{size(model, group.weights.sum())}, squared error {error}"
    counts = np.bincount(y, group.weights, len(model.encoded.classes)).astype(float)
    return words.class_counts(model, counts)
