import numpy as np
import pandas as pd
import pytest

from dtviz.evaluate.curves import best, full_model
from dtviz.evaluate.overfitting import curve_like, disagreements, resampled, size_curve
from dtviz.lesson import Lesson, fit
from tests.evaluate.made_examples import FOLDER, MADE


@pytest.mark.parametrize("key", MADE)
def test_an_example_is_what_its_seed_makes_and_it_overfits(key):
    pd.testing.assert_frame_equal(pd.read_csv(FOLDER / f"{key}.csv"), MADE[key]())
    points = size_curve(full_model(fit(Lesson.example(key))))
    assert points[-1].training < points[0].training / 5
    assert points[-1].held_out > 1.2 * best(points).held_out


@pytest.mark.parametrize("key", [*MADE, "xyz_counts"])
def test_a_resample_draws_as_many_training_rows_and_keeps_the_test_rows(key):
    full = full_model(fit(Lesson.example(key)))
    points, other = size_curve(full), resampled(full, 1)
    rows, drawn = full.rows, other.rows.train
    assert drawn.count == rows.train.count == other.grown.summary.weight[0]
    assert set(drawn.numbers) <= set(rows.train.numbers) and other.rows.test is rows.test
    assert np.array_equal(drawn.weights, resampled(full, 1).rows.train.weights)
    assert not np.array_equal(drawn.weights, resampled(full, 2).rows.train.weights)

    others = curve_like(points, other)
    assert (len(others), others[-1].leaves) == (len(points), len(other.tree.leaves()))
    x = full.encoded.x(rows.train.numbers)
    one, two = (tree.decide(tree.predict(x)) for tree in (full.tree, other.tree))
    apart = np.average((one - two) ** 2, weights=rows.train.weights) ** (
        0.5 if key == "sine" else 1
    )
    assert disagreements(full, points, others, rows.train)[-1] == pytest.approx(apart)
