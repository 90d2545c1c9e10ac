"""The formulas on screen are worked out here as a student would, and must give their results."""

import math
import re

import numpy as np
import pytest

from dtviz.explain.arithmetic import why_answer, work_node, work_split
from dtviz.explain.pruning import work_cut
from dtviz.explain.validation import validating
from dtviz.learn.prune.cuts import after
from dtviz.lesson import Lesson, fit
from dtviz.tables import EXAMPLES, as_table
from tests.helpers import model_of
from tests.learn import support


def evaluate(terms):
    text = "".join(terms).split("=")[-1]
    text = re.sub(r"\\cdot 10\^\{(-?\d+)\}", r"e\1", text)
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    argument = r"(\(\([^()]*\)/\([^()]*\)\)|\d+)"
    text = re.sub(r"\\log_\{(\d+)\}" + argument, r"log(\2,\1)", text)
    text = re.sub(r"\\ln" + argument, r"log(\1)", text).replace(")log", ")*log")
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    text = text.replace(r"\times", "*").replace("^{2}", "**2").replace(r"\surd", "sqrt")
    return eval(text, {"log": math.log, "sqrt": math.sqrt})


def number(text):
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def check(worked):
    formulas = [f for f in (*(b.impurity for b in worked.branches), *worked.formulas) if f.terms]
    assert formulas
    for formula in formulas:
        result = number(formula.result.split()[0].replace(",", ""))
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


@pytest.mark.parametrize("scale", [1e-30, 1 / 40, 1, 1e7])
@pytest.mark.parametrize("class_weights", [None, "balanced"])
@pytest.mark.parametrize(
    "settings",
    [
        {"preset": "c45"},
        {"preset": "cart", "prune": "cost_complexity"},
        {"criterion": "error", "prune": "reduced_error"},
        {"prune": "pre_pruning"},
    ],
)
def test_weighted_formulas_give_their_results(settings, class_weights, scale):
    weights = np.random.default_rng(0).random(40) * scale
    frame = support.random_frame(3, 40, 3, blanks=0.1).assign(w=weights)
    model = support.model_of(frame, weights="w", class_weights=class_weights, **settings)
    check(work_node(model, 0))
    for candidate in model.candidates(0).by_column:
        check(work_split(model, 0, candidate.split, candidate))
    assert model.cuts or model.checks
    for i, cut in enumerate(model.cuts):
        if len(after(model.grown, model.cuts[:i]).leaves(cut.node)) <= 8:
            check(work_cut(model, after(model.grown, model.cuts[:i]), cut, with_rows=True))
    for cut in model.checks.values():
        check(work_cut(model, model.grown, cut, with_rows=True))


def test_class_weights_are_shown_beside_the_real_rows():
    model = model_of("playtennis", class_weights={"No": 3}, max_depth=1, cutoff=0.15)
    sunny = work_split(model, 0, model.grown.splits.at(0)).branches[0]
    assert sunny.contents == "2 Yes, 3 No (weight 2 + 9)"
    assert r"\frac{9}{11}" in sunny.impurity.terms[1]
    assert (
        why_answer(model, 1) == "Yes has 18.2% with the class weights, at least the cut-off of 15%."
    )


def zhou(prune):
    example = EXAMPLES["watermelon"]
    frame = example.table.frame
    frame = frame[["脐部", *(name for name in frame if name != "脐部")]]
    rows = [4, 5, 8, 9, 11, 12, 13]
    return fit(Lesson.of(as_table(frame), example.target, validation_rows=rows, prune=prune))


def test_pre_pruning_has_zhous_accuracies():
    model = zhou("pre_pruning")
    said = [re.findall(r"[\d.]+%", validating(model, node)) for node in model.checks]
    assert said == [["42.9%", "71.4%"], ["71.4%", "57.1%"], ["71.4%", "71.4%"]]
    rows, _, leaf, split = work_cut(model, model.grown, model.checks[0], True).verdicts
    right = [
        [row for row, cell in zip(rows.cells, line.cells, strict=True) if "✓" in cell]
        for line in (leaf, split)
    ]
    assert right == [["4", "5", "8"], ["4", "5", "8", "11", "12"]]
    assert not work_cut(model, model.grown, model.checks[0]).verdicts


def test_reduced_error_pruning_rises_from_three_to_five_of_zhous_rows():
    model = zhou("reduced_error")
    shown = [
        work_cut(model, after(model.grown, model.cuts[:i]), c) for i, c in enumerate(model.cuts)
    ]
    assert shown[0].formulas[1].terms == [r"\frac{3}{7}"]
    assert shown[-1].formulas[shown[-1].decisive].terms == [r"\frac{5}{7}"]


def test_a_manual_split_keeps_its_validation_step_only_if_it_passes():
    given = {"prune": "pre_pruning", "validation_rows": [4, 5, 8, 9, 11, 12, 13]}
    books = model_of("watermelon", choices=[{"column": "脐部"}], **given)
    assert re.findall(r"[\d.]+%", validating(books, 0)) == ["42.9%", "71.4%"]
    useless = model_of("watermelon", choices=[{"column": "触感"}], **given)
    assert 0 not in useless.checks and not useless.tree.is_leaf(0)
