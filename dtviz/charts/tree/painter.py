"""The Tree view at one step: a page's nodes, each in its look."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from dtviz.charts.figure import Size
from dtviz.charts.palette import ACCENT, Colours, tint
from dtviz.charts.scene import DrawnNode, Scene
from dtviz.charts.tree import folding
from dtviz.charts.tree.captions import Captions
from dtviz.charts.tree.lettering import width_of
from dtviz.charts.tree.looks import SMALLEST, NodeLook
from dtviz.charts.tree.pages import Orientation, Page, Pages, unfolded
from dtviz.charts.tree.shapes import Box, Drawing, ShapeGroup, Text
from dtviz.charts.tree.sideways import Sideways
from dtviz.explain.conditions import SHORT

KEPT = 8  # trees, of those that pruning passes through
FINISHED = -1  # in place of a number of cuts
BACK = "‹ Back"
IN_FULL = replace(SHORT, most=40)  # where nothing can be pointed at for the rest


@dataclass(frozen=True)
class Painting:
    drawing: Drawing
    window: list[DrawnNode]
    caption: str


@dataclass(frozen=True)
class Lighting:
    """Some nodes, and the ways to them, stand out from the rest."""

    ends: Collection[int]  # the first is kept in sight
    ways: Collection[int]


class Painter:
    """Nodes are laid out for the whole grown tree, so they stay put as it grows and is pruned."""

    def __init__(self, colours: Colours, marked: bool = False):
        self.colours, self.marked = colours, marked
        cuts = colours.model.cuts
        self._first_raising = next((i for i, c in enumerate(cuts) if c.raising), len(cuts))
        self._captions: dict[int, Captions] = {}
        self._pages: dict[tuple[Captions, Size], Pages] = {}

    def paint(
        self, scene: Scene, bounds: Size, opened: int | None = None, lit: Lighting | None = None
    ) -> Painting:
        pages, focus = self._pages_for(scene, bounds), scene.tree_state.focus
        wanted = next(iter(lit.ends), focus) if lit else focus
        if opened is not None:
            if not (0 <= opened < len(scene.tree) and pages.captions.tree.reaches(opened)):
                raise LookupError(opened)
            wanted = opened
        page = pages.showing(wanted) if wanted > 0 or focus == 0 else pages.with_a_leaf()
        if opened == 0:
            page = pages.showing(0)
        return paint(scene, pages.captions, page, lit)

    def _pages_for(self, scene: Scene, bounds: Size) -> Pages:
        """A raised branch changes the tree's shape, and the finished tree gets all the space."""
        cuts = scene.tree_state.cuts
        if _is_finished(scene):
            cuts = FINISHED
        elif cuts <= self._first_raising:
            cuts = 0
        if not (captions := self._captions.get(cuts)):
            model = scene.model
            captions = Captions(self.colours, scene.tree if cuts else model.grown, self.marked)
            captions.final = cuts == FINISHED
            if not cuts:
                captions.prunable = {cut.node for cut in model.cuts if cut.action == "leaf"}
            # Replaced, never changed, so that threads can share a painter.
            self._captions = dict([*self._captions.items(), (cuts, captions)][-KEPT:])
        if not (pages := self._pages.get((captions, bounds))):
            pages = Pages(captions, bounds)
            self._pages = dict([*self._pages.items(), ((captions, bounds), pages)][-2 * KEPT :])
        return pages


