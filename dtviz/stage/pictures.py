"""A view of the tree with its breadcrumb, legend and text equivalent."""

from typing import Any

from dtviz.charts.palette import SCALE, class_colour
from dtviz.charts.scene import CHANGED, MANUAL
from dtviz.charts.views import Picture
from dtviz.explain import words
from dtviz.explain.conditions import condition
from dtviz.stage.markup import render

CRUMB_ROOM = 52  # characters
MOST_CLASSES = 8


def picture_part(picture: Picture, clickable: bool = True) -> dict[str, Any]:
    return {
        "figure": picture.figure,
        "svg": picture.svg,
        "overlay": picture.overlay,
        "fit": picture.size,
        "description": picture.description,
        "crumbs": _crumbs(picture) if clickable else "",
        "legend": render("legend.html", **legend_of(picture, clickable)),
    }


def _crumbs(picture: Picture) -> str:
    scene = picture.scene
    if scene.moment.focus < 0:
        return render("crumbs.html", crumbs=[(0, "Root")], skipped=None)
    lineage, path = scene.lineage, scene.tree.path(scene.moment.focus)
    crumbs, start = list[tuple[int, str]](), len(lineage)
    while start > 1:  # as many of the last as there is room for
        label = condition(scene.model, path[: start - 1])
        if crumbs and len(label) + sum(len(text) + 2 for _, text in crumbs) > CRUMB_ROOM:
            break
        start -= 1
        crumbs.insert(0, (lineage[start], label))
    skipped = (lineage[start - 1], start - 1) if start > 1 else None
    return render("crumbs.html", crumbs=[(0, "Root"), *crumbs], skipped=skipped)


def legend_of(picture: Picture, clickable: bool = False) -> dict[str, Any]:
    scene, model = picture.scene, picture.scene.model
    drawn = [shown for shown in picture.window if shown.state != "more"]
    codes = list(range(len(model.encoded.classes)))
    if len(codes) > MOST_CLASSES:  # only those in sight; every leaf names its class as well
        seen = (scene.tree.predictions[s.node] for s in drawn if s.state != "split")
        codes = sorted(set(map(int, seen)))
    marks = {scene.marks(shown) for shown in drawn}
    signs = {MANUAL: "yours", CHANGED: "the trees part here"}
    keys = [(sign, meaning) for sign, meaning in signs.items() if sign in marks]
    if any(shown.state == "folded" for shown in drawn):
        keys.append(("+", "click to open" if clickable else "more below"))
    return {
        "classes": [(class_colour(c), words.class_name(model, c)) for c in codes[:MOST_CLASSES]],
        "more": len(codes[MOST_CLASSES:]),
        "scale": None
        if model.encoded.classes
        else (SCALE, [words.mean(model, v) for v in scene.colours.span]),
        "target": model.lesson.target,
        "waiting": any(shown.state == "open" for shown in drawn),
        "keys": keys,
        "caption": picture.caption,
    }
