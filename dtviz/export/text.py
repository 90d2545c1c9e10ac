"""The tree as an indented outline."""

from dtviz.explain import words
from dtviz.explain.arithmetic import how_it_decides
from dtviz.explain.conditions import PLAIN, condition, or_blank
from dtviz.explain.notes import one_answer_note
from dtviz.export.outline import MAX_INDENT, facts, one_line, paths
from dtviz.learn.split import Path
from dtviz.lesson import Model


def to_text(model: Model) -> str:
    lines = [_line(model, node, path) for node, path in paths(model.tree)]
    if how := [*how_it_decides(model), *one_answer_note(model)]:
        lines += ["", *how]
    return "\n".join(map(one_line, lines))


def _line(model: Model, node: int, path: Path) -> str:
    head = model.lesson.target
    if path:
        indent = "|   " * min(len(path) - 1, MAX_INDENT)
        depth = f"[depth {len(path)}] " if len(path) - 1 > MAX_INDENT else ""
        head = indent + depth + condition(model, path, PLAIN) + or_blank(model, path)
    if model.tree.is_leaf(node):
        head += f" -> {words.prediction(model, model.tree, node)}"
    return f"{head}  ({'; '.join(facts(model, node))})"
