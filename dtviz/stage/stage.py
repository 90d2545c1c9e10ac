"""A model as parts that a player asks for by key. None is built until it is wanted.

frame/DETAIL/ASK/STEP       the words and the panel, with the keys of its picture and pane
node/DETAIL/ASK/NODE        the steps that a click on a node can lead to
picture/VIEW/STATE[/X/Y]    the tree; X and Y are the columns of the regions view
pinned/VIEW                 the pinned tree
sized/SIZE/...              either of those, laid out for another size
open/NODE/...               a picture with a folded subtree opened
pane/..., tab/...           see `panes.py`
"""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from dtviz.charts.figure import Size
from dtviz.charts.palette import THEMED
from dtviz.charts.regions import TARGET, drawable
from dtviz.charts.scene import TreeState
from dtviz.charts.views import SIDE, SIZES, VIEWS, Picture, Views
from dtviz.explain.steps import Step, Steps
from dtviz.lesson import Model, Screen
from dtviz.lesson.screen import Controls, Detail, View, controls_of
from dtviz.stage.frames import Frames
from dtviz.stage.markup import render
from dtviz.stage.panes import Panes, Part
from dtviz.stage.pictures import above_legend, picture_part
from dtviz.teach.step_notes import Remark, by_number, remarks_of, text_at, written_for

DETAILS: dict[Detail, str] = {"split": "Splits", "phase": "Phases", "candidate": "Candidates"}
TOY_GUIDE = "entropy"  # the guided lesson that has the toy
TWO_LINES = 240  # characters of a note
PICTURE_SIZES = SIZES | {"phone": (330, 430)}


def encode(part: Any) -> bytes:
    return msgspec.json.encode(
        part, enc_hook=lambda value: value.item() if hasattr(value, "item") else str(value)
    )


def shell(details: dict[Detail, str] = DETAILS, editable: bool = False) -> str:
    """The empty stage, the same for every model."""
    return render("stage.html", views=VIEWS, details=details, editable=editable)


