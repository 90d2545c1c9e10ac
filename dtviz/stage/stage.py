"""A model as parts that a player asks for by key. None is built until it is wanted.

frame/DETAIL/ASK/STEP       the sentence and the bars, with the keys of its picture and pane
node/DETAIL/ASK/NODE        the step that a click on a node leads to
picture/VIEW/MOMENT[/X/Y]   the tree; X and Y are the columns of the regions view
pinned/VIEW                 the pinned tree
pane/..., tab/...           see `panes.py`
"""

from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Any, get_args

import msgspec

from dtviz.charts.palette import THEMED
from dtviz.charts.regions import TARGET, drawable
from dtviz.charts.scene import TreeState
from dtviz.charts.views import VIEWS, Views
from dtviz.explain.steps import Step, Steps
from dtviz.lesson import Model, Screen
from dtviz.lesson.screen import Detail, View
from dtviz.stage.frames import Frames
from dtviz.stage.markup import render
from dtviz.stage.panes import Panes, Part
from dtviz.stage.pictures import picture_part

DETAILS: dict[Detail, str] = {"split": "Splits", "phase": "Phases", "candidate": "Candidates"}


def encode(part: Any) -> bytes:
    return msgspec.json.encode(
        part, enc_hook=lambda value: value.item() if hasattr(value, "item") else str(value)
    )


def shell() -> str:
    """The empty stage, the same for every model."""
    return render("stage.html", views=VIEWS, details=DETAILS)


@dataclass(eq=False)
class Stage:
    views: Views
    editable: bool = False  # there is a server to grow the tree again
    pinned: Views | None = None
    guide: dict[int, str] = field(default_factory=dict)  # a guided lesson's notes, by phase step
    _steps: dict[tuple[Detail, bool], Steps] = field(default_factory=dict)

    @property
    def model(self) -> Model:
        return self.views.model

    @cached_property
    def panes(self) -> Panes:
        return Panes(self.views, self.editable)

    @cached_property
    def frames(self) -> Frames:
        return Frames(self.views)

    def steps(self, detail: Detail = "phase", ask: bool = False) -> Steps:
        if (detail, ask) not in self._steps:
            self._steps[detail, ask] = Steps(self.model, self.views.order, detail, ask)
        return self._steps[detail, ask]

    def axes(self, screen: Screen) -> tuple[int, int] | None:
        """The columns of the regions view, if the user chose any that the tree still has."""
        names = {self.model.features[i].name: i for i in drawable(self.model)}
        if len(screen.axes) != 2 or screen.axes[0] not in names:
            return None
        x, y = names[screen.axes[0]], names.get(screen.axes[1], TARGET)
        return x, y

    def opening(self, screen: Screen) -> dict[str, Any]:
        """What a player needs to start, with the parts of its first frame."""
        view = screen.view if screen.view in self.views.available else "sunburst"
        number = min(screen.step, len(self.steps(screen.detail, screen.ask_first)))
        frame_key = f"frame/{screen.detail}/{screen.ask_first:d}/{number}"
        frame, axes = self.part(frame_key), self.axes(screen)
        on_axes = "/{}/{}".format(*axes) if axes and view == "regions" else ""
        keys = [frame["pane"], f"picture/{view}/{frame['moment']}{on_axes}"]
        columns = [[i, self.model.features[i].name] for i in drawable(self.model)]
        return {
            "step": number,
            "detail": screen.detail,
            "view": view,
            "ask": screen.ask_first,
            "pseudocode": screen.pseudocode,
            "axes": axes,
            "defaultAxes": self.views.default_axes if columns else None,
            "columns": [*columns, [TARGET, self.model.lesson.target]],
            "views": self.views.available,
            "pinned": self.pinned is not None,
            "themed": THEMED,
            "bars": max(len(self.model.features), len(self.model.classes), 3),
            "parts": {frame_key: frame} | {key: self.part(key) for key in keys},
        }

    def part(self, key: str) -> Part:
        """Raises LookupError or ValueError for a key that names nothing."""
        match key.split("/"):
            case ["frame", detail, ask, number]:
                return self._frame(self._steps_for(detail, ask), int(number))
            case ["node", detail, ask, node]:
                return {"step": self._steps_for(detail, ask).number(self.arrival(int(node)))}
            case ["picture", view, moment, *axes]:
                settled, cuts, focus, eager = map(int, moment.split("_"))
                on = (int(axes[0]), int(axes[1])) if axes else None
                at = TreeState(settled, cuts, focus, bool(eager))
                return picture_part(self.views.picture(_view(view), at, on))
            case ["pinned", view] if self.pinned:
                last = self.pinned.moment(Step("done"))
                return picture_part(self.pinned.picture(_view(view), last), clickable=False)
        return self.panes.part(key)

    def arrival(self, node: int) -> Step:
        """The step that shows a node with its outcome."""
        return Step("leaf" if self.model.grown.is_leaf(node) else "split", node)

    def _steps_for(self, detail: Any, ask: str) -> Steps:
        if detail not in DETAILS:
            raise KeyError(detail)
        return self.steps(detail, ask == "1")

    def _frame(self, steps: Steps, number: int) -> Part:
        step = steps.at(number)
        moment = self.views.moment(step, eager=steps.detail == "split")
        places = {
            f"{d}/{ask:d}": self.steps(d, ask).number(step)
            for d in DETAILS
            for ask in (False, True)
        }
        in_phases = self.steps().at(places["phase/0"]) == step
        return self.frames.frame(step, steps.detail) | {
            "step": steps.number(step),
            "steps": len(steps),
            "places": places,
            "moment": "_".join(str(int(part)) for part in astuple(moment)),
            "guide": self.guide.get(places["phase/0"], "") if in_phases else "",
        }


def _view(name: Any) -> View:
    if name not in get_args(View):
        raise KeyError(name)
    view: View = name
    return view
