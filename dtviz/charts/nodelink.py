"""The tree of boxes and worded branches, as books draw it."""

from dataclasses import dataclass

from dtviz.charts.figure import (
    FONT,
    STAGE,
    WIDTH,
    Figure,
    Size,
    figure,
    fitted,
    plain,
    text_width,
    wrapped,
)
from dtviz.charts.palette import GRID, INK, PAPER, SOFT_INK
from dtviz.charts.scene import DrawLimits, DrawnNode, Scene


def rooms(size: Size) -> tuple[DrawLimits, DrawLimits, DrawLimits]:
    """A small tree hangs from the top. A larger one lies on its side, whole or else in part."""
    width, height = size
    abreast, stacked, more = 5 + (width - WIDTH) // 490, height // 45, (width - WIDTH) // 400
    return (
        DrawLimits(levels=5, siblings=abreast, ends=abreast),
        DrawLimits(levels=5 + more, siblings=stacked, ends=stacked),
        DrawLimits(levels=4 + more, siblings=stacked * 6 // 10, ends=stacked + 1),
    )


@dataclass(frozen=True)
class Plan:
    """Where each node's box goes, in pixels from the top left."""

    centres: dict[str, tuple[float, float]]
    widths: dict[str, float]
    height: float
    upright: bool
    size: Size
    font: int = FONT + 1
    forks: frozenset[str] = frozenset()  # beside two or more slots, so never short of height

    def height_of(self, shown: DrawnNode) -> float:
        return max(self.height, 44) if shown.id in self.forks else self.height


def plan(window: list[DrawnNode], upright: bool, size: Size = STAGE) -> Plan:
    """Each end gets a slot of its own, and a parent sits midway between its children."""
    across, down = size
    slots: dict[str, float] = {}
    ends, stack = 0, window[:1]
    while stack:
        shown = stack.pop()
        stack += reversed(shown.children)
        if not shown.children:
            slots[shown.id], ends = ends + 0.5, ends + 1
    for shown in reversed(window):
        if shown.children:
            slots[shown.id] = (slots[shown.children[0].id] + slots[shown.children[-1].id]) / 2
    levels = max(shown.level for shown in window) + 1

    if not upright:
        pitch, column = min(down / ends, 90), across / max(levels, 3)
        top = (down - pitch * ends) / 2 + 8
        centres = {s.id: ((s.level + 0.5) * column, top + slots[s.id] * pitch) for s in window}
        height = 52 if pitch >= 80 else 44 if pitch >= 66 else 24
        font = FONT + 2 if height == 52 and column > 150 else FONT if column > 100 else FONT - 1
        forks = frozenset(shown.id for shown in window if len(shown.children) > 1)
        return Plan(centres, dict.fromkeys(slots, column - 14), height, False, size, font, forks)

    slot, pitch = across / ends, min((down - 58) / max(levels - 1, 1), 165)
    top = (down - pitch * (levels - 1)) / 2
    centres = {s.id: (slots[s.id] * slot, top + s.level * pitch) for s in window}
    widths = {}
    for shown in window:  # as wide as its neighbours and the edges allow
        x = centres[shown.id][0]
        gaps = [
            abs(centres[s.id][0] - x) for s in window if s.level == shown.level and s is not shown
        ]
        widths[shown.id] = min(*gaps, 2 * x, 2 * (across - x), max(across / 4.5, 180)) - 8
    return Plan(centres, widths, 52, True, size)


def nodelink(scene: Scene, window: list[DrawnNode], plan: Plan) -> Figure:
    centres, widths, half = plan.centres, plan.widths, plan.height / 2
    below = [shown for shown in window if shown.parent]
    on_way = set(scene.lineage)
    lines: dict[bool, list[tuple[float, float] | tuple[None, None]]] = {False: [], True: []}
    for shown in below:
        assert shown.parent
        (x0, y0), (x1, y1) = centres[shown.parent.id], centres[shown.id]
        if plan.upright:
            points = [(x0, y0 + half), (x1, y1 - half - 24)]
        else:
            x0, x1 = x0 + widths[shown.parent.id] / 2, x1 - widths[shown.id] / 2
            points = [(x0, y0), ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)]
        lines[shown.node in on_way and shown.state != "more"] += [*points, (None, None)]
    edges = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [x for x, _ in points],
            "y": [y for _, y in points],
            "line": {
                "color": INK if lit else SOFT_INK,
                "width": 3 if lit else 1.2,
                "simplify": False,
            },
            "hoverinfo": "skip",
        }
        for lit, points in lines.items()
    ]
    named = [shown for shown in window if shown.parent or not plan.upright]
    above = 12 if plan.font > FONT else 10
    branches = {
        "type": "scatter",
        "mode": "text",
        "ids": [shown.id for shown in named],
        "x": [centres[shown.id][0] for shown in named],
        "y": [centres[shown.id][1] - plan.height_of(shown) / 2 - above for shown in named],
        "text": [plain(_branch(scene, shown, plan)) for shown in named],
        "textfont": {"size": plan.font, "color": INK},
        "hoverinfo": "skip",
    }
    marker = scene.marker(window, GRID)
    boxes = {
        "type": "bar",
        "ids": [shown.id for shown in window],
        "x": [centres[shown.id][0] for shown in window],
        "width": [widths[shown.id] for shown in window],
        "base": [centres[shown.id][1] - plan.height_of(shown) / 2 for shown in window],
        "y": list(map(plan.height_of, window)),
        "marker": {"color": marker.pop("colors"), "cornerradius": 7, **marker},
        "text": [_label(scene, shown, plan) for shown in window],
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "constraintext": "none",
        "insidetextfont": {"size": plan.font, "color": [scene.fill(shown)[1] for shown in window]},
        "hoverinfo": "text",
        "hovertext": [scene.hover(shown) for shown in window],
        "customdata": [shown.node for shown in window],
    }
    hidden = {"visible": False, "fixedrange": True, "type": "linear"}
    return figure(
        [boxes, *edges, branches],
        xaxis=hidden | {"range": [0, plan.size[0]]},
        yaxis=hidden | {"range": [plan.size[1] + 4, -4]},
        hovermode="closest",
        plot_bgcolor=PAPER,
    )


