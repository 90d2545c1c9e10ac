"""Follows the keys from part to part, as the player would, and decides what a file leaves out.

A part with `like` has the fields of the part under that key, besides its own.
"""

from functools import cached_property
from math import ceil

import numpy as np

from dtviz.charts.views import VIEWS
from dtviz.explain.steps import Step, Steps
from dtviz.export.offline.bundle import Bundles
from dtviz.learn.progress import Progress
from dtviz.lesson import Screen
from dtviz.lesson.screen import Detail, View
from dtviz.stage.column_splits import page_size, trials
from dtviz.stage.markup import render
from dtviz.stage.panes import Part
from dtviz.stage.stage import DETAILS, PICTURE_SIZES, Stage

# Every threshold's own working is the one thing that grows with the rows, so it is rationed.
MOST_TRIALS, MOST_TRIALS_EACH = 8_000, 1_000
MOST_REDRAWN = 40  # nodes: a larger tree has its other sizes and opened subtrees only at the ends
# A tree of more nodes is large. Its largest few are told in full, and the others in brief.
MOST_IN_FULL, IN_FULL_OF_LARGE = 100, 8
NO_WORKING = "At its smaller nodes, this large lesson has the working of the best candidate only."
NOT_GROWN = "The finished tree. At its smaller nodes, this large lesson grows only the {} view."

Built = tuple[Part, list[str]]  # with the keys that it leads to


def is_large(stage: Stage) -> bool:
    return len(stage.views.order.nodes) > MOST_IN_FULL


def details_of(stage: Stage) -> dict[Detail, str]:
    return {k: name for k, name in DETAILS.items() if k != "candidate" or not is_large(stage)}


def gather(stage: Stage, screen: Screen, progress: Progress) -> Bundles:
    """Goes through the fullest story, which leads to the others, so each node is searched once."""
    crawl, fullest = _Crawl(stage, screen), list(details_of(stage))[-1]
    steps = len(stage.steps(fullest, True))
    for number in range(steps + 1):
        progress(number / steps, "Working out every step")
        crawl.visit(f"frame/{fullest}/1/{number}")
    for story, told in crawl.stories.items():
        for node in stage.views.order.nodes.tolist():
            crawl.bundles.add(f"node/{story}/{node}", {"steps": told.deciding(node)})
    return crawl.bundles


