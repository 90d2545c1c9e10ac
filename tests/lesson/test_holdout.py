import numpy as np
import pandas as pd
import pytest

from dtviz import InputError
from dtviz.lesson import fit
from tests.learn.support import model_of, random_frame

FRAME = random_frame(0, 200, 3)


def test_nothing_is_held_out_by_default():
    rows = model_of(FRAME).rows
    assert (rows.train.count, rows.validation.count, rows.test.count) == (200, 0, 0)


def test_the_parts_are_disjoint_and_leave_out_only_rows_without_a_target():
    frame = FRAME.assign(y=FRAME["y"].mask(FRAME.index < 40))
    model = model_of(frame, test_share=0.25, prune="reduced_error")
    parts = model.rows.train.numbers, model.rows.validation.numbers, model.rows.test.numbers
    assert list(map(len, parts)) == [90, 30, 40]
    assert sorted(np.concatenate(parts)) == list(range(40, 200))
    assert model.grown.summary.weight[0] == 90
    assert model.notes == ["40 rows have no “y” and are left out."]


@pytest.mark.parametrize("seed", range(5))
def test_each_class_gives_its_share(seed):
    frame = pd.DataFrame({"x": 1.0, "y": ["a"] * 170 + ["b"] * 23 + ["c"] * 7})
    model = model_of(frame, test_share=0.3, seed=seed)
    assert np.abs(np.bincount(model.encoded.y[model.rows.test.numbers]) - [51, 6.9, 2.1]).max() < 1


def test_a_numeric_target_is_sampled_over_its_range():
    model = model_of(pd.DataFrame({"x": 1.0, "y": np.arange(100.0)}), test_share=0.1)
    assert (model.encoded.y[model.rows.test.numbers] // 10).tolist() == list(range(10))


def test_the_seed_alone_decides_the_test_rows():
    def test_rows(**settings):
        return model_of(FRAME, test_share=0.3, **settings).rows.test.numbers.tolist()

    assert test_rows(seed=1) == test_rows(seed=1, prune="reduced_error") != test_rows(seed=2)


def test_some_rows_in_any_order_grow_the_same_tree():
    whole = model_of(FRAME)
    backwards = fit(whole.lesson, only=whole.rows.train[::-1])
    assert np.array_equal(backwards.tree.summary.value, whole.tree.summary.value)


def test_too_few_rows_to_hold_out():
    with pytest.raises(InputError, match="too few rows"):
        model_of(FRAME[:1], test_share=0.2)
