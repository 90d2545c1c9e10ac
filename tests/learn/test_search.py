"""The search against brute force, and everything else that scores a split against the search."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from dtviz.learn.candidates import ColumnSplits, all_candidates, candidates_at
from dtviz.learn.data import Samples
from dtviz.learn.partition import partition_by
from dtviz.learn.search import best
from dtviz.learn.settings import OPTIONS, REGRESSION_CRITERIA
from dtviz.learn.split import SplitKind
from tests.learn import brute
from tests.learn.support import model_of, random_frame, root_of

every = pytest.mark.parametrize


def check_column(model, samples, candidate):
    data, rules, column = model.data, model.settings, candidate.column
    values = data.x[column, samples.rows].tolist(), data.y[samples.rows].tolist()
    rows = list(zip(*values, samples.weights.tolist(), strict=True))
    mode = rules.categories if data.categories[column] else "number"
    pairs = brute.splits(rows, mode, rules, data.classes)
    gains = [gain for gain, _ in pairs]
    curve = ColumnSplits(data, rules, samples, column)
    assert bool(gains) == bool(candidate.split) == bool(len(curve))
    if not gains:
        return
    assert candidate.gain == approx(max(gains), abs=1e-7)
    if mode != "subset":  # where an ordering is known to hold the best subset, the rest are skipped
        assert curve.gains.tolist() == approx(gains, abs=1e-7)
    splits = curve.at(np.arange(len(curve)))
    assert splits[curve.best.argmax()] == candidate.split
    assert curve.kind == SplitKind.MULTIWAY or curve.best.sum() == candidate.tied
    worked = [partition_by(data, rules, samples, split).gain for split in splits]
    assert worked == approx(curve.gains.tolist(), abs=1e-7)
    partition = partition_by(data, rules, samples, candidate.split)
    assert partition.divides
    assert partition.split_info == approx(candidate.split_info, abs=1e-7)
    if mode != "subset" and rules.missing == "fractional":
        assert candidate.split_info == approx(pairs[curve.best.argmax()][1], abs=1e-7)


@every("missing", OPTIONS["missing"].choices)
@every("categories", OPTIONS["categories"].choices)
@every("criterion", OPTIONS["criterion"].choices)
@settings(max_examples=8)
@given(st.integers(0, 2**32))
def test_the_search_equals_brute_force(criterion, categories, missing, seed):
    rng = np.random.default_rng(seed)
    classes = 0 if criterion in REGRESSION_CRITERIA else rng.integers(2, 5)
    frame = random_frame(seed, rng.integers(2, 25), classes, blanks=rng.choice([0, 0.2, 0.7]))
    limits = [{}, {}, {"min_rows_leaf": 3}, {"min_rows_branch": 2}][rng.integers(4)]
    rules = {"criterion": criterion, "categories": categories, "missing": missing} | limits
    model = model_of(frame, max_depth=0, **rules)
    samples = Samples.at_root(np.arange(len(frame)))
    if rng.random() < 0.5:
        samples = Samples(samples.rows, samples.nodes, rng.choice([1, 1 / 3, 0.7], len(frame)))
    for candidate in candidates_at(model.data, model.settings, samples).by_column:
        check_column(model, samples, candidate)


@every("missing", OPTIONS["missing"].choices)
@every("categories", OPTIONS["categories"].choices)
@every(("classes", "choose"), [(0, "gain"), (2, "gain_ratio"), (3, "gain")])
def test_a_whole_frontier_gives_what_each_node_gives_alone(classes, choose, categories, missing):
    frame = random_frame(classes, 60, classes, blanks=0.15)
    model = model_of(frame, choose=choose, categories=categories, missing=missing, max_depth=4)
    tree, together = model.tree, dict(all_candidates(model.data, model.settings, model.tree))
    for node, _ in tree.walk():
        assert model.samples(node).weights.sum() == approx(tree.summary.weight[node])
        if not tree.is_leaf(node):
            alone, split = model.candidates(node).best[0], tree.splits.at(node)
            assert alone.split == together[node].best[0].split == split
            gains = [alone.gain, model.partition(node, split).gain]
            assert gains == approx([tree.gain[node]] * 2, abs=1e-7)


@every("preset", ["id3", "cart"])
def test_the_size_of_a_batch_changes_nothing(monkeypatch, preset):
    frame = random_frame(0, 200, 3, blanks=0.1)
    whole = model_of(frame, preset=preset, max_depth=5).tree
    monkeypatch.setattr(best, "BLOCK", 64)
    batched = model_of(frame, preset=preset, max_depth=5).tree
    assert [batched.path(n) for n in batched.leaves()] == [whole.path(n) for n in whole.leaves()]


def test_past_twelve_categories_and_two_classes_a_subset_is_called_approximate():
    def candidate(categories, classes):
        rows = (f"c{i % categories},k{i % categories % classes}" for i in range(60))
        return model_of("x,y / " + " / ".join(rows), preset="cart").candidates(0).by_column[0]

    assert (candidate(12, 3).tried, candidate(12, 3).approximate) == (2**11 - 1, False)
    assert (candidate(13, 3).tried, candidate(13, 3).approximate) == (12, True)
    assert not candidate(13, 2).approximate


def test_blanks_that_training_never_saw_follow_the_larger_child():
    root = root_of("x,y / 1,a / 2,a / 3,b", preset="cart")
    assert [child["blanks"] for child in root["children"]] == [True, False]
