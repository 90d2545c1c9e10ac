"""A view of the tree with its breadcrumb, legend and text equivalent."""

import math
from collections.abc import Callable
from typing import Any

from dtviz.charts.figure import Size
from dtviz.charts.measure import text_width
from dtviz.charts.palette import SCALE, class_colour, class_symbol
from dtviz.charts.scene import CHANGED, MANUAL
from dtviz.charts.views import Picture
from dtviz.explain import words
from dtviz.explain.conditions import SHORT, condition
from dtviz.stage.markup import render

BESIDE_CRUMBS, SKIPPED_WIDTH = 170.0, 62  # pixels, for "Root" and the buttons, and for "2 more"
MOST_CLASSES = 8
LEGEND_LINE, LEGEND_MARK = 19, 29  # pixels: the height of a line, and the width of a mark and a gap


def picture_part(picture: Picture, clickable: bool = True) -> dict[str, Any]:
    return {
        "figure": picture.figure,
        "svg": picture.svg,
        "overlay": picture.overlay,
        "fit": picture.size if picture.svg or picture.overlay else None,  # the regions fill any box
        "description": picture.description,
        "crumbs": _crumbs(picture) if clickable else "",
        "legend": render("legend.html", **legend_of(picture, clickable)),
    }


def above_legend(draw: Callable[[Size], Picture], size: Size) -> Picture:
    """`size` allows for one line of legend. Each further line comes out of the picture's height."""
    picture = draw(size)
    if not picture.overlay:
        return picture
    legend = legend_of(picture, clickable=True)
    entries = [name for _, name in legend["classes"]] + [said for _, said in legend["keys"]]
    entries += [
        said for key, said in (("more", "and 10 more"), ("waiting", "waiting")) if legend[key]
    ]
    lines, spare = 0, 0.0
    for entry in entries:
        width = text_width(entry) + LEGEND_MARK
        if width > spare:
            lines, spare = lines + math.ceil(width / size[0]), size[0]
        spare -= width
    return picture if lines < 2 else draw((size[0], size[1] - min(lines - 1, 8) * LEGEND_LINE))


def _crumbs(picture: Picture) -> str:
    scene = picture.scene
    if scene.tree_state.focus < 0:
        return render("crumbs.html", crumbs=[(0, "Root")], skipped=None)
    lineage, path = scene.lineage, scene.path(scene.tree_state.focus)
    crumbs, start, spare = list[tuple[int, str]](), len(lineage), picture.size[0] - BESIDE_CRUMBS
    while start > 1:  # as many of the last as fit whole
        label = condition(scene.model, path[: start - 1], SHORT)
        spare -= text_width(f" › {label} ", bold=True)
        if spare < (SKIPPED_WIDTH if start > 2 else 0):
            break
        start -= 1
        crumbs.insert(0, (lineage[start], label))
    if path and not crumbs:  # the sentence and the picture both name it
        crumbs, start = [(lineage[-1], f"depth {len(path)}")], 1
    skipped = (lineage[start - 1], start - 1) if start > 1 else None
    return render("crumbs.html", crumbs=[(0, "Root"), *crumbs], skipped=skipped)


def legend_of(picture: Picture, clickable: bool = False) -> dict[str, Any]:
    scene, model = picture.scene, picture.scene.model
    nodes = [drawn for drawn in picture.window if drawn.state != "more"]
    marks = {scene.marks(drawn) for drawn in nodes}
    signs = {MANUAL: "yours", CHANGED: "what changed"}
    keys = [(sign, meaning) for sign, meaning in signs.items() if sign in marks]
    keys += picture.keys
    if picture.opens and any(drawn.state == "folded" for drawn in nodes):
        keys.append(("+", "click to open" if clickable else "more below"))
    codes = _named_classes(picture)
    return {
        "classes": [(class_colour(code), words.class_name(model, code)) for code in codes],
        "symbols": list(map(class_symbol, codes)),
        "more": len(model.encoded.classes) - len(codes),
        "scale": None
        if model.encoded.classes
        else (SCALE, [words.mean(model, v) for v in scene.colours.span]),
        "target": model.lesson.target,
        "waiting": any(drawn.state == "open" and not scene.at_hand(drawn) for drawn in nodes),
        "keys": keys,
        "caption": picture.caption,
    }


def _named_classes(picture: Picture) -> list[int]:
    """Of many, those that colour most of the picture. Every leaf names its class as well."""
    tree, count = picture.scene.tree, len(picture.scene.model.encoded.classes)
    if count <= MOST_CLASSES:
        return list(range(count))
    ends = sorted((d for d in picture.window if d.state != "split"), key=lambda d: -d.weight)
    seen = dict.fromkeys(int(tree.predictions[drawn.node]) for drawn in ends)
    return sorted(list(seen)[:MOST_CLASSES])