def _branch(scene: Scene, shown: DrawnNode, plan: Plan) -> str:
    """On its side, the root has no branch above it, and its narrow box no room for a mark."""
    if not shown.node:
        return scene.marks(shown)
    return fitted(
        scene.branch(shown), plan.widths[shown.id] + (2 if plan.upright else 10), plan.font
    )


def _label(scene: Scene, shown: DrawnNode, plan: Plan) -> str:
    if shown.state == "more":
        return "…"
    width, size = plan.widths[shown.id] - 6, plan.font
    # The marks must outlast a long name.
    marks = " +" if shown.state == "folded" else ""
    marks += f" {scene.marks(shown)}".rstrip() if shown.node or plan.upright else ""
    room = width / 1.05 - text_width(marks, size)
    name, told = scene.heading(shown), scene.facts(shown)
    brief = text_width(name, size) > room
    two_lines = plan.height_of(shown) > 40
    if brief and two_lines and shown.state != "leaf":  # a whole name matters more than the counts
        for lines in (wrapped(name.removesuffix(" +"), length) for length in range(24, 5, -2)):
            if len(lines) == 2 and max(text_width(line, size) for line in lines) <= room:
                return f"<b>{plain(lines[0])}<br>{plain(lines[1])}{marks}</b>"
    heading = (fitted(scene.heading(shown, brief).removesuffix(" +"), room, size) + marks).strip()
    facts = next((f for f in told if text_width(f, size) <= width), "")
    lines = [f"<b>{plain(heading)}</b>"] if heading else []
    if facts:
        lines.append(plain(facts))
    counts = told[0].split(", ")
    wraps = not heading and two_lines and len(counts) == 2 and facts != told[0]
    if wraps and max(text_width(count, size) for count in counts) <= width:
        lines = list(map(plain, counts))
    return "<br>".join(lines[: 1 + two_lines])
