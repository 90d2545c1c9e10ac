import numpy as np
import pytest

from dtviz.lesson import fit
from tests.learn.support import model_of, random_frame


def test_a_nodes_rows_do_not_depend_on_what_was_asked_before():
    model = model_of(random_frame(0, 120, 3), ignore=["b"], categorical=["a"])
    weights = model.grown.summary.weight
    assert (weights == 0).any() and len(weights) > 60  # empty branches, and more than is cached
    for node in np.random.default_rng(0).permutation(len(weights)).repeat(2):
        assert len(model.samples(node)) == weights[node]


def test_progress_is_reported_and_can_abandon_the_work():
    lesson, told = model_of(random_frame(0, 100), preset="c45").lesson, []
    fit(lesson, lambda share, doing: told.append((share, doing)))
    assert {"Growing depth 1", "Pruning"} <= {doing for _, doing in told}
    assert all(0 <= share <= 1 for share, _ in told)

    def stop(share, doing):
        if doing == "Growing depth 2":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        fit(lesson, stop)
