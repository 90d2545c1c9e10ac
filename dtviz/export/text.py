"""The tree as an indented outline."""

from dtviz.explain import words
from dtviz.explain.conditions import PLAIN, condition
from dtviz.learn.split import Test
from dtviz.lesson import Model


def to_text(model: Model) -> str:
    tree, terms = model.tree, words.terms(model.settings)
    lines = []
    path: list[tuple[Test, int]] = []
    for node, depth in tree.walk():
        head = model.lesson.target
        if depth:
            path[depth - 1 :] = [(tree.splits.test(tree.parent[node]), tree.branch(node))]
            head = "|   " * (depth - 1) + condition(model, path, PLAIN)
        facts = words.contents(model, tree, node)
        if tree.regression:
            facts = words.count(tree.summary.weight[node])
        if tree.is_leaf(node):
            head += f" -> {words.prediction(model, tree, node)}"
        else:
            facts += f"; {terms.impurity} {words.figure(tree.summary.impurity[node])}"
            facts += f", gain {words.figure(tree.gain[node])}"
        lines.append(f"{head}  ({facts})")
    return "\n".join(lines)
