"""What the buttons on the stage ask for."""

from dataclasses import replace
from typing import Literal

import msgspec
import numpy as np
from msgspec.structs import replace as changed

from dtviz.explain.steps import Step
from dtviz.lesson import Choice, Model
from dtviz.lesson.choices import choice_of
from dtviz.stage.stage import Stage
from dtviz.ui.report import Report, follow
from dtviz.ui.workspace import Workspace


class Action(msgspec.Struct):
    do: Literal["split", "leaf", "release", "reset", "undo", "redo", "pin", "unpin", "next", "back"]
    report: Report
    node: int = 0
    column: int = 0
    index: int | None = None  # one of the column's thresholds or groupings
    codes: list[int] | None = None  # or the user's own grouping


def act(work: Workspace, asked: dict[str, object]) -> None:
    action = msgspec.convert(asked, Action)
    if not follow(work, action.report) or not work.stage:  # a second click, on a tree that has gone
        return
    match action.do:
        case "undo":
            work.undo()
        case "redo":
            work.redo()
        case "reset":
            work.change(replace(work.lesson, choices=()))
        case "pin":
            work.pin()
        case "unpin":
            work.unpin()
        case "next" | "back":
            work.turn_guide(forward=action.do == "next")
        case _:
            _overrule(work, work.stage, action)


def _overrule(work: Workspace, stage: Stage, action: Action) -> None:
    at = stage.model.turns(action.node)
    # Earlier choices at or below the node belong to the subtree that this one replaces.
    placed = stage.model.applied.items()
    others = [
        choice for choice, node in placed if action.node not in stage.model.grown.lineage(node)
    ]
    own = [] if action.do == "release" else [_choice(stage.model, action, Choice(at))]
    steps = stage.steps(work.screen.detail, work.screen.ask_first)
    work.screen = changed(work.screen, step=steps.number(Step("split", action.node)))
    work.change(replace(work.lesson, choices=(*others, *own)))


def _choice(model: Model, action: Action, leaf: Choice) -> Choice:
    if action.do == "leaf":
        return leaf
    if action.index is not None:
        (split,) = model.column_splits(action.node, action.column).splits(np.array([action.index]))
        return choice_of(model.encoded.features, leaf.at, split)
    feature = model.encoded.features[action.column]
    labels = tuple(feature.labels[code] for code in action.codes) if action.codes else None
    return Choice(leaf.at, feature.name, categories=labels)
