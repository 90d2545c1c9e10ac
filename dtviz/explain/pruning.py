"""The sentence and the arithmetic of each pruning decision."""

from dtviz.explain import words
from dtviz.explain.arithmetic import Formula, Worked, figure, tex
from dtviz.explain.conditions import condition
from dtviz.explain.criteria import summed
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
        "reduced_error": f"{held_out} on the pruning rows",
    }[cut.method]


def cost_text(model: Model, cut: Cut, cost: float) -> str:
    counted = cut.method in ("collapse", "reduced_error") and not model.settings.regression
    return words.weight(cost) if counted else _small(cost)


def _small(value: float) -> str:
    """Risks are often a few thousandths, and must still be told apart."""
    return f"{value:.5f}" if 0.0005 <= value < 0.1 else words.figure(value)


def costs(cut: Cut) -> list[tuple[str, float, bool]]:
    """Each thing compared, its cost, and whether it was taken."""
    options = [
        ("As a leaf", cut.as_leaf, "leaf"),
        ("As a subtree", cut.as_subtree, "keep"),
        ("Heaviest branch alone", cut.as_branch, "raise"),
    ]
    return [(label, cost, cut.action == act) for label, cost, act in options if cost is not None]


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


def work_cut(model: Model, before: DecisionTree, cut: Cut) -> Worked:
    node, summary, leaves = cut.node, before.summary, before.leaves(cut.node)
    leaves = [leaf for leaf in leaves if summary.weight[leaf]]
    leaf, subtree = (cost_text(model, cut, cost) for cost in (cut.as_leaf, cut.as_subtree))
    title = f"{cost_name(model, cut)}: {words.contents(model, before, node, 4)}"
    taken = ("leaf", "keep", "raise").index(cut.action)
    if cut.method == "reduced_error":
        formulas = [Formula("As a leaf", [], leaf), Formula("As a subtree", [], subtree)]
        remark = (
            f"Of the {words.count(model.rows.validation.count)} held out for pruning, "
            f"{words.weight(cut.rows)} came here. A subtree stays only if it does better on them."
        )
        return Worked(cost_name(model, cut), (), formulas, [remark], taken)

    def term(n: int) -> str:
        rows = tex(words.weight(summary.weight[n]))
        if cut.method == "cost_complexity":
            whole = tex(words.weight(summary.weight[0]))
            return rf"\frac{{{rows}}}{{{whole}}}\times {figure(summary.impurity[n])}"
        errors = float(summary[[n]].errors()[0])
        if cut.method == "collapse":
            return tex(words.weight(errors))
        bound = estimated_errors(summary.weight[n], errors, model.settings.confidence)
        return rf"{rows}\times {figure(bound / summary.weight[n])}"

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
            f"{words.terms(model.settings).impurity}."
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
    return Worked(title, (), formulas, [remark], -1 if cut.method == "cost_complexity" else taken)
