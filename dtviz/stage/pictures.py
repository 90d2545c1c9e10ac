"""A view of the tree with its breadcrumb, legend and text equivalent."""

from typing import Any

from dtviz.charts.figure import HEIGHT, WIDTH
from dtviz.charts.palette import SCALE, class_colour
from dtviz.charts.scene import CHANGED, MANUAL
from dtviz.charts.views import Picture
from dtviz.explain import words
from dtviz.explain.conditions import condition
from dtviz.stage.markup import render

MOST_CRUMBS = 6
MOST_CLASSES = 8


def picture_part(picture: Picture, crumbs: bool = True) -> dict[str, Any]:
    return {
        "figure": picture.figure,
        "fit": (WIDTH, HEIGHT),
        "description": picture.description,
        "crumbs": _crumbs(picture) if crumbs else "",
        "legend": _legend(picture),
    }


def _crumbs(picture: Picture) -> str:
    scene = picture.scene
    if scene.moment.focus < 0:
        return render("crumbs.html", crumbs=[(0, "Root")], skipped=None)
    lineage, path = scene.lineage, scene.tree.path(scene.moment.focus)
    start = max(1, len(lineage) - MOST_CRUMBS)
    crumbs = [(lineage[i], condition(scene.model, path[:i])) for i in range(start, len(lineage))]
    skipped = (lineage[start - 1], start - 1) if start > 1 else None
    return render("crumbs.html", crumbs=[(0, "Root"), *crumbs], skipped=skipped)


def _legend(picture: Picture) -> str:
    scene, model = picture.scene, picture.scene.model
    drawn = [shown for shown in picture.window if shown.state != "more"]
    codes = list(range(len(model.classes)))
    if len(codes) > MOST_CLASSES:  # only those in sight; every leaf names its class as well
        seen = (scene.tree.predictions[s.node] for s in drawn if s.state != "split")
        codes = sorted(set(map(int, seen)))
    marks = {scene.marks(shown) for shown in drawn}
    signs = {MANUAL: "yours", CHANGED: "differs"}
    keys = [(sign, meaning) for sign, meaning in signs.items() if sign in marks]
    keys += [("+", "click to open")] * any(shown.state == "folded" for shown in drawn)
    return render(
        "legend.html",
        classes=[(class_colour(c), words.class_name(model, c)) for c in codes[:MOST_CLASSES]],
        more=len(codes[MOST_CLASSES:]),
        scale=None
        if model.classes
        else (SCALE, [words.mean(model, v) for v in scene.colours.span]),
        target=model.lesson.target,
        waiting=any(shown.state == "open" for shown in drawn),
        keys=keys,
        caption=picture.caption,
    )