@dataclass(eq=False)
class Stage:
    views: Views
    editable: bool = False  # there is a server to grow the tree again
    pinned: Views | None = None
    guide: dict[int, str] = field(default_factory=dict)  # a guided lesson's notes, by phase step
    toy: bool = False  # step 1 lets the user change the mix of classes
    _steps: dict[tuple[Detail, bool], Steps] = field(default_factory=dict)
    _noted: dict[Steps, dict[int, list[Remark]]] = field(default_factory=dict)

    @property
    def model(self) -> Model:
        return self.views.model

    @cached_property
    def panes(self) -> Panes:
        return Panes(self.views, self.editable)

    @cached_property
    def frames(self) -> Frames:
        return Frames(self.views, self.panes, self.toy)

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
        keys = [frame["pane"], *self.picture_keys(screen, frame)]
        parts = {frame_key: frame} | {key: self.part(key) for key in keys}
        for tab in parts[frame["pane"]]["tabs"]:
            if tab["name"] == screen.tab and "key" in tab:
                parts[tab["key"]] = self.part(tab["key"])
        return controls_of(screen) | {
            "defaults": controls_of(Controls()),
            "columns": list(names.items()),
            "views": self.views.available,
            "paired": self.paired,
            "pinned": self.pinned is not None,
            "noteLines": self._note_lines,
            "themed": THEMED,
            "parts": parts,
        }

    @cached_property
    def paired(self) -> bool:
        """Whether there are two columns to draw regions on, and so a tree to stand beside them."""
        return len(drawable(self.model)) > 1

    def picture_keys(self, screen: Screen, frame: Part) -> list[str]:
        """The pictures that the player will ask for: see `cards.js`."""
        view, axes = screen.view, self.axes(screen)
        on_axes = "/{}/{}".format(*axes) if axes and view == "regions" else ""
        main = f"picture/{view}/{frame['state']}{on_axes}"
        if self.pinned and screen.compare and not frame["asking"]:
            return [main, f"pinned/{view}"]
        wide = screen.enlarged
        if wide is None:
            wide = view == "tree" and frame["widens"] and self.part(main)["folded"]
        if not wide or frame["kind"] == "question":
            return [f"sized/phone/{main}" if frame["unsplit"] and view != "regions" else main]
        if view == "regions" and self.paired:
            return [main, f"picture/tree/{frame['state']}"]
        return [f"sized/wide/{main}"]

    def part(self, key: str, size: Size = SIDE, opened: int | None = None) -> Part:
        """Raises LookupError or ValueError for a key that names nothing."""
        match key.split("/"):
            case ["frame", detail, ask, number]:
                return self._frame(self._steps_for(detail, ask), int(number))
            case ["node", detail, ask, node]:
                return {"steps": self._steps_for(detail, ask).deciding(int(node))}
            case ["sized", name, *rest]:
                return self.part("/".join(rest), PICTURE_SIZES[name], opened)
            case ["open", node, *rest]:
                return self.part("/".join(rest), size, int(node))
            case ["picture", view, state, *axes]:
                return self._picture(_view(view), state, axes, size, opened)
            case ["pinned", view] if self.pinned:
                last = self.pinned.state(Step("done"))
                picture = above_legend(partial(self.pinned.picture, _view(view), last, None), size)
                return _picture_part(picture, clickable=False)
            case ["pane", "split" | "candidate", node, column]:
                groups = self.frames.panels.groups(int(node), int(column))
                return self.panes.part(key) | {"groups": groups}
        return self.panes.part(key)

    def _picture(
        self, view: View, state: str, axes: list[str], size: Size, opened: int | None
    ) -> Part:
        settled, cuts, focus, eager, asking = map(int, state.split("_"))
        at = TreeState(settled, cuts, focus, bool(eager), bool(asking))
        if view != "regions" or view not in self.views.available:
            rules = size == SIDE and not self.pinned  # a pinned tree can stand in their place
            draw = partial(self.views.picture, view, at, None, opened=opened, beside_rules=rules)
            return _picture_part(above_legend(draw, size))
        on = (int(axes[0]), int(axes[1])) if axes else self.views.axes(at)
        return _picture_part(self.views.picture(view, at, on, size, opened)) | {"axes": on}

    def _steps_for(self, detail: Any, ask: str) -> Steps:
        if detail not in DETAILS:
            raise KeyError(detail)
        return self.steps(detail, ask == "1")

    def _frame(self, steps: Steps, number: int) -> Part:
        step = steps.at(number)
        return self.content(step) | self.position(steps, step)

    def content(self, step: Step) -> Part:
        """The fields of a frame that are the same at every level of detail."""
        numbers = {
            f"{detail}/{ask:d}": self.steps(detail, ask).number(step)
            for detail in DETAILS
            for ask in (False, True)
        }
        frame = self.frames.frame(step)
        # A note on the finished tree has to be seen, so it keeps its side of the stage.
        widens = step.phase == "done" and not frame["panel"]
        return frame | {
            "numbers": numbers,
            "widens": widens,
            "unsplit": step.growing and not step.node and step.phase not in ("split", "leaf"),
            "redrawable": True,
        }

    def position(self, steps: Steps, step: Step) -> Part:
        """The fields of a frame that depend on the level of detail, and on asking first."""
        with_leaves = steps.detail == "split" and step.phase == "split"
        return ({"sentence": self.frames.split_and_leaves(step)} if with_leaves else {}) | {
            "step": steps.number(step),
            "steps": len(steps),
            "state": self.state_key(steps, step),
            "asking": steps.ask and step.phase != "done",
            **self._notes(steps, step),
        }

    def state_key(self, steps: Steps, step: Step) -> str:
        state = self.views.state(step, eager=steps.detail == "split", ask=steps.ask)
        return "_".join(str(int(part)) for part in vars(state).values())

    @cached_property
    def _remarks(self) -> list[Remark]:
        guided = (Remark(self.steps().at(number), text) for number, text in self.guide.items())
        return [*guided, *remarks_of(self.model)]

    def _notes(self, steps: Steps, step: Step) -> Part:
        """The step's notes as one text and, for the app's form, the lecturer's own one by one."""
        if steps not in self._noted:
            self._noted[steps] = by_number(steps, self._remarks)
        remarks, lesson = self._noted[steps].get(steps.number(step), []), self.model.lesson
        part: Part = {"guide": text_at(self.model, step, remarks)}
        if self.editable:
            others = [
                (each.index, written_for(lesson.step_notes[each.index], lesson.target), each.text)
                for each in remarks
                if each.index is not None and each.step != step
            ]
            own = (each.text for each in remarks if each.index is not None and each.step == step)
            part["written"] = {"own": " ".join(own), "others": others}
        return part

    @property
    def _note_lines(self) -> int:
        """Every step leaves the same height for notes, so that the pictures never move."""
        if not self._remarks:
            return 0
        texts = (each.text for each in self._remarks)
        return 3 if any(len(text) > TWO_LINES or text.count("\n") > 1 for text in texts) else 2


def _picture_part(picture: Picture, clickable: bool = True) -> Part:
    unused = {"figure": None} if picture.svg else {}
    return (
        picture_part(picture, clickable)
        | unused
        | {"opens": picture.opens, "folded": bool(picture.opens)}
    )


def _view(name: Any) -> View:
    if name not in get_args(View):
        raise KeyError(name)
    view: View = name
    return view
