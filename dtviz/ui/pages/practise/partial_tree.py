"""The tree as far as a practice run has got. It is laid out with no regard to what is to come."""

from dtviz.charts.palette import Colours
from dtviz.charts.scene import Scene, TreeState
from dtviz.charts.views import Picture, tree_picture
from dtviz.teach.practice import Practice

WIDTH = 490  # pixels inside the card
FRAME = 44  # pixels that the card takes for itself and the legend


def picture(run: Practice, height: int) -> Picture:
    focus = run.question.node if run.question else -1
    scene = Scene(Colours(run.model), run.order, TreeState(run.done, 0, focus))
    return tree_picture(scene, (WIDTH, height - FRAME))
