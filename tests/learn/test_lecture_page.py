"""The page that builds ID3 from the grower's own functions."""

import re
from pathlib import Path

import pytest
from pytest import approx

import dtviz
from dtviz.learn import choose, gain, impurity
from dtviz.learn.groups import Counts, Sums
from dtviz.learn.search import figures, possible
from dtviz.tables import EXAMPLES
from tests.learn.support import random_frame

PAGE = (Path(__file__).parents[2] / "docs" / "algorithm.md").read_text(encoding="utf-8")
(CODE,) = re.findall(r"```python\n(.*?)```", PAGE, re.S)


def nested(node):
    if "children" not in node:
        return node["prediction"]
    return node["column"], {child["branch"]: nested(child) for child in node["children"]}


@pytest.mark.parametrize("key", ["playtennis", "restaurant", "contact_lenses", "watermelon", "xor"])
def test_the_page_grows_the_same_tree(key):
    assert len(CODE.splitlines()) <= 40
    exec(CODE, page := {})
    table, target = EXAMPLES[key].table, EXAMPLES[key].target
    names = [name for name in table.kinds if name not in ("ID", "编号", "Day")]
    frame = table.frame[names].astype("category")
    grown = dtviz.grow(frame, target, keep="all").to_dict()["root"]
    assert "children" in grown
    assert page["id3"](frame, target) == nested(grown)


def test_the_books_figures():
    node, outlook = Counts([9, 5]), [Counts([2, 3]), Counts([4, 0]), Counts([3, 2])]
    assert impurity.entropy(node) == approx(0.940286, abs=1e-6)
    assert impurity.gini(node) == approx(45 / 98)
    assert impurity.variance(Sums([3, 6, 14])) == approx(2 / 3)
    gained = gain.information_gain(node, gain.remainder(outlook))
    assert gained == approx(0.246750, abs=1e-6)
    assert gain.gain_ratio(gained, impurity.entropy(Counts([5, 4, 5]))) == approx(
        0.156428, abs=1e-6
    )


@pytest.mark.parametrize(
    ("module", "name"),
    [(figures, "information_gain"), (possible, "remainder"), (choose, "gain_ratio")],
)
def test_the_grower_calls_the_lectures_functions(monkeypatch, module, name):
    assert getattr(module, name) is getattr(gain, name)
    monkeypatch.setattr(module, name, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        dtviz.grow(random_frame(0, 30), "y", preset="c45")
