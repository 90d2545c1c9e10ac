"""The tree for Graphviz and for Mermaid."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from dtviz.charts.palette import Colours
from dtviz.explain import words
from dtviz.explain.conditions import PLAIN, branch_label, or_blank
from dtviz.export.outline import facts, one_line, paths
from dtviz.lesson import Model

WIDTH = 40  # characters in a line of a label


@dataclass(frozen=True)
class _Box:
    name: str
    lines: list[str]
    colour: str | None  # of a leaf's answer
    parent: str | None
    branch: list[str]


def _wrapped(*texts: str) -> list[str]:
    return [line for text in texts for line in textwrap.wrap(one_line(text), WIDTH)]


def _boxes(model: Model) -> Iterator[_Box]:
    tree, colours = model.tree, Colours(model)
    for node, path in paths(tree):
        colour = None
        if tree.is_leaf(node):
            title = words.prediction(model, tree, node)
            colour = colours.of_node(tree, node)
        else:
            title = model.encoded.features[tree.splits.column[node]].name + "?"
        parent = f"n{tree.parent[node]}" if path else None
        branch = _wrapped(branch_label(model, path, PLAIN) + or_blank(model, path)) if path else []
        # A line for each count, or a renderer would part a number from its class.
        told = [part for fact in facts(model, node) for part in re.split("(?<=,) ", fact)]
        yield _Box(f"n{node}", _wrapped(title, *told), colour, parent, branch)


def to_dot(model: Model) -> str:
    def label(lines: list[str]) -> str:
        # Graphviz reads entities even in plain labels, and refuses a quoted text over 16 KB.
        safe = [re.sub(r'[\\"]', r"\\\g<0>", line).replace("&", "&amp;") for line in lines]
        parts = ("\\n".join(safe[start : start + 50]) for start in range(0, len(safe) or 1, 50))
        return 'label="' + '\\n" + "'.join(parts) + '"'

    lines = [
        "digraph tree {",
        "  ordering=out;",
        '  node [shape=box, style="filled,rounded", fillcolor=white, fontname=Helvetica];',
        "  edge [fontname=Helvetica];",
    ]
    for box in _boxes(model):
        paint = f', color="{box.colour}", fillcolor="{box.colour}40"' if box.colour else ""
        lines.append(f"  {box.name} [{label(box.lines)}{paint}];")
        if box.parent:
            padded = [f" {line} " for line in box.branch]  # or the text touches its arrow
            lines.append(f"  {box.parent} -> {box.name} [{label(padded)}];")
    return "\n".join([*lines, "}"])


def to_mermaid(model: Model) -> str:
    lines = ["flowchart TD"]
    for box in _boxes(model):
        label = _mermaid_label(box.lines)
        shape = f"{box.name}({label})" if box.colour else f"{box.name}[{label}]"
        arrow = f"{box.parent} -->|{_mermaid_label(box.branch)}| " if box.parent else ""
        lines.append(f"  {arrow}{shape}")
        if box.colour:
            lines.append(f"  style {box.name} fill:{box.colour}40,stroke:{box.colour}")
    return "\n".join(lines)


def _mermaid_label(lines: list[str]) -> str:
    """Mermaid reads HTML, Markdown, TeX and its own directives in a label, so signs are coded."""
    signs = r"(?![ ,?=/]|(?<=\d)\.\d|(?<=\w)-\w)[ -/:-@\[-`{-~]|(?<=direction) |[ﬂ¶]"
    coded = (re.sub(signs, lambda sign: f"#{ord(sign[0])};", line) for line in lines)
    return '"' + ("<br>".join(coded) or " ") + '"'
