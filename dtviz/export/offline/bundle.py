"""Parts packed for a page with no server."""

import base64
import gzip
from collections import defaultdict

import numpy as np

from dtviz.errors import InputError
from dtviz.explain.words import count
from dtviz.lesson import Model
from dtviz.stage.panes import Part
from dtviz.stage.stage import encode

MOST_WORK = 13_000  # see `most_nodes`
MOST_VISITS = 100_000_000  # rows times columns, summed over the nodes
MOST_BYTES = 20_000_000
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
        kind = area if area in ("frame", "step", "node", "open") else f"{area}/{name}"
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
