"""The last step: the tree's rules in plain words, and how much it relies on each column."""

from typing import Any

from dtviz.charts.palette import Colours, class_colour, class_symbol
from dtviz.evaluate.cutoffs import only_answer
from dtviz.evaluate.importance import importance
from dtviz.explain import words
from dtviz.explain.arithmetic import how_it_decides
from dtviz.explain.conditions import SHORT, rule
from dtviz.explain.headlines import highest_leaf
from dtviz.lesson import Model
from dtviz.stage.bars import Bar, bars
from dtviz.stage.markup import render

MOST_RULES = 40


def rules(colours: Colours) -> str:
    model = colours.model
    tree, weight = model.tree, model.tree.summary.weight
    leaves = [leaf for leaf in tree.leaves() if weight[leaf]]
    largest = sorted(leaves, key=lambda leaf: -weight[leaf])[:MOST_RULES]
    listed = sorted(largest, key=lambda leaf: words.leaf_rank(model, tree, leaf))
    remarks = how_it_decides(model)
    if len(leaves) > len(listed):
        remarks.append(f"The {len(listed)} largest rules. The rules export has them all.")
    if empty := len(tree.leaves()) - len(leaves):
        remarks.append(f"Not listed: {words.count(empty, 'leaf', 'leaves')} with no rows.")
    top = highest_leaf(model)
    lines = [_rule(colours, leaf) | {"lit": leaf == top} for leaf in listed]
    return render("rules.html", rules=lines, remarks=remarks)


def _rule(colours: Colours, leaf: int) -> dict[str, Any]:
    model, tree = colours.model, colours.model.tree
    value, weight = tree.summary.value[leaf], tree.summary.weight[leaf]
    colour = colours.of_node(tree, leaf)
    codes = [] if tree.regression else words.classes_in(model, value)
    codes.sort(key=lambda code: code != words.rated_class(model, tree, leaf))
    return {
        "node": leaf,
        "conditions": rule(model, tree.path(leaf), SHORT),
        "answer": words.prediction(model, tree, leaf, rounded=True),
        "colour": colour,
        "shape": "square" if tree.regression else class_symbol(int(tree.predictions[leaf])),
        "mix": [(class_colour(code), value[code] / weight) for code in codes],
        "rate": words.rate_text(model, tree, leaf) if tree.summary.impurity[leaf] else "",
        "rows": words.rows(model, weight),
    }


def importances(model: Model) -> str:
    shares = [
        Bar(model.encoded.features[column].name, share, words.percent(share), lit=True)
        for column, share in importance(model).items()
    ]
    return bars("Each column's share of the gain", shares) + render(
        "remark.html",
        text="A split's gain counts by the rows that reach it. The best first question can rank "
        "low here, when it leaves the later ones more to gain.",
    )


def remedy(model: Model, editable: bool) -> str:
    """Why a tree that has splits still gives one answer, and what would change that."""
    if (code := only_answer(model)) is None or model.tree.is_leaf(0):
        return ""
    unweighted = model.data.class_weights is None and model.tree.cutoff is None
    return render(
        "remedy.html",
        answer=words.class_name(model, code),
        unweighted=unweighted,
        buttons=[("Balance the classes", {"do": "balance"})] if editable and unweighted else [],
    )
