"""The sunburst and the treemap, where size means rows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from dtviz.charts.figure import (
    FONT,
    Figure,
    Size,
    Trace,
    figure,
    plain,
    shortened,
    text_width,
    wrapped,
)
from dtviz.charts.palette import GRID, INK, PAPER, WASH, class_colour
from dtviz.charts.scene import DrawLimits, DrawnNode, Scene

SHRINK = 0.86  # Plotly shrinks a label to fit. One that would shrink more is shortened instead.
HEADER, PAD = 26, 4

Fits = Callable[[float, float], bool]


def room(depth: int, nodes: int, view: str) -> DrawLimits:
    """A small tree is shown whole. In a larger one, fewer and wider levels serve better."""
    if nodes <= 25 and depth <= 4:
        return DrawLimits(levels=5, siblings=25)
    whole = depth <= 4 and view == "sunburst"
    return DrawLimits(
        levels=5 if whole else 4, siblings=10 if view == "sunburst" else 8, least_share=0.02
    )


def _wordings(scene: Scene, shown: DrawnNode) -> Iterator[list[str]]:
    """A node's label, from the fullest to the barest."""
    branch = " ".join(filter(None, [scene.branch(shown), scene.marks(shown)]))
    arrow = "→ " if shown.state == "leaf" else ""
    heading, brief = (arrow + scene.heading(shown, brief) for brief in (False, True))
    if not shown.node:  # the root has no branch to carry its mark
        branch, heading = "", f"{heading} {branch}".strip()
    for facts in scene.facts(shown):
        yield [branch, heading, facts]
    yield [branch, heading]
    yield [branch, brief]
    yield [f"{branch} {brief}".strip()]
    if not shown.parent and not branch:  # the centre has room for a long name in pieces
        yield from (wrapped(brief, length) for length in (16, 12, 9))
    for length in (20, 14, 10):
        yield [shortened(branch, length), shortened(brief, length)]
    if not shown.parent:
        yield [brief]
    more = " +" if shown.state == "folded" and branch else ""
    yield from ([shortened(branch or brief, length) + more] for length in (40, 14, 10, 7))
    yield [scene.marks(shown) or ("+" if shown.state in ("folded", "more") else "")]


def _wording(scene: Scene, shown: DrawnNode, fits: Fits, size: float = FONT) -> list[str]:
    """The fullest label that fits."""
    for wording in _wordings(scene, shown):
        lines = [line for line in wording if line]
        width = 1.05 * max((text_width(line, size) for line in lines), default=0)  # bold is wider
        if lines and fits(SHRINK * width, SHRINK * 1.3 * size * len(lines)):
            return lines
    return []


def _label(lines: list[str]) -> str:
    return "<br>".join(
        plain(line) if i else f"<b>{plain(line)}</b>" for i, line in enumerate(lines)
    )


def _trace(kind: str, scene: Scene, window: list[DrawnNode], labels: list[str]) -> Trace:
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


def _shares(window: list[DrawnNode]) -> dict[str, float]:
    """Each node's part of the whole picture."""
    sizes: dict[str, float] = {}
    for shown in reversed(window):
        sizes[shown.id] = (
            sum(sizes[c.id] for c in shown.children) if shown.children else shown.weight
        )
    return {id: size / sizes[window[0].id] for id, size in sizes.items()}


