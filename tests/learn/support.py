"""Tables and tree walks that the algorithm's tests share."""

import numpy as np
import pandas as pd

import dtviz
from dtviz.lesson import Lesson, fit
from dtviz.tables import as_table, read_text


def table_of(text):
    """CSV text whose lines may be separated by ' / '."""
    return read_text(text.replace(" / ", "\n"), header=1)


def root_of(source, target="y", **settings):
    table = table_of(source) if isinstance(source, str) else source
    return dtviz.grow(table, target, keep="all", **settings).to_dict(candidates=True)["root"]


def model_of(source, **settings):
    table = table_of(source) if isinstance(source, str) else as_table(source)
    return fit(Lesson.of(table, "y", keep="all", **settings))


def nodes_of(root):
    stack = [root]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.get("children", []))


def leaves_of(root):
    return [node for node in nodes_of(root) if "children" not in node]


def random_frame(seed, rows, classes=2, blanks=0.0):
    """Two columns of numbers, two of categories and `y`, which is numbers if `classes` is 0."""
    rng = np.random.default_rng(seed)
    a, b = rng.integers(0, 6, rows), rng.normal(size=rows).round(1)
    c, d = rng.integers(0, 5, rows), rng.integers(0, 2, rows)
    signal = a / 3 + b + c % 2 + d + rng.normal(size=rows)
    frame = pd.DataFrame(
        {"a": a * 1.0, "c": np.array(list("pqrst"))[c], "b": b, "d": np.array(["u", "v"])[d]}
    )
    frame = frame.mask(rng.random(frame.shape) < blanks)
    labels = [f"k{int(value) % max(classes, 1)}" for value in signal]
    return frame.assign(y=labels if classes else signal.round(1) + 0.05)
