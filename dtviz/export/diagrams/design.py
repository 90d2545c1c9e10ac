"""What the user asks of an exported picture, checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np

from dtviz.charts.figure import Size
from dtviz.charts.scene import Scene
from dtviz.charts.tree.pages import Orientation
from dtviz.errors import InputError
from dtviz.explain.conditions import SHORT, branch_label, condition, whole_condition
from dtviz.explain.words import listed
from dtviz.lesson import Model
from dtviz.lesson.classes import as_class_names, class_names
from dtviz.wording import quote

KEYWORDS = ("title", "class_names", "orientation", "size", "theme", "part")
ORIENTATIONS, THEMES = get_args(Orientation), ("light", "dark")
LEAST_SIDE, MOST_SIDE = 200, 8000  # pixels
LONGEST_TITLE = 300


@dataclass(frozen=True)
class Design:
    title: str = ""
    orientation: Orientation | None = None  # by default, whichever suits the tree
    size: Size | None = None  # by default, whatever the tree needs
    theme: str = "light"

    @staticmethod
    def of(
        title: Any = None, orientation: Any = None, size: Any = None, theme: Any = "light"
    ) -> "Design":
        title = "" if title is None else str(title).strip()
        if len(title) > LONGEST_TITLE:
            raise InputError(f"A title can have {LONGEST_TITLE} characters. Shorten it.")
        if orientation is not None:
            _one_of("orientation", orientation, ORIENTATIONS)
        _one_of("theme", theme, THEMES)
        return Design(title, orientation, None if size is None else _size(size), theme)


def _one_of(name: str, given: Any, known: Sequence[str]) -> None:
    if not isinstance(given, str) or given not in known:
        raise InputError(f"There is no {name} {quote(str(given))}. Use {' or '.join(known)}.")


def _size(given: Any) -> Size:
    sides = given
    if isinstance(given, str) and (
        typed := re.fullmatch(r" *(\d{1,9}) *[xX×] *(\d{1,9}) *", given)
    ):
        sides = int(typed[1]), int(typed[2])
    match sides:
        case [int() | np.integer() as width, int() | np.integer() as height]:
            if all(LEAST_SIDE <= side <= MOST_SIDE for side in (width, height)):
                return int(width), int(height)
    raise InputError(
        f"The size is {quote(str(given))}. Give a width and a height from {LEAST_SIDE} to "
        f"{MOST_SIDE} pixels, as in 1280x720."
    )


def renamed(model: Model, given: Any) -> Model:
    """The same tree, with other names for its classes."""
    if given is None:
        return model
    lesson = replace(model.lesson, class_names=as_class_names(given))
    names = class_names(lesson.class_names, model.encoded.classes)
    return replace(model, lesson=lesson, class_names=names, _recent={})


def node_at(scene: Scene, part: Any) -> int:
    """Where some branches lead from the root. Each is given by its label in a picture."""
    tree, model, node = scene.tree, scene.model, 0
    for given in part if isinstance(part, list | tuple) else [part]:
        if scene.state(node) != "split":
            raise InputError(f"The tree ends before the branch {quote(str(given))}. Leave it out.")
        paths = {child: tree.path(child) for child in tree.children(node)}
        labels = {child: whole_condition(model, path) for child, path in paths.items()}
        named = (
            child
            for child, path in paths.items()
            for label in (
                labels[child],
                condition(model, path, SHORT),
                branch_label(model, path, SHORT),
            )
            if _typed(label) == _typed(str(given))
        )
        if not (node := next(named, 0)):
            there = listed([f"“{label}”" for label in labels.values()], "or", 8)
            raise InputError(f"There is no branch {quote(str(given))} there. Use {there}.")
    return node


def _typed(label: str) -> str:
    return "".join(label.split()).replace("≤", "<=").replace("≥", ">=")