def paint(
    scene: Scene, captions: Captions, page: Page, lit: Lighting | None = None, live: bool = True
) -> Painting:
    """Without `live` nothing can be clicked, so nothing looks as if it could."""
    state, window = scene.tree_state, _grown_so_far(scene, page)
    live = live and not lit
    complete = state.settled >= len(scene.order.nodes) and scene.tree is captions.tree
    best = None
    if complete and state.focus < 0 and not lit and isinstance(page.layout, Sideways):
        best = captions.highest if page.states.get(captions.highest or 0) == "leaf" else None
    ends = lit.ends if lit else {state.focus if best is None else best}
    ways = lit.ways if lit else {n for end in ends if end >= 0 for n in scene.tree.lineage(end)}

    groups = []
    for planned, drawn in reversed(window):
        more = drawn.state == "more"
        on_way = drawn.node in ways and not more
        look = NodeLook(
            drawn.state,
            at_hand=drawn.node in ends and not more,
            on_way=on_way,
            strength=1 if on_way else 0.16 if lit else 0.6 if state.focus >= 0 else 0.8,
            faint=bool(lit) and not on_way,
            mark=scene.marks(drawn),
            holds=captions.holds(drawn.node) if complete and drawn.state == "folded" else "",
        )
        if (key := (drawn.id, look, live)) not in page.groups:
            group = ShapeGroup(list(page.layout.draw(planned, look)), drawn.id)
            group.tooltip = () if more else captions.tooltip(drawn.node)
            if live:
                group.node = drawn.node
                group.opens = drawn.node if drawn.state in ("folded", "more") else None
            page.groups[key] = group
        groups.append(page.groups[key])
    groups += _heading(captions, page, best, live)

    caption = captions.part(page.window[0].node)
    return Painting(Drawing(page.layout.size, groups), [drawn for _, drawn in window], caption)


def _is_finished(scene: Scene) -> bool:
    return scene.tree_state.focus < 0 and scene.tree_state.settled >= len(scene.order.nodes)


def _grown_so_far(scene: Scene, page: Page) -> list[tuple[DrawnNode, DrawnNode]]:
    """Each node of the page that exists by now, with a copy in its present state."""
    pairs = [(page.window[0], replace(page.window[0], children=[]))]
    for planned, drawn in pairs:
        if planned.state != "more":
            state = scene.state(planned.node)
            drawn.state = planned.state if state == "split" else state
        if drawn.state == "split":
            drawn.children = [replace(c, parent=drawn, children=[]) for c in planned.children]
            pairs += zip(planned.children, drawn.children, strict=True)
    return pairs


def _heading(captions: Captions, page: Page, best: int | None, live: bool) -> list[ShapeGroup]:
    """The table's headings; and beside them the way back, or else what the outline means."""
    layout, groups = page.layout, [ShapeGroup(list(page.layout.heading()))]
    if not isinstance(layout, Sideways):
        return groups
    x, y = layout.corner
    if page.back is not None and live:
        button = Box(x, y - 10, width_of(BACK, SMALLEST) + 16, 20, tint(ACCENT, 0.14), 10)
        text = Text(x + 8, y, BACK, SMALLEST, ACCENT, bold=True)
        groups.append(ShapeGroup([button, text], opens=page.back))
        x += button.width + 10
    if best is not None:
        notes = (
            n for n in captions.about_highest(best) if x + width_of(n, SMALLEST) < layout.table.x
        )
        groups += [ShapeGroup([Text(x, y, note, SMALLEST, ACCENT, bold=True)]) for note in notes][
            :1
        ]
    return groups


def paint_so_far(scene: Scene, bounds: Size) -> Painting:
    """Laid out with no regard to what is to come, and with no impurity in its tooltips."""
    captions = Captions(scene.colours, scene.tree, False, lambda n: scene.state(n) == "split")
    page = Pages(captions, bounds).showing(max(scene.tree_state.focus, 0))
    return paint(scene, captions, page, live=False)


def paint_whole(scene: Scene, bounds: Size, top: int, orientation: Orientation | None) -> Painting:
    """Every node from `top` down. While the tree fits, its nodes stay put from step to step."""
    for splits in (None, lambda node: scene.state(node) == "split"):
        captions = Captions(scene.colours, scene.tree, False, splits, IN_FULL)
        captions.final = _is_finished(scene)
        if window := folding.whole(captions, top, len(scene.tree) if splits else bounds[1] // 10):
            layout = unfolded(captions, window, bounds, orientation)
            if splits or layout.size == bounds:
                return paint(scene, captions, Page(window, layout), live=False)
    raise LookupError(top)
