"""The sunburst and the treemap, where size means rows."""

import math
from collections.abc import Callable, Iterator

from dtviz.charts.figure import (
    HEIGHT,
    LINE_HEIGHT,
    WIDTH,
    Figure,
    Trace,
    figure,
    fitted,
    plain,
    text_width,
)
from dtviz.charts.palette import PAPER
from dtviz.charts.scene import Room, Scene, Shown
from dtviz.explain.words import clip

SHRINK = 0.86  # Plotly shrinks a label to fit. One that would shrink more is shortened instead.
HEADER, PAD = 26, 4

Fits = Callable[[float, float], bool]


def room(depth: int) -> Room:
    """A tree of five levels is shown whole. In a deeper one, wider rings serve better."""
    return Room(levels=5 if depth <= 4 else 4, siblings=12, least_share=0.025)


def _wordings(scene: Scene, shown: Shown) -> Iterator[list[str]]:
    """A node's label, from the fullest to the barest."""
    branch = " ".join(filter(None, [scene.marks(shown), scene.branch(shown)]))
    heading = scene.heading(shown)
    heading = f"→ {heading}" if shown.state == "leaf" else heading
    for facts in scene.facts(shown):
        yield [branch, heading, facts]
    yield [branch, heading]
    yield [f"{branch} {heading}".strip()]
    for length in (14, 10, 7):
        yield [clip(branch, length), clip(heading, length)]
    yield [branch or heading]
    if not shown.node or not any(char.isdigit() for char in branch):  # half a number misleads
        yield from ([clip(branch or heading, length)] for length in (10, 7, 5))
    yield [scene.marks(shown) or "+" * (shown.state in ("folded", "more"))]


def _label(scene: Scene, shown: Shown, fits: Fits) -> str:
    for wording in _wordings(scene, shown):
        lines = [line for line in wording if line]
        if lines and fits(
            SHRINK * 1.05 * max(map(text_width, lines)), SHRINK * LINE_HEIGHT * len(lines)
        ):
            first, *rest = map(plain, lines)
            return "<br>".join([f"<b>{first}</b>", *rest])
    return ""


def _trace(kind: str, scene: Scene, window: list[Shown], labels: list[str]) -> Trace:
    return {
        "type": kind,
        "ids": [shown.id for shown in window],
        "parents": [shown.parent.id if shown.parent else "" for shown in window],
        "labels": labels if all(labels) else [label or " " for label in labels],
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
    sizes = {}
    for shown in reversed(window):
        sizes[shown.id] = (
            sum(sizes[c.id] for c in shown.children) if shown.children else shown.weight
        )
    return {id: size / sizes[window[0].id] for id, size in sizes.items()}


def sunburst(scene: Scene, window: list[Shown]) -> Figure:
    ring = (min(WIDTH, HEIGHT) / 2 - 4) / (max(s.level for s in window if s.weight) + 1)
    shares = _shares(window)

    def fits(shown: Shown) -> Fits:
        inner, outer = shown.level * ring, (shown.level + 1) * ring
        half_angle = min(math.pi * shares[shown.id], 1.5)

        def along_or_across(width: float, height: float) -> bool:
            if not shown.level:
                return math.hypot(width, height) <= 2 * ring
            # Plotly centres a label in the ring, and keeps its corners inside the sector.
            middle = (inner + outer) / 2
            return any(
                math.hypot(middle + deep / 2, wide / 2) <= outer
                and wide / 2 <= (middle - deep / 2) * math.tan(half_angle)
                for wide, deep in ((width, height), (height, width))
            )

        return along_or_across

    trace = _trace("sunburst", scene, window, [_label(scene, s, fits(s)) for s in window])
    trace |= {"leaf": {"opacity": 1}, "rotation": 90, "insidetextorientation": "auto"}
    trace["insidetextfont"]["size"] = 15 if ring < 100 else 18
    return figure([trace], margin={"l": 3, "r": 3, "t": 3, "b": 3})


def treemap(scene: Scene, window: list[Shown]) -> Figure:
    shares, boxes, labels = _shares(window), {window[0].id: (WIDTH - 4.0, HEIGHT - 4.0)}, []
    for shown in window:
        width, height = boxes[shown.id]
        for child in shown.children:  # side by side, then stacked, level by level
            part = shares[child.id] / shares[shown.id]
            inside = width - 2 * PAD, height - HEADER - PAD
            across = shown.level % 2 == 0
            boxes[child.id] = (
                (inside[0] * part, inside[1]) if across else (inside[0], inside[1] * part)
            )
        if shown.children:
            parts = [
                scene.marks(shown),
                scene.branch(shown),
                "·" * bool(shown.node),
                scene.heading(shown),
            ]
            header = (
                fitted(" ".join(filter(None, parts)), (width - 14) / 1.05)
                if height > HEADER
                else ""
            )
            labels.append(header and f"<b>{plain(header)}</b>")
        else:
            labels.append(_label(scene, shown, lambda w, h: w <= width - 10 and h <= height - 8))  # noqa: B023
    trace = _trace("treemap", scene, window, labels)
    trace["marker"] |= {"pad": {"t": HEADER, "l": PAD, "r": PAD, "b": PAD}, "cornerradius": 5}
    trace |= {
        "tiling": {"packing": "dice-slice", "pad": 2},
        "pathbar": {"visible": False},
        "textposition": "middle center",
    }
    return figure([trace])
