"""A tree, and its player, in a notebook."""

from dataclasses import dataclass
from typing import Any

from dtviz.charts.palette import class_colour
from dtviz.charts.scene import DrawLimits, DrawnNode, Scene
from dtviz.charts.views import Views
from dtviz.explain.steps import Step
from dtviz.export.offline.lesson_page import render
from dtviz.lesson import Model

LIMITS = DrawLimits(levels=8, siblings=12, ends=24)


@dataclass(frozen=True, repr=False)
class Player:
    """Shows itself as a cell's result. Its frame keeps its keys and styles from the notebook's."""

    page: str
    height: int

    def _repr_html_(self) -> str:
        return render("player.html", page=self.page, height=self.height)

    def __repr__(self) -> str:
        return "<dtviz player: it shows in a trusted notebook; elsewhere, use Tree.write_lesson>"


def outline(model: Model) -> str:
    """The finished tree as plain HTML, which needs no script and adds little to a notebook."""
    views = Views(model)
    scene = views.scene(views.state(Step("done")))
    window = scene.window(LIMITS)
    lines, waiting = [], [window[0]]
    while waiting:
        drawn = waiting.pop()
        lines.append(_line(scene, drawn))
        waiting += reversed(drawn.children)
    folded = any(drawn.state in ("folded", "more") for drawn in window)
    return render("outline.html", target=model.lesson.target, lines=lines, folded=folded)


def _line(scene: Scene, drawn: DrawnNode) -> dict[str, Any]:
    if drawn.state == "more":
        shares = []
    elif scene.model.encoded.classes:
        value = scene.tree.summary.value[drawn.node]
        shares = [(class_colour(c), n / value.sum()) for c, n in enumerate(value) if n]
    else:
        shares = [(scene.colours.of_node(scene.tree, drawn.node), 1)]
    return {
        "level": drawn.level,
        "branch": scene.branch(drawn),
        "heading": scene.heading(drawn),
        "leaf": drawn.state == "leaf",
        "facts": next(iter(scene.facts(drawn)), ""),
        "shares": shares,
    }
