"""Small tables with every awkwardness, and rows to predict with them."""

import random

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from dtviz.lesson import Lesson
from dtviz.tables import as_table

AWKWARD = [
    *("<low>", "$$", "> 5", "a_b%", '6" & up', "=1+1", "![](x)", "it's", "back\\", "two\nlines"),
    *("Été", "好", "*/ --", '"""', "{x}", "\x1b[31m", "class", "`a`", "%%{init}%%", "#35;", "a|b"),
]
DAYS = pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-05", "2024-03-01"])
TIMES = DAYS[0] + pd.to_timedelta([0, 1, 2, 10**6, 3600 * 10**6 + 5], unit="us")


@st.composite
def problems(draw):
    """A DataFrame, and the keywords to grow its last column."""
    rng = random.Random(draw(st.integers(0, 10**9)))
    rows, blanks = rng.choice([2, 8, 16, 40, 60]), rng.choice([0, 0.1, 0.3])
    pools = {
        "words": rng.sample(AWKWARD, 4),
        "plain": ["Red", "light blue", "GREEN"],
        "codes": ["A", "a", "b"],
        "truths": [True, False],
        "whole": [1, 2, 3, 10],
        "real": [rng.gauss(0, 10 ** rng.randint(-9, 9)) for _ in range(9)],
        "days": list(DAYS),
        "times": list(TIMES),
    }
    kinds = rng.sample(list(pools), rng.randint(1, 4))
    *names, target = rng.sample([*AWKWARD, "row", "coding: x", "Age", "1st"], len(kinds) + 1)
    frame = pd.DataFrame(
        {
            name: [None if rng.random() < blanks else rng.choice(pools[kind]) for _ in range(rows)]
            for name, kind in zip(names, kinds, strict=True)
        }
    )
    preset = rng.choice(["id3", "binary", "c45", "cart"])
    regression = preset != "c45" and rng.random() < 0.25
    classes = rng.choice([pools["words"], ["No", "Yes"], [True, False], [3, 1, 2]])
    frame[target] = [rng.choice(pools["real"] if regression else classes) for _ in range(rows)]
    keywords = {
        "target": target,
        "preset": preset,
        "keep": "all",
        "task": "regression" if regression else "classification",
        "missing": rng.choice(["fractional", "best_side"]),
        "categorical": [name for name in names if rng.random() < 0.25],
    }
    if rng.random() < 0.4:
        keywords["categories"] = rng.choice(["multiway", "one_vs_rest", "subset", "ordered"])
    if rng.random() < 0.3:
        keywords["choices"] = [{"column": names[0]}]
    if not regression and rng.random() < 0.4:
        keywords["class_weights"] = rng.choice(["balanced", {frame[target].tolist()[0]: 2.5}])
    if not regression and frame[target].nunique() == 2 and rng.random() < 0.7:
        keywords["cutoff"] = rng.choice([0, 0.2, 1 / 3, 0.5, 0.75, 1])
        keywords["positive"] = rng.choice([None, *frame[target].tolist()[:2]])
    return frame, keywords


def lessons():
    return problems().map(lambda problem: Lesson.of(as_table(problem[0]), **problem[1]))


def probes(frame, tree, count=60):
    """Rows of seen values, blanks, new categories, other spellings, and values at thresholds."""
    rng, cuts, stack = random.Random(0), {}, [tree.to_dict()["root"]]
    while stack:
        node = stack.pop()
        stack += node.get("children", [])
        cuts.setdefault(node.get("column"), []).append(node.get("threshold"))
    columns = {}
    for name in frame.columns[:-1]:
        pool = frame[name].dropna().tolist()
        at = [cut for cut in cuts.get(name, []) if cut is not None and cut != np.finfo(float).max]
        if frame[name].dtype.kind == "M":
            near = pd.to_timedelta([-1, 0, 1], unit="us")
            pool += [pd.Timestamp(cut) + step for cut in [*at, "2030-01-01"] for step in near]
        elif frame[name].dtype.kind in "if":
            pool += [*at, *np.nextafter(at, np.inf).tolist(), 77.5]
        elif pool and isinstance(pool[0], str):
            spelled = [f" {case(text)} " for text in pool[:4] for case in (str.upper, str.lower)]
            pool += [*spelled, "new", "new", ""]
        columns[name] = [rng.choice(pool + [None] * (1 + len(pool) // 4)) for _ in range(count)]
    return pd.DataFrame(columns)


def staircase(steps):
    """A table whose tree is a level deeper for each row."""
    return pd.DataFrame({"x": np.arange(steps) + 0.5, "y": np.resize(["a", "b"], steps)})
