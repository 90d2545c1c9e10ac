"""The tree as far as a practice run has got. It is laid out with no regard to what is to come."""

from dataclasses import replace

from dtviz.charts.figure import HEIGHT, plain
from dtviz.charts.nodelink import nodelink, plan
from dtviz.charts.palette import SOFT_INK, Colours
from dtviz.charts.scene import DrawLimits, DrawnNode, Scene, TreeState
from dtviz.charts.views import Picture, Views
from dtviz.teach.practice import Practice

FRAME = 30  # pixels that the card takes for itself
ROW = 42  # pixels for a thin box and the words on its branch


class _QuietScene(Scene):
    def hover(self, shown: DrawnNode) -> str:
        """The usual one tells the impurity."""
        return plain(", ".join(self.facts(shown)))


def scene_of(run: Practice) -> Scene:
    focus, cuts = -1, len(run.model.cuts) if run.is_whole else 0
    if question := run.question:
        focus, cuts = -1 if question.kind == "row" else question.node, question.cuts
    return _QuietScene(Colours(run.model), run.order, TreeState(run.done, cuts, focus))


def whole(scene: Scene) -> Picture:
    return Views(scene.model).picture("tree", scene.moment)


def low(scene: Scene, pixels: int) -> Picture:
    """For a wide, low card, where the stage's own layout would shrink the words."""
    height = pixels - FRAME
    window = scene.window(DrawLimits(levels=4, siblings=height // ROW, ends=height // ROW))
    ends = sum(not shown.children for shown in window)
    upright = ends <= 5 and max(shown.level for shown in window) < 3
    laid = plan(window, upright)
    if upright:
        pitch = (height - 52) / 2
        ys = {shown.id: 26 + shown.level * pitch for shown in window}
    else:
        ys = {id: y * height / HEIGHT + 4 for id, (_, y) in laid.centres.items()}
    centres = {id: (x, ys[id]) for id, (x, _) in laid.centres.items()}
    figure = nodelink(
        scene,
        window,
        replace(laid, centres=centres, height=46 if upright else 22, forks=frozenset()),
    )
    figure["layout"]["yaxis"]["range"] = [height + 4, -4]
    key = {"text": "Hatched: waiting", "font": {"size": 13, "color": SOFT_INK}, "showarrow": False}
    figure["layout"]["annotations"] = [key | {"xref": "paper", "yref": "paper", "x": 0, "y": 1}]
    return Picture(figure, scene, window)
