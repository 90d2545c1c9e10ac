"""The tree as far as a practice run has got. It is laid out with no regard to what is to come."""

from dtviz.charts.figure import Size
from dtviz.charts.palette import Colours
from dtviz.charts.scene import Scene, TreeState
from dtviz.charts.views import Picture, tree_picture
from dtviz.teach.practice import Practice


def state(run: Practice) -> TreeState:
    if question := run.question:
        return TreeState(run.done, question.cuts, -1 if question.kind == "row" else question.node)
    return TreeState(run.done, len(run.model.cuts) if run.is_whole else 0, -1)


def picture(run: Practice, size: Size) -> Picture:
    return tree_picture(Scene(Colours(run.model), run.order, state(run)), size)
