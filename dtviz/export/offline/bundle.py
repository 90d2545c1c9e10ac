"""Every part that a player can ask for, built ahead and packed for a page with no server."""

import base64
import gzip
from collections import defaultdict
from math import ceil

import numpy as np

from dtviz.errors import InputError
from dtviz.explain.words import count
from dtviz.learn.progress import Progress
from dtviz.lesson import Model, Screen
from dtviz.stage.column_splits import page_size
from dtviz.stage.panes import Part
from dtviz.stage.stage import PICTURE_SIZES, Stage, encode

MOST_WORK = 13_000  # see `most_nodes`
MOST_VISITS = 100_000_000  # rows times columns, summed over the nodes
MOST_BYTES = 20_000_000
# Every threshold's own working is the one thing that grows with the rows, so it is rationed.
MOST_TRIALS, MOST_TRIALS_EACH = 8_000, 1_000
MOST_REDRAWN = 40  # nodes: a larger tree has its other sizes and opened subtrees only at the ends
BUNDLE = 1_000_000  # bytes of JSON that the page unpacks at a time

SMALLER = "Limit the depth or the leaves, or leave columns out; or share a saved lesson instead."


def packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()


def most_nodes(columns: int) -> int:
    """A node has its pictures, and for each column a working and a step with all the bars."""
    return int(MOST_WORK / ((columns + 6) * (1 + columns / 100)))


def check_size(model: Model) -> None:
    """Refuses, before anything is built, a tree that is too big."""
    nodes, columns = [node for node, _ in model.grown.walk()], len(model.encoded.features)
    if most_nodes(columns) < 3:
        raise _too_big(f"Each step would compare {count(columns, 'column')}.")
    if len(nodes) > most_nodes(columns):
        when = " before pruning" if model.cuts else ""
        raise _too_big(
            f"It has {count(len(nodes), 'node')}{when}, and with "
            f"{count(columns, 'column')} the limit is {most_nodes(columns):,}."
        )
    if np.sum(model.grown.summary.weight[nodes]) * columns > MOST_VISITS:
        raise _too_big(f"Its {count(len(model.data.y))} would take too long to work through.")


def _too_big(why: str) -> InputError:
    return InputError(f"This tree is too big for an offline lesson. {why} {SMALLER}")


class Bundles:
    """Parts in gzipped bundles. Those of one kind go together, since they compress far better."""

    def __init__(self) -> None:
        self.packed: list[str] = []
        self.keys: list[list[str]] = []  # of each bundle
        self._open: dict[str, dict[str, bytes]] = defaultdict(dict)
        self._sizes: dict[str, int] = defaultdict(int)

    def add(self, key: str, part: Part) -> None:
        area, name = key.split("/")[:2]
        kind = area if area in ("frame", "node", "open") else f"{area}/{name}"
        self._open[kind][key] = data = encode(part)
        self._sizes[kind] += len(data)
        if self._sizes[kind] > BUNDLE:
            self._seal(kind)

    def close(self) -> None:
        for kind in list(self._open):
            self._seal(kind)

    def _seal(self, kind: str) -> None:
        parts, self._sizes[kind] = self._open.pop(kind), 0
        self.keys.append(list(parts))
        self.packed.append(packed(b"[" + b",".join(parts.values()) + b"]"))
        if sum(map(len, self.packed)) > MOST_BYTES:
            raise _too_big(f"Its steps take over {MOST_BYTES // 10**6} MB.")


class _Crawl:
    """Follows the keys from part to part, as the player would."""

    def __init__(self, stage: Stage, screen: Screen):
        self.stage, self.bundles, self.seen = stage, Bundles(), set[str]()
        self.axes, self.trials_left = stage.axes(screen), MOST_TRIALS
        self.redrawable = set[str]()  # the pictures whose folded subtrees open

    def visit(self, start: str) -> None:
        waiting = [start]
        while waiting:
            if (key := waiting.pop()) not in self.seen:
                self.seen.add(key)
                part, links = self._build(key)
                waiting += reversed(links)
                self.bundles.add(key, part)

    def _build(self, key: str) -> tuple[Part, list[str]]:
        """A part, and the keys that it leads to."""
        match key.split("/"):
            case ["frame", *_]:
                frame = self.stage.part(key)
                return frame, self._frame_links(frame)
            case ["pane", *_]:
                pane = self.stage.part(key)
                return pane, [tab["key"] for tab in pane["tabs"] if "key" in tab]
            case ["tab", "thresholds" | "groupings", node, column, *_]:
                return self._splits_tab(key, int(node), int(column))
            case ["sized" | "picture" | "open", *_]:
                return self._picture(key)
        return self.stage.part(key), []

    def _picture(self, key: str) -> tuple[Part, list[str]]:
        picture = self.stage.part(key)
        closed = key.split("/", 2)[2] if key.startswith("open/") else key
        opens = picture.pop("opens", ())  # only the packer reads these
        return picture, [f"open/{node}/{closed}" for node in opens if closed in self.redrawable]

    def _frame_links(self, frame: Part) -> list[str]:
        on = {"regions": "/{}/{}".format(*self.axes)} if self.axes else {}
        views = self.stage.views
        pictures = [f"picture/{v}/{frame['state']}{on.get(v, '')}" for v in views.available]
        at_an_end = frame["unsplit"] or frame["kind"] == "done"
        frame["redrawable"] = at_an_end or len(views.order.nodes) <= MOST_REDRAWN
        if frame["redrawable"]:
            sizes = [size for size in PICTURE_SIZES if size != "side"]
            pictures += [f"sized/{size}/{key}" for size in sizes for key in pictures]
            self.redrawable.update(pictures)
        return [
            *(f"frame/{story}/{number}" for story, number in frame["numbers"].items()),
            *pictures,
            frame["pane"],
            *frame.pop("panes"),  # only the packer reads these
        ]

    def _splits_tab(self, key: str, node: int, column: int) -> tuple[Part, list[str]]:
        """The tab leads to all of a column's splits; or to none, and then it says so."""
        splits = len(self.stage.model.column_splits(node, column))
        if splits > 1 and splits > min(self.trials_left, MOST_TRIALS_EACH):
            return self.stage.panes.part(key, best_only=True), []
        self.trials_left -= splits
        pages = ceil(splits / page_size(self.stage.model, column))
        links = [f"tab/try/{node}/{column}/{index}" for index in range(splits)]
        if pages > 1:
            links += [f"tab/list/{node}/{column}/{page}" for page in range(pages)]
        return self.stage.part(key), links


def gather(stage: Stage, screen: Screen, progress: Progress) -> Bundles:
    """Goes through the fullest story, which leads to the others, so each node is searched once."""
    crawl, steps = _Crawl(stage, screen), len(stage.steps("candidate", True))
    for number in range(steps + 1):
        progress(number / steps, "Working out every step")
        crawl.visit(f"frame/candidate/1/{number}")
    for story in stage.part("frame/phase/0/1")["numbers"]:
        for node in stage.views.order.nodes.tolist():
            crawl.visit(f"node/{story}/{node}")
    return crawl.bundles