class _Crawl:
    def __init__(self, stage: Stage, screen: Screen):
        self.stage, self.bundles, self.seen = stage, Bundles(), set[str]()
        self.stories = {
            f"{detail}/{ask:d}": stage.steps(detail, ask)
            for detail in details_of(stage)
            for ask in (False, True)
        }
        views, nodes = stage.views, stage.views.order.nodes
        self.view = screen.view if screen.view in views.available else "sunburst"
        self.axes, self.trials_left = stage.axes(screen), MOST_TRIALS
        self.large, self.in_brief = is_large(stage), set[int]()
        if self.large:
            by_size = nodes[np.argsort(-stage.model.grown.summary.weight[nodes], kind="stable")]
            self.in_brief = set(by_size[IN_FULL_OF_LARGE:].tolist())
        self.redrawable: dict[str, bool] = {}  # of each step so far, by its key
        self.openable = set[str]()  # the pictures whose folded subtrees open
        self.ready: dict[str, Part] = {}  # parts that were made before their turn

    def visit(self, start: str) -> None:
        waiting = [start]
        while waiting:
            if (key := waiting.pop()) not in self.seen:
                self.seen.add(key)
                part, links = self._build(key)
                waiting += reversed(links)
                self.bundles.add(key, part)

    def _build(self, key: str) -> Built:
        if key in self.ready:
            return self.ready.pop(key), []
        match key.split("/"):
            case ["frame", detail, ask, number]:
                return self._frame(self.stories[f"{detail}/{ask}"], int(number))
            case ["pane", kind, node, *column] if kind != "cut" and int(node) in self.in_brief:
                return self._brief_pane(key, int(node), column), []
            case ["pane", *_]:
                pane = self.stage.part(key)
                return pane, [tab["key"] for tab in pane["tabs"] if "key" in tab]
            case ["tab", "thresholds" | "groupings", node, column, *_]:
                return self._splits_tab(key, int(node), int(column))
            case ["sized", _, "picture", "regions", *_]:  # they fill any box
                return {"like": key.split("/", 2)[2]}, []
            case ["sized" | "picture" | "open", *_]:
                return self._picture(key)
        return self.stage.part(key), []

    def _frame(self, steps: Steps, number: int) -> Built:
        """The stories share most of their steps, so a frame holds only what is its story's own."""
        step = steps.at(number)
        frame, brief = self.stage.position(steps, step), step.node in self.in_brief
        if brief and step.growing:
            frame["state"] = self._last_split(step)
        like, links = f"step/{step.phase}/{step.node}/{step.index}", []
        if like not in self.redrawable:
            shared = self.stage.content(step)
            few = len(self.stage.views.order.nodes) <= MOST_REDRAWN
            self.redrawable[like] = few or shared["unsplit"] or shared["kind"] == "done"
            numbers = {story: shared["numbers"][story] for story in self.stories}
            self.bundles.add(
                like, shared | {"numbers": numbers, "redrawable": self.redrawable[like]}
            )
            links = [f"frame/{story}/{number}" for story, number in numbers.items()]
            links += [shared["pane"], *(pane for _, pane in shared["candidates"])]
        pictures = self._pictures(frame["state"], self.redrawable[like], brief)
        return frame | {"like": like}, links + pictures

    def _brief_pane(self, key: str, node: int, column: list[str]) -> Part:
        if column and int(column[0]) != self.stage.model.candidates(node).ranked[0].column:
            return self.no_working
        pane = self.stage.part(key)
        return pane | {"tabs": pane["tabs"][:1]}

    @cached_property
    def no_working(self) -> Part:
        said = render("remark.html", text=NO_WORKING)
        return {"tabs": [{"name": "working", "title": "Working", "html": said}], "buttons": ""}

    @cached_property
    def finished(self) -> dict[View, Part]:
        """What stands in for each view that does not grow at the nodes told in brief."""
        keys = self._picture_keys(self.stage.state_key(self.stage.steps(), Step("done")))
        note = render("remark.html", text=NOT_GROWN.format(VIEWS[self.view]))
        return {
            view: {"like": key, "legend": self.stage.part(key)["legend"] + note, "opens": []}
            for view, key in keys.items()
            if view != self.view
        }

    def _last_split(self, step: Step) -> str:
        """The tree after the last split on the way to a step: many steps share its picture."""
        node = step.node if step.phase == "split" else int(self.stage.model.grown.parent[step.node])
        return self.stage.state_key(self.stories["split/0"], Step("split", node))

    def _picture_keys(self, state: str) -> dict[View, str]:
        on = {"regions": "/{}/{}".format(*self.axes)} if self.axes else {}
        return {v: f"picture/{v}/{state}{on.get(v, '')}" for v in self.stage.views.available}

    def _pictures(self, state: str, redrawable: bool, brief: bool) -> list[str]:
        keys = self._picture_keys(state)
        if brief:
            self.ready |= {keys[view]: part for view, part in self.finished.items()}
        pictures = list(keys.values())
        if redrawable:
            sizes = [size for size in PICTURE_SIZES if size != "side"]
            pictures += [f"sized/{size}/{key}" for size in sizes for key in pictures]
            self.openable.update(pictures)
        return pictures

    def _picture(self, key: str) -> Built:
        """A click on a folded node that is not in `opens` goes to its step."""
        picture = self.stage.part(key)
        closed = key.split("/", 2)[2] if key.startswith("open/") else key
        opens = picture["opens"] if closed in self.openable else []
        if self.large and key != closed:  # one level, and the way back
            opens = [node for node in opens if not node]
        return picture | {"opens": opens}, [f"open/{node}/{closed}" for node in opens]

    def _splits_tab(self, key: str, node: int, column: int) -> Built:
        """The tab leads to all of a column's splits; or to none, and then it says so."""
        splits = len(self.stage.model.column_splits(node, column))
        if splits > 1 and splits > min(self.trials_left, MOST_TRIALS_EACH):
            return self.stage.panes.part(key, best_only=True), []
        self.trials_left -= splits
        tried = trials(self.stage.views, node, column, np.arange(splits), editable=False)
        for index, trial in enumerate(tried):
            self.bundles.add(f"tab/try/{node}/{column}/{index}", trial)
        pages = ceil(splits / page_size(self.stage.model, column))
        links = [f"tab/list/{node}/{column}/{page}" for page in range(pages)]
        return self.stage.part(key), links if pages > 1 else []
