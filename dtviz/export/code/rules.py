"""The tree as if-then rules, one for each leaf."""

from collections.abc import Iterator

from dtviz.explain import words
from dtviz.explain.conditions import PLAIN, rule
from dtviz.export.outline import bounded, one_line, paths
from dtviz.learn.split import Kind, Path, Test
from dtviz.learn.tree import Tree
from dtviz.lesson import Model


def to_rules(model: Model) -> str:
    leaves = ((node, path) for node, path in short_paths(model.tree) if model.tree.is_leaf(node))
    return "\n".join(bounded(one_line(_rule(model, node, path)) for node, path in leaves))


def short_paths(tree: Tree) -> Iterator[tuple[int, Path]]:
    """Each node's path without the bounds that later ones tighten, so that depth costs nothing."""
    kept: list[dict[object, tuple[Test, int]]] = [{}]
    for node, path in paths(tree):
        if path:
            test, branch = path[-1]
            is_bound = test.kind == Kind.CUT and not test.parts_blanks
            key = (test.column, branch, test.blank) if is_bound else len(path)
            kept[len(path) :] = [kept[len(path) - 1] | {key: path[-1]}]
        yield node, list(kept[-1].values())


def _rule(model: Model, node: int, path: Path) -> str:
    tree = model.tree
    answer = tree.predictions[node]
    value = words.mean(model, answer) if tree.regression else model.classes[answer]
    head = f"IF {' AND '.join(rule(model, path, PLAIN))} THEN" if path else "ALWAYS"
    return f"{head} {model.lesson.target} = {value}  ({_support(model, node)})"


def _support(model: Model, node: int) -> str:
    tree = model.tree
    if not (weight := tree.summary.weight[node]):
        return "no rows; as the node above"
    if tree.regression:
        spread = tree.summary[[node]].spread(model.settings)[0]
        return f"{words.count(weight)}, standard deviation {words.figure(spread)}"
    return f"{words.count(weight)}, {words.percent(tree.answers[node].max())} pure"
