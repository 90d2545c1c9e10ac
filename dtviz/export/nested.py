"""The tree as nested dictionaries, and as their JSON."""

import json
from typing import Any

import numpy as np

from dtviz.export.outline import MAX_INDENT, paths
from dtviz.learn.candidates import Candidate, all_candidates
from dtviz.learn.split import SHARED, SplitKind
from dtviz.lesson import Model
from dtviz.lesson.choices import threshold_of, turn_of


def to_dict(model: Model, candidates: bool = False) -> dict[str, Any]:
    tree = model.tree
    by_node = dict(all_candidates(model.data, model.settings, tree)) if candidates else {}
    nodes = {0: _node(model, 0)}
    for node, path in paths(tree):
        entry = nodes[node]
        if node in by_node:
            entry["candidates"] = [_candidate(model, c) for c in by_node[node].by_column if c.split]
        if tree.is_leaf(node):
            continue
        split = tree.splits.at(node)
        feature = model.encoded.features[split.column]
        entry |= {"column": feature.name, "gain": float(tree.gain[node]), "children": []}
        if split.kind == SplitKind.THRESHOLD:
            entry["threshold"] = threshold_of(feature, split)
        above = [] if split.kind in (SplitKind.THRESHOLD, SplitKind.MULTIWAY) else path
        for side, child in enumerate(tree.children(node)):
            branch = turn_of(
                model.encoded.features, model.data.categories, [*above, (split, side)]
            ).branch
            nodes[child] = {"branch": branch if isinstance(branch, str) else list(branch)}
            nodes[child] |= _node(model, child)
            if split.blank != SHARED:
                nodes[child]["blanks"] = side == split.blank
            entry["children"].append(nodes[child])
    task = "regression" if tree.regression else "classification"
    return {"target": model.lesson.target, "task": task, **_about_classes(model), "root": nodes[0]}


def _about_classes(model: Model) -> dict[str, Any]:
    """Only what the lesson sets."""
    lesson, classes, about = model.lesson, model.encoded.classes, dict[str, Any]()
    if (weights := model.data.class_weights) is not None:
        about["class_weights"] = dict(zip(classes, weights.tolist(), strict=True))
    if model.positive is not None and (lesson.positive is not None or model.tree.cutoff):
        about["positive"] = classes[model.positive]
    if model.tree.cutoff:
        about["cutoff"] = lesson.cutoff
    if lesson.class_names:
        about["class_names"] = dict(zip(classes, model.class_names, strict=True))
    return about


def to_json(model: Model, candidates: bool = False) -> str:
    """A line for each node. `json.dumps` alone would overflow the stack on a deep tree."""

    def unclosed(entry: dict[str, Any]) -> str:
        return json.dumps(entry, ensure_ascii=False).removesuffix("}")

    whole = to_dict(model, candidates)
    stack = [(whole.pop("root"), 1, "")]  # a node, its depth, and what follows it
    lines = [unclosed(whole) + ', "root":']
    while stack:
        entry, depth, after = stack.pop()
        indent, children = "  " * min(depth, MAX_INDENT), entry.pop("children", None)
        if children:
            lines.append(f'{indent}{unclosed(entry)}, "children": [')
            stack.append((children.pop(), depth + 1, "]}" + after))
            stack += [(child, depth + 1, ",") for child in reversed(children)]
        else:
            lines.append(f"{indent}{unclosed(entry)}}}{after}")
    return "\n".join([*lines, "}"])


def _node(model: Model, node: int) -> dict[str, Any]:
    tree, summary = model.tree, model.tree.summary[node]
    entry: dict[str, Any] = {"rows": float(summary.weight), "impurity": float(summary.impurity)}
    if tree.regression:
        entry["prediction"] = float(tree.predictions[node])
    else:
        entry["prediction"] = model.encoded.classes[tree.predictions[node]]
        entry["counts"] = dict(
            zip(model.encoded.classes, np.asarray(summary.value).tolist(), strict=True)
        )
        if summary.class_weights is not None:  # they no longer follow from the counts alone
            shares = tree.answers[node].tolist()
            entry["probabilities"] = dict(zip(model.encoded.classes, shares, strict=True))
    return entry | ({"manual": True} if model.by_hand(node) else {})


def _candidate(model: Model, candidate: Candidate) -> dict[str, Any]:
    feature = model.encoded.features[candidate.column]
    entry = {
        "column": feature.name,
        "gain": candidate.gain,
        "split_info": candidate.split_info,
        "gain_ratio": candidate.ratio,
    }
    if candidate.split and candidate.split.kind == SplitKind.THRESHOLD:
        entry["threshold"] = threshold_of(feature, candidate.split)
    return entry
