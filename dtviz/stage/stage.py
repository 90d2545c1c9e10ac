"""A model as parts that a player asks for by key. None is built until it is wanted.

frame/DETAIL/ASK/STEP       the sentence and the bars, with the keys of its picture and pane
node/DETAIL/ASK/NODE        the steps that a click on a node can lead to
picture/VIEW/STATE[/X/Y]    the tree; X and Y are the columns of the regions view
pinned/VIEW                 the pinned tree
pane/..., tab/...           see `panes.py`
"""

from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from dtviz.charts.palette import THEMED
from dtviz.charts.regions import TARGET, drawable
from dtviz.charts.scene import TreeState
from dtviz.charts.views import VIEWS, Views
from dtviz.explain.steps import Step, Steps
from dtviz.lesson import Model, Screen
from dtviz.lesson.screen import Controls, Detail, View, controls_of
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
        return Frames(self.views, self.panes)

    def steps(self, detail: Detail = "phase", ask: bool = False) -> Steps:
        if (detail, ask) not in self._steps:
            self._steps[detail, ask] = Steps(self.model, self.views.order, detail, ask)
        return self._steps[detail, ask]

    def axes(self, screen: Screen) -> tuple[int, int] | None:
        """The columns of the regions view, if the user chose any that the tree still has."""
        names = {self.model.encoded.features[i].name: i for i in drawable(self.model)}
        if len(screen.axes) != 2 or screen.axes[0] not in names:
            return None
        x, y = names[screen.axes[0]], names.get(screen.axes[1], TARGET)
        return x, y

    def opening(self, screen: Screen) -> dict[str, Any]:
        """What a player needs to start, with the parts of its first frame."""
        steps, axes = self.steps(screen.detail, screen.ask_first), self.axes(screen)
        names = {i: self.model.encoded.features[i].name for i in drawable(self.model)}
        names[TARGET] = self.model.lesson.target
        screen = replace(
            screen,
            step=min(screen.step, len(steps)),
            view=screen.view if screen.view in self.views.available else "sunburst",
            axes=tuple(names[column] for column in axes or ()),
        )
        frame_key = f"frame/{screen.detail}/{screen.ask_first:d}/{screen.step}"
        frame = self.part(frame_key)
        on_axes = "/{}/{}".format(*axes) if axes and screen.view == "regions" else ""
        keys = [frame["pane"], f"picture/{screen.view}/{frame['moment']}{on_axes}"]
        return controls_of(screen) | {
            "defaults": controls_of(Controls()),
            "columns": list(names.items()),
            "views": self.views.available,
            "pinned": self.pinned is not None,
            "themed": THEMED,
            "bars": max(len(self.model.encoded.features), len(self.model.encoded.classes), 3),
            "parts": {frame_key: frame} | {key: self.part(key) for key in keys},
        }

    def part(self, key: str) -> Part:
        """Raises LookupError or ValueError for a key that names nothing."""
        match key.split("/"):
            case ["frame", detail, ask, number]:
                return self._frame(self._steps_for(detail, ask), int(number))
            case ["node", detail, ask, node]:
                return {"steps": self._steps_for(detail, ask).deciding(int(node))}
            case ["picture", view, state, *axes]:
                return self._picture(_view(view), state, axes)
            case ["pinned", view] if self.pinned:
                last = self.pinned.moment(Step("done"))
                return picture_part(self.pinned.picture(_view(view), last), clickable=False)
        return self.panes.part(key)

    def _picture(self, view: View, state: str, axes: list[str]) -> Part:
        settled, cuts, focus, eager, asking = map(int, state.split("_"))
        at = TreeState(settled, cuts, focus, bool(eager), bool(asking))
        if view != "regions" or view not in self.views.available:
            return picture_part(self.views.picture(view, at))
        on = (int(axes[0]), int(axes[1])) if axes else self.views.axes(at)
        return picture_part(self.views.picture(view, at, on)) | {"axes": on}

    def _steps_for(self, detail: Any, ask: str) -> Steps:
        if detail not in DETAILS:
            raise KeyError(detail)
        return self.steps(detail, ask == "1")

    def _frame(self, steps: Steps, number: int) -> Part:
        step = steps.at(number)
        state = self.views.moment(step, eager=steps.detail == "split", ask=steps.ask)
        numbers = {
            f"{detail}/{ask:d}": self.steps(detail, ask).number(step)
            for detail in DETAILS
            for ask in (False, True)
        }
        return self.frames.frame(step, steps.detail) | {
            "step": steps.number(step),
            "steps": len(steps),
            "numbers": numbers,
            "moment": "_".join(str(int(part)) for part in astuple(state)),
            "asking": steps.ask and step.phase != "done",
            "guide": self._notes(steps, step),
        }

    def _notes(self, steps: Steps, step: Step) -> str:
        """Notes are written for phases. A longer step has them all; a shorter one, its node's."""
        if step.phase in ("ask", "candidate"):
            step = Step("node", step.node)
        number, phases = steps.number(step), self.steps()
        notes = (text for n, text in self.guide.items() if steps.showing(phases.at(n)) == number)
        return " ".join(notes)


def _view(name: Any) -> View:
    if name not in get_args(View):
        raise KeyError(name)
    view: View = name
    return view
