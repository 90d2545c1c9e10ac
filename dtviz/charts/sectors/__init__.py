"""The sunburst and the treemap, where size means rows and colour means purity."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dtviz.charts.figure import Figure, Size, Trace
from dtviz.charts.palette import ACCENT, SOFT_INK, WASH
from dtviz.charts.scene import DrawLimits, DrawnNode, Scene
from dtviz.charts.sectors.bands import Bands
from dtviz.charts.sectors.canvas import BADGE, Canvas, Line, Paragraph, Shape, extent, wrapped
from dtviz.charts.sectors.leaf_list import LeafList, Notes, numbered, ranked_ends
from dtviz.charts.sectors.outlines import Rectangle, rectangle
from dtviz.charts.sectors.plan import Plan, with_a_leaf
from dtviz.charts.sectors.rings import Sunburst
from dtviz.charts.sectors.tiles import Treemap

LIST_WIDTH, NOTE_WIDTH, GUTTER = 470, 300, 18
LONGEST_LIST = 1400  # an exported list goes on in another column
LEAST_BESIDE_LIST = 0.75  # the least width of the picture itself, as a share of its height
MOST_NOTES = 0.3  # of a narrow picture's height
MOST_INNER_NOTES = 9
SLIVER, MOST_SLIVERS = 0.03, 5  # a share of the rows that is too small for a label
BACK, BACK_HEIGHT = (Line("‹ Back", True),), 26
# Tried in turn, until the list or the notes fit.
BESIDE_LIST = [DrawLimits(8, ends, ends=ends) for ends in (12, 10, 9, 8, 7, 6, 4, 3)]
BESIDE_RULES = DrawLimits(levels=9, siblings=16, ends=16)
ABOVE_NOTES = [
    DrawLimits(levels=5, siblings=12, ends=12),
    DrawLimits(levels=4, siblings=8, least_share=0.04, ends=8),
    DrawLimits(levels=3, siblings=6, least_share=0.06, ends=6),
    DrawLimits(levels=2, siblings=4, ends=4),
]

Planner = Callable[[list[DrawnNode]], Plan]


class Drawn(NamedTuple):
    canvas: Canvas
    traces: list[Trace]
    window: list[DrawnNode]


@dataclass(frozen=True)
class Sectors:
    figure: Figure
    window: list[DrawnNode]
    size: Size
    overlay: str = ""  # the labels, unless the figure has them
    opens: tuple[int, ...] = ()  # the nodes that a click can open
    keys: tuple[tuple[str, str], ...] = ()  # for the legend: a sign, and what it means


def draw(
    view: str,
    scene: Scene,
    size: Size,
    with_rows: bool = True,
    opened: int | None = None,
    whole: bool = False,
    beside_rules: bool = False,
) -> Sectors:
    """`opened` is a folded node to draw from. A `whole` picture folds nothing and grows to fit.

    `beside_rules` says that the finished tree's numbered rules are in sight, in place of notes.
    """
    bands, opened = Bands(scene, with_rows), opened or None

    def planner(window: list[DrawnNode]) -> Plan:
        return (Treemap if view == "treemap" else Sunburst)(scene, window, bands, not whole)

    if whole:
        canvas, traces, window = _whole(scene, planner, size, opened)
        return Sectors(canvas.annotated_figure(traces), window, canvas.size)
    box = Rectangle(0, BACK_HEIGHT if opened else 0, *size)
    if _widest_list(size) >= LIST_WIDTH:
        canvas, traces, window = _folded_list(scene, planner, box, opened)
    else:
        ruled = _beside_rules(scene, planner, box) if beside_rules and not opened else None
        canvas, traces, window = ruled or _above_notes(scene, planner, box, opened)
    opens = tuple(drawn.node for drawn in window if drawn.opens)
    if opened:
        button = Rectangle(2, 1, extent(BACK)[0] + 18, BACK_HEIGHT - 2)
        canvas.paint(Shape(rectangle(button), WASH, data=("open", 0)))
        canvas.text(Paragraph(BACK, button.centre, ACCENT))
        opens += (0,)
    band = "Strips:" if view == "treemap" else "Rim:"
    keys = ((band, "row numbers"),) if bands.has_numbers else ()
    return Sectors(canvas.figure(traces), window, canvas.size, canvas.overlay(), opens, keys)


def _widest_list(size: Size) -> float:
    return size[0] - GUTTER - LEAST_BESIDE_LIST * size[1]


def _whole(scene: Scene, planner: Planner, size: Size, opened: int | None) -> Drawn:
    count = len(scene.tree)
    window = scene.window(DrawLimits(count + 1, count, ends=count, nodes=count), opened)
    ends, rings = ranked_ends(scene, window), max(drawn.level for drawn in window) + 2
    width = max(LIST_WIDTH, min(size[0] - size[1] - GUTTER, 640))
    length = LeafList(scene, ends, width).height + 8
    for_numbers = (len(ends) / math.pi + 3) * 2.3 * BADGE  # all round the rim
    side = max(size[1], min(length, LONGEST_LIST), min(130 * rings, 1000), for_numbers)
    each = math.ceil(len(ends) / math.ceil(length / side))
    lists = [LeafList(scene, ends[i : i + each], width) for i in range(0, len(ends), each)]
    height = max(side, *(listed.height for listed in lists))
    right = max(size[0], side + len(lists) * (GUTTER + width))
    return _beside_list(planner(window), lists, Rectangle(0, 0, right, height))


def _folded_list(scene: Scene, planner: Planner, box: Rectangle, opened: int | None) -> Drawn:
    """The list takes some of the picture's width before any leaf is folded away."""
    widest = min(_widest_list((int(box.right), int(box.bottom))), 1.25 * LIST_WIDTH)
    for window in _windows(scene, BESIDE_LIST, opened):
        ends = ranked_ends(scene, window)
        for width in (LIST_WIDTH, (LIST_WIDTH + widest) / 2, widest):
            if (listed := LeafList(scene, ends, width)).height <= box.bottom:
                return _beside_list(planner(window), [listed], box)
    return _beside_list(planner(window), [listed], box._replace(bottom=listed.height))


