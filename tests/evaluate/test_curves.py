import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score
from sklearn.tree import DecisionTreeRegressor

from dtviz.charts.evaluation import error_curve
from dtviz.errors import InputError
from dtviz.evaluate import cross_validation as validation
from dtviz.evaluate import curves, subtrees
from dtviz.evaluate.cross_validation import alpha_curve
from dtviz.evaluate.curves import Point, best, curve_error, full_model, unrestrained, with_settings
from dtviz.evaluate.overfitting import size_curve
from dtviz.evaluate.scores import scores
from dtviz.learn import frontier
from dtviz.lesson import Lesson, Screen, fit, holdout
from dtviz.tables import EXAMPLES
from dtviz.ui.sidebar.settings_panel import override
from dtviz.ui.workspace import Origin, Workspace
from tests.evaluate.tables import grown, noisy

MANUAL = [{"column": "c"}, {"at": [{"column": "c", "branch": ">"}], "column": "k"}]
DEEP_MANUAL = [{"at": [{"column": "a", "branch": ">"}], "column": "k"}]
MIXES = {
    "id3 with shared blanks": ({"blanks": 0.1}, {}),
    "c45": ({"blanks": 0.1}, {"preset": "c45"}),
    "cart with a leaf limit": ({"blanks": 0.1}, {"preset": "cart", "max_leaves": 4}),
    "binary with its depth limit": ({}, {"preset": "binary"}),
    "reduced error": ({}, {"prune": "reduced_error"}),
    "manual splits": ({}, {"preset": "c45", "choices": MANUAL}),
    "a manual split below the limit": ({}, {"preset": "c45", "choices": DEEP_MANUAL}),
    "regression": ({"regression": True, "blanks": 0.1}, {"min_rows_leaf": 3}),
}


@pytest.fixture(params=MIXES)
def model(request, monkeypatch):
    monkeypatch.setattr(subtrees, "ROWS_AT_ONCE", 64)
    monkeypatch.setattr(curves, "MOST_POINTS", 8)
    table, settings = MIXES[request.param]
    model = grown(noisy(160, **table), test_share=0.3, **settings)
    assert not model.dropped
    return model


def picked(model, point):
    work = Workspace(model.lesson, Screen(), Origin())
    override(work, **point.settings)
    assert point.is_set(work.lesson.settings)
    assert unrestrained(work.lesson) == unrestrained(model.lesson)
    return fit(work.lesson)


def test_a_picked_size_has_the_errors_that_its_point_showed(model):
    points = size_curve(full_model(model))
    assert len(points) > 2
    for point in points:
        chosen = picked(model, point)
        got = scores(chosen)
        assert (point.leaves, point.training, point.held_out) == pytest.approx(
            (len(chosen.tree.leaves()), got["training"].error, got["test"].error), rel=1e-12
        )


@pytest.mark.parametrize("remedy", [{"cutoff": 0.2}, {"class_weights": "balanced"}])
def test_a_tree_for_a_rare_class_is_judged_by_its_balanced_error(remedy):
    full = fit(Lesson.of(EXAMPLES["fraud"].table, preset="cart", test_share=0.3, **remedy))
    for point in size_curve(full)[:4]:
        chosen = picked(full, point)
        test = scores(chosen)["test"]
        expected = 1 - balanced_accuracy_score(test.actual, test.predicted)
        assert (point.held_out, curve_error(chosen, test)) == pytest.approx((expected, expected))

    point = alpha_curve(full, 3)[2]
    lesson = with_settings(picked(full, point).lesson, test_share=0.0)
    actual, predicted = [], []
    for rest, fold in holdout.folds(full.rows.train, full.encoded.y, 3, full.settings.seed):
        tree = fit(lesson, only=rest).tree
        actual += list(full.encoded.y[fold.numbers])
        predicted += list(tree.decide(tree.predict(full.encoded.x(fold.numbers))))
    assert point.held_out == pytest.approx(1 - balanced_accuracy_score(actual, predicted))


def test_given_validation_rows_make_the_second_curve_as_in_zhous_book():
    cells = EXAMPLES["watermelon"].table.cells()
    cells.insert(0, "脐部", cells.pop("脐部"))  # which breaks the root's tie as the book does
    given = {"validation_rows": [4, 5, 8, 9, 11, 12, 13], "prune": "reduced_error"}
    model = grown(cells.to_csv(index=False), target="好瓜", **given)
    points = size_curve(full_model(model))
    assert [points[1].held_out, points[-1].held_out] == pytest.approx([2 / 7, 4 / 7])
    assert scores(model)["validation"].right == 5


def folds_of(full, count):
    parts = holdout.folds(full.rows.train, full.encoded.y, count, full.settings.seed)
    return [fold.numbers for _, fold in parts]


