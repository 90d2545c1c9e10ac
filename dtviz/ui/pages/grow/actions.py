"""What the buttons on the stage ask for."""

from dataclasses import replace
from typing import Literal

import msgspec
from msgspec.structs import replace as changed

from dtviz.explain.steps import Step
from dtviz.lesson import Choice
from dtviz.stage.stage import Stage
from dtviz.teach.guides import GUIDES
from dtviz.ui.host import state
from dtviz.ui.pages.grow.author import Written, write
from dtviz.ui.report import Report, follow
from dtviz.ui.workspace import Workspace


class Action(msgspec.Struct):
    do: Literal[
        "choose", "release", "reset", "undo", "redo", "pin", "unpin", "next", "back",
        "target", "balance", "resized", "write",
    ]  # fmt: skip
    report: Report
    node: int = 0
    choice: Choice = Choice()  # for the node, and so without the way to it
    column: str = ""  # the target
    written: Written = msgspec.field(default_factory=Written)


class Resize(msgspec.Struct):
    leaves: int
    drag: int  # the sizes of one drag are undone together
    report: Report


def act(work: Workspace, asked: dict[str, object]) -> None:
    action = msgspec.convert(asked, Action, str_keys=True)
    if action.do == "resized":  # asked only for the rerun
        return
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
        case "next" if section := GUIDES[work.screen.guide or ""].leads_to:
            state.put("evaluate_section", section)
            state.open_page("Evaluate")
        case "next" | "back":
            work.turn_guide(forward=action.do == "next")
        case "target":
            work.pick_target(action.column)
        case "write":
            write(work, work.stage, action.written)
        case "balance":
            work.change(replace(work.lesson, class_weights="balanced"))
        case _:
            _overrule(work, work.stage, action)


def resize(work: Workspace, asked: Resize) -> bool:
    """Says whether the slider was that of the present tree."""
    current = follow(work, asked.report) and work.is_settled and not work.problem
    if current:
        work.resize(asked.leaves, asked.drag)
    return current


def _overrule(work: Workspace, stage: Stage, action: Action) -> None:
    at = stage.model.turns(action.node)
    # Earlier choices at or below the node belong to the subtree that this one replaces.
    applied = stage.model.applied.items()
    others = [
        choice for choice, node in applied if action.node not in stage.model.grown.lineage(node)
    ]
    own = [] if action.do == "release" else [changed(action.choice, at=at)]
    steps = stage.steps(work.screen.detail, work.screen.ask_first)
    work.screen = changed(work.screen, step=steps.number(Step("split", action.node)))
    work.change(replace(work.lesson, choices=(*others, *own)))
