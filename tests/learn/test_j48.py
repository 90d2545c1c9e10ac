"""The `c45` preset against Weka 3.8's J48 trees, and the rules that those seldom reach."""

import json
from pathlib import Path

import pandas as pd
import pytest
from pytest import approx

import dtviz
from dtviz.learn.choose import RuledOut
from dtviz.learn.prune.cuts import after
from dtviz.learn.prune.pessimistic import estimated_errors
from dtviz.learn.tree import Stop
from tests.learn.support import model_of, nodes_of, root_of, table_of

GENERATED = Path(__file__).with_name("j48_trees.jsonl").read_text().splitlines()
REAL = "adult_3000 bank car golf_missing iris mpg_origin mushrooms penguins penguins_sex"


def assert_wekas(table, case):
    for name, prune in [("pruned", "pessimistic"), ("unpruned", "none")]:
        settings = {"preset": "c45", "keep": "all", "categorical": case["categorical"]}
        root = dtviz.grow(table, case["target"], prune=prune, **settings).to_dict()["root"]
        for ours, wekas in zip(nodes_of(root), nodes_of(case[name]), strict=True):
            assert ours.get("branch") == wekas.get("branch")
            assert ours.get("column") == wekas.get("column")
            assert ours.get("threshold", 0) == approx(wekas.get("threshold", 0), abs=1e-6)
            if "children" not in wekas:
                assert ours["prediction"] == wekas["prediction"]
                assert ours["rows"] == approx(wekas["rows"], abs=0.0051)


@pytest.mark.parametrize("line", range(len(GENERATED)))
def test_generated_tables(line):
    case = json.loads(GENERATED[line])
    assert_wekas(table_of(case["csv"]), case)


@pytest.mark.parametrize("name", REAL.split())
def test_real_tables(shared, name):
    case = json.loads((shared / f"j48/{name}.json").read_text())
    assert_wekas(dtviz.read_table(shared / f"j48/{name}.csv"), case)


@pytest.mark.parametrize(("rows", "least"), [(20, 2), (200, 10), (1000, 25)])
def test_each_side_of_a_cut_needs_more_rows_in_a_larger_node(rows, least):
    frame = pd.DataFrame({"x": range(rows), "y": ["a"] * (least - 1) + ["b"] * (rows - least + 1)})
    candidate = model_of(frame, preset="c45").candidates(0).by_column[0]
    assert candidate.split.threshold == least - 1  # one row more than the clean cut
    assert candidate.tried == rows - 2 * least + 1


def test_no_cut_falls_between_nearly_equal_values():
    text = "x,y / 1,a / 1,a / 1,a / {0},b / {0},b / {0},b"
    assert "children" not in root_of(text.format(1.000009), preset="c45")
    assert "children" in root_of(text.format(1.00002), preset="c45")


def test_a_column_of_many_values_stays_out_of_the_average_but_can_win():
    frame = pd.DataFrame(
        {"many": list("ppqqrrsstt"), "few": list("uuuvuvvvvv"), "y": list("aaaabbbbbb")}
    )
    found = model_of(frame, preset="c45", prune="none").candidates(0)
    assert found.average == approx(found.by_column[1].gain)
    assert found.best[0].column == 0
    assert root_of(frame[["many", "y"]], preset="c45", prune="none")["column"] == "many"

    nothing_to_average = model_of(frame.assign(few="u"), preset="c45", prune="none")
    assert nothing_to_average.candidates(0).by_column[0].ruled_out == RuledOut.NO_AVERAGE
    assert nothing_to_average.tree.stop[0] == Stop.RULED_OUT


def test_a_split_that_mends_no_error_collapses_even_without_pruning():
    frame = pd.DataFrame({"x": list("pppppqqqqq"), "y": list("aaaaaaaabb")})
    model = model_of(frame, preset="c45", prune="none")
    assert [(c.method, c.as_leaf, c.as_subtree) for c in model.cuts] == [("collapse", 2, 2)]
    assert model.tree.is_leaf(0) and not model.grown.is_leaf(0)
    assert "children" in root_of(frame, preset="c45", prune="none", collapse=False)


def test_estimated_errors():
    # Quinlan, C4.5, 1993, chapter 4: U(0, 6) = 0.206, U(0, 9) = 0.143 and U(0, 1) = 0.750.
    assert [estimated_errors(n, 0, 0.25) / n for n in (6, 9, 1)] == approx(
        [0.206, 0.143, 0.75], abs=5e-4
    )
    none, half, one = (estimated_errors(10, errors, 0.25) for errors in (0, 0.5, 1))
    assert half == approx((none + one) / 2)
    assert estimated_errors(2, 1.6, 0.25) == 2
    assert estimated_errors(0, 0, 0.25) == 0


def test_a_raised_branch_gets_all_its_parents_rows():
    raised = 0
    for line in GENERATED:
        text = json.loads(line)["csv"]
        model = model_of(text, preset="c45")
        for i, cut in enumerate(model.cuts):
            if cut.action != "raise":
                continue
            raised += 1
            old, new = after(model.grown, model.cuts[:i]), after(model.grown, model.cuts[: i + 1])
            assert new.splits.at(cut.node) == old.splits.at(cut.heaviest)
            leaves = new.summary[new.leaves(cut.node)]
            assert leaves.value.sum(axis=0) == approx(old.summary.value[cut.node])
            errors = map(estimated_errors, leaves.weight, leaves.errors(), [0.25] * len(new))
            assert cut.as_branch == approx(sum(errors))
            assert cut.as_branch <= cut.as_subtree + 0.1
            without = model_of(text, preset="c45", subtree_raising=False)
            assert all(cut.action != "raise" for cut in without.cuts)
    assert raised >= 3


def test_a_blank_blends_the_branches_and_an_empty_branch_answers_as_its_parent():
    rows = ["p,u,a"] * 4 + ["p,v,b"] * 2 + ["q,u,b", "q,v,b", "q,w,b"] * 4
    choices = [{"column": "s"}]
    tree = dtviz.grow(table_of("s,t,y / " + " / ".join(rows)), "y", preset="c45", choices=choices)
    new = pd.DataFrame({"s": [None, "p", "p"], "t": ["u", "w", None]})
    assert tree.predict_proba(new)["a"].tolist() == approx([6 / 18, 4 / 6, 4 / 6])