def test_a_picked_alpha_has_its_points_size_and_errors(model):
    full = full_model(model)
    points, folds = alpha_curve(full, 3), folds_of(full, 3)
    assert len({point.leaves for point in points}) == len(points) > 2
    for point in points:
        chosen = picked(model, point)
        assert (point.leaves, point.training) == pytest.approx(
            (len(chosen.tree.leaves()), scores(chosen)["training"].error), rel=1e-12
        )
        lesson, misses = with_settings(chosen.lesson, test_share=0.0), []
        for fold in folds:
            tree = fit(
                lesson, only=chosen.rows.train[~np.isin(chosen.rows.train.numbers, fold)]
            ).tree
            misses += list(
                tree.decide(tree.predict(chosen.encoded.x(fold))) - chosen.encoded.y[fold]
            )
        error = (
            np.mean(np.array(misses) != 0)
            if model.encoded.classes
            else np.mean(np.square(misses)) ** 0.5
        )
        assert point.held_out == pytest.approx(error, rel=1e-12)


def test_both_curves_are_scikit_learns():
    frame = noisy(regression=True, categories=False)
    full = full_model(grown(frame, preset="cart", min_rows_leaf=8, max_depth=1, test_share=0.25))
    x, y, rows = frame[list("abc")].to_numpy(), frame.y.to_numpy(), full.rows

    def misses(train, test, **settings):
        tree = DecisionTreeRegressor(min_samples_leaf=8, random_state=0, **settings)
        return tree.fit(x[train], y[train]).predict(x[test]) - y[test]

    sizes, alphas = size_curve(full)[1:], alpha_curve(full)
    assert len(sizes) > 4 and len(alphas) > 8
    for point in sizes:
        theirs = misses(
            rows.train.numbers, rows.test.numbers, max_depth=point.settings["max_depth"]
        )
        assert point.held_out == pytest.approx(np.mean(theirs**2) ** 0.5)
    for point in alphas:
        theirs = [
            misses(np.setdiff1d(rows.train.numbers, fold), fold, ccp_alpha=point.settings["alpha"])
            for fold in folds_of(full, 5)
        ]
        assert point.held_out == pytest.approx(np.mean(np.concatenate(theirs) ** 2) ** 0.5)


def test_cross_validation_never_sees_the_test_rows():
    frame = noisy(categories=False)
    model = grown(frame, test_share=0.3, prune="reduced_error")
    folds = folds_of(full_model(model), 5)
    assert sorted(np.concatenate(folds)) == sorted(
        [*model.rows.train.numbers, *model.rows.validation.numbers]
    )
    assert np.ptp([np.bincount(model.encoded.y[fold]) for fold in folds], axis=0).max() <= 1
    frame.loc[model.rows.test.numbers, list("abc")] *= -1
    assert alpha_curve(full_model(grown(frame, test_share=0.3))) == alpha_curve(full_model(model))


def test_one_growth_for_the_sizes_and_one_for_each_fold(monkeypatch):
    model, growths, shares = grown(noisy(), max_depth=1), [], []

    def counted(*args, **more):
        growths.append(args)
        return fit(*args, **more)

    monkeypatch.setattr(curves, "fit", counted)
    monkeypatch.setattr(validation, "fit", counted)
    full = full_model(model)
    assert size_curve(full)[-1].training == 0 and len(growths) == 1
    alpha_curve(full, 4, lambda share, _: shares.append(share))
    assert len(growths) == 5 and shares[0] == 0 and 0.8 < max(shares) <= 1


def test_a_tree_too_large_to_grow_is_followed_to_its_present_depth(monkeypatch):
    model = grown(noisy(), max_depth=2)
    monkeypatch.setattr(frontier, "MAX_NODES", 30)
    assert [point.settings["max_depth"] for point in size_curve(full_model(model))] == [0, 1, 2]


@pytest.mark.parametrize("text", ["x,y\n1,a\n1,b\n", "x,y\n1,a\n2,a\n", "y\na\nb\n"])
def test_a_lone_leaf_is_one_point(text):
    full = full_model(grown(text))
    for points in (size_curve(full), alpha_curve(full)):
        assert [point.leaves for point in points] == [1]
    assert np.isfinite(error_curve(full, points, None)["layout"]["xaxis"]["range"]).all()


def test_one_row_cannot_be_cross_validated():
    with pytest.raises(InputError, match="at least 2 rows"):
        alpha_curve(full_model(grown("x,y\n1,a\n")))


def test_the_best_is_the_smallest_among_equals_or_within_a_standard_error():
    points = [Point({}, n, 0, error, 0.02) for n, error in enumerate([0.4, 0.21, 0.2, 0.2, 0.3])]
    assert (best(points).leaves, best(points, margins=1).leaves) == (2, 1)
