"""The finished tree, with one row's way down it lit."""

from dtviz.charts.figure import Size
from dtviz.charts.tree.painter import Lighting
from dtviz.charts.views import Picture, Views, painted
from dtviz.evaluate.journey import Journey
from dtviz.explain.steps import Step


class PathViews(Views):
    def path(self, trip: Journey, size: Size | None = None) -> Picture:
        """A folded tree follows the heaviest of the row's ways."""
        scene, lit = self.scene(self.state(Step("done"))), Lighting(trip.ends, trip.reached)
        return painted(scene, self.painter.paint(scene, size or self.size, lit=lit))
