"""The sentence and the arithmetic of each pruning decision."""

from dtviz.explain import words
from dtviz.explain.arithmetic import (
    Formula,
    Worked,
    amount,
    figure,
    fraction,
    holding,
    tex,
    weight_remarks,
)
from dtviz.explain.conditions import condition
from dtviz.explain.criteria import summed
from dtviz.explain.validation import options, work_validation
from dtviz.explain.validation import validating as validating
from dtviz.learn.prune.cuts import Cut
from dtviz.learn.prune.pessimistic import SLACK, estimated_errors
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model


def cost_name(model: Model, cut: Cut) -> str:
    held_out = "Squared error" if model.settings.regression else "Errors"
    return {
        "collapse": "Training errors",
        "pessimistic": "Estimated errors",
        "cost_complexity": "Risk",
    }.get(cut.method, f"{held_out} on the validation rows")


def cost_text(model: Model, cut: Cut, cost: float) -> str:
    counted = cut.method not in ("pessimistic", "cost_complexity") and not model.settings.regression
    return amount(model, cost) if counted else _small(cost)


def _small(value: float) -> str:
    """Risks are often a few thousandths, and must still be told apart."""
    return f"{value:.5f}" if 0.0005 <= value < 0.1 else words.figure(value)


def costs(cut: Cut) -> list[tuple[str, float, bool]]:
    """Each thing compared, its cost, and whether it was taken."""
    leaf, subtree = options(cut)
    compared = [
        (leaf, cut.as_leaf, "leaf"),
        (subtree, cut.as_subtree, "keep"),
        ("Heaviest branch alone", cut.as_branch, "raise"),
    ]
    return [(label, cost, cut.action == act) for label, cost, act in compared if cost is not None]


def weighing(model: Model, cut: Cut) -> str:
    """The comparison, before anything is cut."""
    leaf, subtree = (cost_text(model, cut, cost) for cost in (cut.as_leaf, cut.as_subtree))
    verdict = {
        "leaf": "so the subtree goes",
        "keep": "so the subtree stays",
        "raise": "so that branch is raised",
    }[cut.action]
    if cut.method == "cost_complexity":
        than = "at most" if cut.action == "leaf" else "more than"
        verdict = verdict if cut.action == "leaf" else "so pruning ends"
        price = f"Cutting it adds {_small(cut.alpha)} of risk per leaf removed"
        return f"the weakest link. {price}, {than} alpha = {model.settings.alpha:g}, {verdict}."
    verb = "comes" if cut.method == "reduced_error" and model.settings.regression else "come"
    said = f"{cost_name(model, cut).lower()} {verb} to {leaf} as a leaf"
    if cut.action == "raise" and cut.as_branch is not None:
        branch = f"{_small(cut.as_branch)} for its heaviest branch"
        return f"{said}, {subtree} as a subtree and {branch}, {verdict}."
    close = cut.method == "pessimistic" and cut.action == "leaf" and cut.as_leaf > cut.as_subtree
    return f"{said} and {subtree} as a subtree{f', within {SLACK}' if close else ''}, {verdict}."


def cutting(model: Model, before: DecisionTree, cut: Cut) -> str:
    """What the cut does to `before`, the tree as it stood."""
    if cut.action == "raise":
        branch = condition(model, before.path(cut.heaviest))
        return f"the subtree under {branch} takes this node's place, and gets all its rows."
    gone = words.count(len(before.leaves(cut.node)), "leaf", "leaves")
    answer = words.clip(words.prediction(model, before, cut.node), 40)
    why = ""
    if cut.method == "cost_complexity":
        why = f", as {_small(cut.alpha)} per leaf is at most alpha = {model.settings.alpha:g}"
    return f"pruned{why}. Its {gone} become one, which predicts {answer}."


def work_cut(model: Model, before: DecisionTree, cut: Cut, with_rows: bool = False) -> Worked:
    """With rows, it lists the validation rows that are right and wrong either way."""
    if cut.method in ("reduced_error", "pre_pruning"):
        return work_validation(model, before, cut, with_rows)
    node, summary = cut.node, before.summary
    title = f"{cost_name(model, cut)}: {holding(model, summary[node])}"
    summary = (summary.in_rows(model.data) if cut.method == "pessimistic" else summary).weighted()
    leaves = [leaf for leaf in before.leaves(node) if summary.weight[leaf]]
    leaf, subtree = (cost_text(model, cut, cost) for cost in (cut.as_leaf, cut.as_subtree))
    taken = ("leaf", "keep", "raise").index(cut.action)

    def term(n: int) -> str:
        weight = summary.weight[n]
        if cut.method == "cost_complexity":
            return (
                rf"{fraction(weight, summary.weight[0], model)}\times {figure(summary.impurity[n])}"
            )
        errors = float(summary[[n]].errors()[0])
        if cut.method == "collapse":
            return tex(amount(model, errors))
        bound = estimated_errors(weight, errors, model.settings.confidence)
        return rf"{tex(amount(model, weight))}\times {figure(bound / weight)}"

    shown = leaves[:9] + leaves[9:][-1:]
    formulas = [
        Formula("As a leaf", [] if cut.method == "collapse" else [term(node)], leaf),
        Formula("As a subtree", summed([term(n) for n in shown]), subtree),
    ]
    if cut.method == "cost_complexity":
        rise = rf"\frac{{{tex(leaf)}-{tex(subtree)}}}{{{cut.leaves}-1}}"
        formulas.append(Formula("Rise per leaf", [rise], _small(cut.alpha)))
        remark = (
            f"Each leaf must pay for itself: the subtree goes if the rise per leaf is at most "
            f"alpha = {model.settings.alpha:g}. Risk is a leaf's share of all rows times its "
            f"{words.lesson_terms(model).impurity}."
        )
    elif cut.method == "collapse":
        remark = "A subtree that makes no fewer training errors than a single leaf is collapsed."
    else:
        if cut.as_branch is not None:
            formulas.append(Formula("Heaviest branch, given all rows", [], _small(cut.as_branch)))
        remark = (
            "Each term is a leaf's rows times an upper bound on its error rate, at confidence "
            f"{model.settings.confidence:g}. The simpler tree wins unless it is over {SLACK} worse."
        )
        if not model.rows.train.counted:
            remark += (
                f" A weight of {amount(model, model.data.row_weight)}, the average, is one row."
            )
    remarks = [remark, *weight_remarks(model)]
    return Worked(title, (), formulas, remarks, -1 if cut.method == "cost_complexity" else taken)
