"""The formulas on screen are worked out here as a student would, and must give their results."""

import math
import re

import pytest

from dtviz.explain.arithmetic import work_node, work_split
from dtviz.explain.pruning import work_cut
from dtviz.learn.prune.cuts import after
from tests.helpers import model_of


def evaluate(terms):
    text = "".join(terms).split("=")[-1]
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    argument = r"(\(\([^()]*\)/\([^()]*\)\)|\d+)"
    text = re.sub(r"\\log_\{(\d+)\}" + argument, r"log(\2,\1)", text)
    text = re.sub(r"\\ln" + argument, r"log(\1)", text).replace(")log", ")*log")
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    text = text.replace(r"\times", "*").replace("^{2}", "**2").replace(r"\surd", "sqrt")
    return eval(text, {"log": math.log, "sqrt": math.sqrt})


def check(worked):
    formulas = [f for f in (*(b.impurity for b in worked.branches), *worked.formulas) if f.terms]
    assert formulas
    for formula in formulas:
        result = float(formula.result.split()[0].replace(",", ""))
        assert evaluate(formula.terms) == pytest.approx(result, abs=0.006, rel=0.003), formula


@pytest.mark.parametrize(
    ("example", "settings"),
    [
        ("playtennis", {}),
        ("weather", {"log_base": "e", "categories": "one_vs_rest"}),
        ("weather", {"log_base": 10, "choose": "gain_ratio"}),
        ("contact_lenses", {"preset": "id3", "criterion": "error"}),
        ("golf", {}),
        ("golf", {"preset": "cart"}),
        ("hours_played", {}),
        ("hours_played", {"preset": "cart"}),
    ],
)
def test_every_formula_gives_its_result(example, settings):
    model = model_of(example, **settings)
    assert not model.grown.is_leaf(0)
    for node, _ in model.grown.walk():
        if not model.grown.is_leaf(node):
            check(work_node(model, node))
            candidates = [c for c in model.candidates(node).by_column if c.split]
            assert candidates
            for candidate in candidates:
                worked = work_split(model, node, candidate.split, candidate)
                check(worked)
                shown = float(worked.formulas[-1].result.split()[0])
                assert shown == pytest.approx(candidate.score, abs=0.000501)


@pytest.mark.parametrize(
    "settings", [{}, {"preset": "cart", "prune": "cost_complexity", "alpha": 0.1}]
)
def test_pruning_formulas_give_their_results(settings):
    model = model_of("contact_lenses", **settings)
    weighed = [(i, cut) for i, cut in enumerate(model.cuts) if cut.method != "collapse"]
    assert weighed
    for i, cut in weighed:
        check(work_cut(model, after(model.grown, model.cuts[:i]), cut))


def test_the_working_says_where_blanks_went():
    model = model_of("x,y / 1,a / 2,a / 8,b / 9,b / ?,a", preset="cart")
    (remark,) = work_split(model, 0, model.grown.splits.at(0)).remarks
    assert remark.startswith("Blank in 1 row, counted in the branch “≤ 5”")