def _windows(
    scene: Scene, tries: list[DrawLimits], opened: int | None
) -> Iterator[list[DrawnNode]]:
    before = None
    for limits in tries:
        window = with_a_leaf(scene, scene.window(limits, opened))
        if before != (before := [(drawn.id, drawn.state) for drawn in window]):
            yield window


def _beside_list(plan: Plan, columns: list[LeafList], box: Rectangle) -> Drawn:
    edge = box.right - 4 - sum(GUTTER + column.width for column in columns)
    if plan.on_stage:
        notes, top = _inner_notes(plan, box._replace(right=edge))
    else:  # an export grows by its notes
        missing = plan.fit(box._replace(right=edge), beside_list=True)
        labels = {drawn.id: plan.labels[drawn.id] for drawn in missing if drawn.children}
        notes, top = Notes(labels, edge, max(int(edge // NOTE_WIDTH), 1)), box.bottom
    canvas = Canvas((math.ceil(box.right), math.ceil(max(box.bottom, top + notes.height))))
    ends, number = [end for column in columns for end in column.ends], 1
    traces = plan.draw(canvas, numbered(ends) | notes.badges)
    notes.draw(canvas, box._replace(top=top, right=edge))
    for column in columns:
        column.draw(
            canvas, Rectangle(edge + GUTTER, 0, edge + GUTTER + column.width, box.bottom), number
        )
        edge, number = edge + GUTTER + column.width, number + len(column.ends)
    return Drawn(canvas, traces, plan.window)


def _beside_rules(scene: Scene, planner: Planner, box: Rectangle) -> Drawn | None:
    """Nothing, if the tree is too large to draw whole, or so small that its labels say it all."""
    window = scene.window(BESIDE_RULES)
    if any(drawn.opens for drawn in window) or not (plan := planner(window)).fit(box, False):
        return None
    canvas, foot = Canvas((int(box.right), int(box.bottom))), box._replace(top=box.bottom - 20)
    ends = [drawn for drawn in ranked_ends(scene, window) if drawn.weight]
    head = box._replace(bottom=box.top)
    if top := plan.highest:
        label = plan.labels[top.id]
        facts = label.facts
        if scene.tree.regression:
            facts = (" ".join([scene.heading(top), *facts[:-1]]), facts[-1])
        said = " · ".join([f"Highest: leaf {ends.index(top) + 1}", *facts])
        lines = wrapped([Line(said, True)], box.width - 8)
        head = box._replace(bottom=box.top + extent(lines)[1] + 4)
        canvas.text(Paragraph(lines, head.centre, ACCENT))
    notes, below = _inner_notes(plan, box._replace(top=head.bottom, bottom=foot.top))
    traces = plan.draw(canvas, numbered(ends) | notes.badges)
    notes.draw(canvas, box._replace(top=below))
    canvas.text(Paragraph([Line("Each leaf has the number of its rule.")], foot.centre, SOFT_INK))
    return Drawn(canvas, traces, window)


def _above_notes(scene: Scene, planner: Planner, box: Rectangle, opened: int | None) -> Drawn:
    for window in _windows(scene, ABOVE_NOTES, opened):
        least = SLIVER * sum(drawn.weight for drawn in window if not drawn.children)
        slivers = [drawn for drawn in window if drawn.weight < least]
        if len(slivers) > MOST_SLIVERS:  # each would need a note; the last limits have fewer
            continue
        plan = planner(window)
        notes, top = _with_notes(plan, box)
        if top + notes.height <= box.bottom:
            break
    canvas = Canvas((int(box.right), math.ceil(max(box.bottom, top + notes.height))))
    traces = plan.draw(canvas, notes.badges)
    notes.draw(canvas, box._replace(top=top))
    return Drawn(canvas, traces, plan.window)


def _with_notes(plan: Plan, box: Rectangle, beside_list: bool = False) -> tuple[Notes, float]:
    """Keeps ever more of the height for notes, until they fit or would take too much.

    Gives the notes and their top. Ends that are in a list need none.
    """
    kept = 0.0
    while True:
        missing = plan.fit(box._replace(bottom=box.bottom - kept), beside_list)
        labels = {d.id: plan.labels[d.id] for d in missing if d.children or not beside_list}
        columns = (1, 2, 3) if beside_list else (1,)  # a bare condition is short
        notes = min((Notes(labels, box.width, n) for n in columns), key=lambda n: n.height)
        if notes.height <= kept or notes.height > MOST_NOTES * box.height:
            return notes, box.bottom - kept
        kept = math.ceil(notes.height)


def _inner_notes(plan: Plan, box: Rectangle) -> tuple[Notes, float]:
    """For the inner nodes; or none, if they would crowd the picture, as the rules hold them too."""
    notes, top = _with_notes(plan, box, beside_list=True)
    if top + notes.height <= box.bottom and len(notes.badges) <= MOST_INNER_NOTES:
        return notes, top
    plan.fit(box, beside_list=True)
    return Notes({}, box.width), box.bottom
