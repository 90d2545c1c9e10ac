"""The sunburst and the treemap, where size means rows."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from dtviz.charts.figure import FONT, HEIGHT, WIDTH, Figure, Trace, figure, plain, text_width
from dtviz.charts.palette import GRID, INK, PAPER, WASH, class_colour
from dtviz.charts.scene import Room, Scene, Shown
from dtviz.explain.words import clip

SHRINK = 0.86  # Plotly shrinks a label to fit. One that would shrink more is shortened instead.
HEADER, PAD = 26, 4

Fits = Callable[[float, float], bool]


def room(depth: int, nodes: int, view: str) -> Room:
    """A small tree is shown whole. In a larger one, fewer and wider levels serve better."""
    if nodes <= 25 and depth <= 4:
        return Room(levels=5, siblings=25)
    whole = depth <= 4 and view == "sunburst"
    return Room(levels=5 if whole else 4, siblings=12, least_share=0.02)


def _shortened(text: str, length: int) -> str:
    """Half a number would mislead, so a text with digits goes whole or not at all."""
    return text if any(char.isdigit() for char in text) else clip(text, length)


def _wordings(scene: Scene, shown: Shown) -> Iterator[list[str]]:
    """A node's label, from the fullest to the barest."""
    branch = " ".join(filter(None, [scene.marks(shown), scene.branch(shown)]))
    arrow = "→ " if shown.state == "leaf" else ""
    heading, brief = (arrow + scene.heading(shown, brief) for brief in (False, True))
    for facts in scene.facts(shown):
        yield [branch, heading, facts]
    yield [branch, heading]
    yield [branch, brief]
    yield [f"{branch} {brief}".strip()]
    for length in (14, 10):
        yield [_shortened(branch, length), _shortened(brief, length)]
    if not shown.parent:
        yield [brief]
    yield from ([_shortened(branch or brief, length)] for length in (40, 14, 10, 7))
    yield [scene.marks(shown) or "+" * (shown.state in ("folded", "more"))]


def _label(scene: Scene, shown: Shown, fits: Fits, size: float = FONT) -> str:
    for wording in _wordings(scene, shown):
        if not (lines := [line for line in wording if line]):
            continue
        width = 1.05 * max(text_width(line, size) for line in lines)  # bold is a little wider
        if fits(SHRINK * width, SHRINK * 1.3 * size * len(lines)):
            first, *rest = map(plain, lines)
            return "<br>".join([f"<b>{first}</b>", *rest])
    return ""


def _trace(kind: str, scene: Scene, window: list[Shown], labels: list[str]) -> Trace:
    return {
        "type": kind,
        "ids": [shown.id for shown in window],
        "parents": [shown.parent.id if shown.parent else "" for shown in window],
        "labels": [label or " " for label in labels],
        # "total" would go blank when fractional weights round above their parent's.
        "branchvalues": "remainder",
        "values": [0 if shown.children else float(shown.weight) for shown in window],
        "sort": False,
        "textinfo": "label",
        "hoverinfo": "text",
        "hovertext": [scene.hover(shown) for shown in window],
        "customdata": [shown.node for shown in window],
        "insidetextfont": {"color": [scene.fill(shown)[1] for shown in window]},
        "marker": scene.marker(window, PAPER),
    }


def _shares(window: list[Shown]) -> dict[str, float]:
    """Each node's part of the whole picture."""
    sizes: dict[str, float] = {}
    for shown in reversed(window):
        sizes[shown.id] = (
            sum(sizes[c.id] for c in shown.children) if shown.children else shown.weight
        )
    return {id: size / sizes[window[0].id] for id, size in sizes.items()}


def sunburst(scene: Scene, window: list[Shown]) -> Figure:
    rings = max(shown.level for shown in window if shown.weight) + 1
    ring, size = (min(WIDTH, HEIGHT) / 2 - 4) / rings, {1: 24, 2: 18}.get(rings, FONT)
    shares = _shares(window)

    def fits(shown: Shown, width: float, height: float) -> bool:
        if not shown.level:
            return math.hypot(width, height) <= 2 * ring
        # Plotly lays a label along the ring or across it, with its corners inside the sector.
        middle, outer = (shown.level + 0.5) * ring, (shown.level + 1) * ring
        spread = math.tan(min(math.pi * shares[shown.id], 1.5))
        return any(
            math.hypot(middle + deep / 2, wide / 2) <= outer
            and wide / 2 <= (middle - deep / 2) * spread
            for wide, deep in ((width, height), (height, width))
        )

    labels = [_label(scene, shown, partial(fits, shown), size) for shown in window]
    trace = _trace("sunburst", scene, window, labels)
    trace |= {"leaf": {"opacity": 1}, "rotation": 90, "insidetextorientation": "auto"}
    trace["insidetextfont"]["size"] = size
    traces = [trace]
    if len(window) == 1 and scene.model.classes:
        trace["domain"] = {"x": [0.1, 0.9], "y": [0.1, 0.9]}
        traces.append(_rim(scene, window[0]))
    return figure(traces, margin={"l": 3, "r": 3, "t": 3, "b": 3}, meta={"rings": rings})


def _rim(scene: Scene, shown: Shown) -> Trace:
    """A lone node would be a blank disc, so its mix of classes is drawn around it."""
    value = scene.tree.summary.value[shown.node]
    colours = [class_colour(code) for code in range(len(value))]
    return {
        "type": "pie",
        "hole": 0.85,
        "values": value.tolist(),
        "sort": False,
        "textinfo": "none",
        "hoverinfo": "skip",
        "marker": {"colors": colours, "line": {"color": PAPER, "width": 2}},
    }


def treemap(scene: Scene, window: list[Shown]) -> Figure:
    shares, boxes = _shares(window), {window[0].id: (WIDTH - 4.0, HEIGHT - 4.0)}
    for shown in window:
        width, height = boxes[shown.id][0] - 2 * PAD, boxes[shown.id][1] - HEADER - PAD
        for child in shown.children:  # stacked, then side by side, level by level
            part = shares[child.id] / shares[shown.id]
            boxes[child.id] = (width * part, height) if shown.level % 2 else (width, height * part)

    def fits(shown: Shown, width: float, height: float) -> bool:
        return width <= boxes[shown.id][0] - 10 and height <= boxes[shown.id][1] - 8

    def label(shown: Shown) -> str:
        if not shown.children:
            return _label(scene, shown, partial(fits, shown))
        branch = " ".join(filter(None, [scene.marks(shown), scene.branch(shown)]))
        headers = (" · ".join(filter(None, [branch, scene.heading(shown)])), _shortened(branch, 14))
        fitting = (h for h in headers if h and fits(shown, 1.05 * text_width(h), HEADER - 8))
        return next((f"<b>{plain(header)}</b>" for header in fitting), "")

    trace = _trace("treemap", scene, window, list(map(label, window)))
    marker = trace["marker"]
    for i, shown in enumerate(window):  # tints would show through each other
        if shown.children:
            marker["colors"][i] = PAPER if shown.level % 2 else WASH
            marker["line"]["color"][i] = INK if scene.at_hand(shown) else GRID
    marker |= {"pad": {"t": HEADER, "l": PAD, "r": PAD, "b": PAD}, "cornerradius": 5}
    trace |= {
        "tiling": {"packing": "dice-slice", "pad": 2},
        "pathbar": {"visible": False},
        "textposition": "middle center",
    }
    return figure([trace])
