"""The finished tree, with one row's way down it lit, or the ways to some leaves."""

from collections.abc import Collection

from dtviz.charts.figure import Size
from dtviz.charts.tree.painter import Lighting
from dtviz.charts.views import Picture, Views, painted
from dtviz.evaluate.journey import Journey
from dtviz.explain.steps import Step


class PathViews(Views):
    def path(self, trip: Journey, size: Size | None = None) -> Picture:
        """A folded tree follows the heaviest of the row's ways."""
        return self._lit(Lighting(trip.ends, trip.reached), size)

    def leaves(self, nodes: Collection[int], size: Size | None = None) -> Picture:
        """A folded tree shows the first of them, and lights the folds that hold the others."""
        ways = {above for node in nodes for above in self.model.tree.lineage(node)}
        return self._lit(Lighting(dict.fromkeys(nodes), ways), size)

    def _lit(self, lit: Lighting, size: Size | None) -> Picture:
        scene = self.scene(self.moment(Step("done")))
        return painted(scene, self.painter.paint(scene, size or self.size, lit=lit))
