"""The finished tree, with one row's way down it lit."""

from dataclasses import dataclass, replace
from functools import cached_property

from dtviz.charts.palette import SOFT_INK, tint
from dtviz.charts.scene import DrawLimits, DrawnNode, Scene, TreeState
from dtviz.charts.views import Picture, Views
from dtviz.evaluate.journey import Journey


@dataclass(frozen=True, kw_only=True)
class _Visit(TreeState):
    trip: Journey


class _PathScene(Scene):
    """The view follows the heaviest path, and lights every one."""

    moment: _Visit

    @cached_property
    def lineage(self) -> list[int]:
        return list(self.moment.trip.reached)

    def window(self, room: DrawLimits) -> list[DrawnNode]:
        return Scene(self.colours, self.order, self.moment).window(room)

    def at_hand(self, shown: DrawnNode) -> bool:
        return shown.node in self.moment.trip.ends and shown.state != "more"

    def fill(self, shown: DrawnNode) -> tuple[str, str]:
        if shown.node in self.moment.trip.reached or shown.state == "more":
            return super().fill(shown)
        return tint(self.colours.of_node(self.tree, shown.node), 0.1), SOFT_INK

    def hover(self, shown: DrawnNode) -> str:
        return self.branch(shown) if shown.state == "more" else super().hover(_unfolded(shown))


def _unfolded(shown: DrawnNode) -> DrawnNode:
    """Nothing opens on a click here, so nothing should offer to."""
    return replace(shown, state="split") if shown.state == "folded" else shown


class PathViews(Views):
    def scene(self, moment: TreeState) -> Scene:
        kind = _PathScene if isinstance(moment, _Visit) else Scene
        return kind(self.colours, self.order, moment)

    def path(self, trip: Journey) -> Picture:
        end = next(iter(trip.ends))
        visit = _Visit(len(self.order.nodes), len(self.model.cuts), end, trip=trip)
        picture = self.picture("tree", visit)
        above = len(self.model.tree.lineage(picture.window[0].node)) - 1
        tests = "test is" if above == 1 else f"{above:,} tests are"
        caption = f"The first {tests} above this part of the tree." if above else ""
        return replace(picture, window=list(map(_unfolded, picture.window)), caption=caption)