def sunburst(scene: Scene, window: list[DrawnNode], pixels: Size) -> Figure:
    rings = max(shown.level for shown in window if shown.weight) + 1
    ring, size = (min(pixels) / 2 - 4) / rings, {1: 24, 2: 18}.get(rings, FONT)
    shares = _shares(window)

    def fits_level(shown: DrawnNode, width: float, height: float) -> bool:
        """Plotly fits a level label to the sector's largest circle; the root's stays whole."""
        sine = math.sin(min(math.pi * shares[shown.id], math.pi / 2))
        radius = min(ring / 2, (shown.level + 1) * ring * sine / (1 + sine))
        return math.hypot(width, height) <= 2 * (radius if shown.level else ring * SHRINK)

    def fits_turned(shown: DrawnNode, width: float, height: float) -> bool:
        """A turned one lies along the ring or across it, with its corners inside the sector."""
        middle, outer = (shown.level + 0.5) * ring, (shown.level + 1) * ring
        spread = math.tan(min(math.pi * shares[shown.id], 1.5))
        return fits_level(shown, width, height) or any(
            shown.level
            and math.hypot(middle + deep / 2, wide / 2) <= outer
            and wide / 2 <= (middle - deep / 2) * spread
            for wide, deep in ((width, height), (height, width))
        )

    level, turned = (
        [_wording(scene, shown, partial(fits, shown), size) for shown in window]
        for fits in (fits_level, fits_turned)
    )
    # Level text reads best from afar. It is worth a node's counts, but not its name.
    stays_level = all(a[:2] == b[:2] for a, b in zip(level, turned, strict=True))
    labels = list(map(_label, level if stays_level else turned))
    rimmed = len(window) == 1 and bool(scene.model.encoded.classes)
    if rimmed and (lines := level[0]) and text_width(lines[-1], size) > 1.3 * ring:
        labels = ["<br>".join(map(plain, [*lines[:-1], *lines[-1].split(", ")]))]
    trace = _trace("sunburst", scene, window, labels)
    trace |= {"leaf": {"opacity": 1}, "rotation": 90}
    trace["insidetextorientation"] = "horizontal" if stays_level else "auto"
    trace["insidetextfont"]["size"] = size
    trace["outsidetextfont"] = trace["insidetextfont"]  # which Plotly uses for the root
    traces = [trace]
    if rimmed:
        trace["domain"] = {"x": [0.1, 0.9], "y": [0.1, 0.9]}
        traces.append(_rim(scene, window[0]))
    return figure(traces, margin={"l": 3, "r": 3, "t": 3, "b": 3}, meta={"rings": rings})


def _rim(scene: Scene, shown: DrawnNode) -> Trace:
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


def _boxes(scene: Scene, window: list[DrawnNode], pixels: Size) -> dict[str, tuple[float, float]]:
    """Each node's size in the treemap. One with no room under its header is folded."""
    shares, boxes = _shares(window), {window[0].id: (pixels[0] - 4.0, pixels[1] - 4.0)}
    for shown in (shown for shown in window if shown.id in boxes and shown.children):
        width, height = boxes[shown.id][0] - 2 * PAD, boxes[shown.id][1] - HEADER - PAD
        if (
            min(width, height) < HEADER * (1 if shown.level % 2 else 1.5)
            and shown.node not in scene.lineage
        ):
            shown.state, shown.children = "folded", []
        for child in shown.children:  # stacked, then side by side, level by level
            part = shares[child.id] / shares[shown.id]
            boxes[child.id] = (width * part, height) if shown.level % 2 else (width, height * part)
    return boxes


def treemap(scene: Scene, window: list[DrawnNode], pixels: Size) -> Figure:
    boxes = _boxes(scene, window, pixels)
    window[:] = [shown for shown in window if shown.id in boxes]

    def fits(shown: DrawnNode, width: float, height: float) -> bool:
        return width <= boxes[shown.id][0] - 10 and height <= boxes[shown.id][1] - 8

    def label(shown: DrawnNode) -> str:
        if not shown.children:
            return _label(_wording(scene, shown, partial(fits, shown)))
        branch = " ".join(filter(None, [scene.branch(shown), scene.marks(shown)]))
        whole = " · ".join(filter(None, [branch, scene.heading(shown)]))
        headers = (whole, *(shortened(branch or whole, length) for length in (55, 30, 14)))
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
        "outsidetextfont": trace["insidetextfont"],
        "textposition": "middle center",
    }
    return figure([trace])


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    window: list[DrawnNode]
    size: Size
    opens: tuple[int, ...] = ()


def draw(
    view: str,
    scene: Scene,
    size: Size,
    with_rows: bool = True,
    opened: int | None = None,
    whole: bool = False,
) -> Drawing:
    window = scene.window(room(9, 99, view), opened)
    return Drawing((treemap if view == "treemap" else sunburst)(scene, window, size), window, size)
