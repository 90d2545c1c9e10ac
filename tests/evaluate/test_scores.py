import numpy as np
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeRegressor

from dtviz.charts.evaluation import MOST_DOTS, predicted_against_actual
from dtviz.evaluate.confusion import confusion, mistakes
from dtviz.evaluate.importance import importance
from dtviz.evaluate.scores import Score, scores
from dtviz.lesson import Lesson, fit
from dtviz.lesson.holdout import RowSet
from tests.evaluate.tables import grown, noisy


def score_of(actual, predicted, classes):
    rows = RowSet(np.arange(len(actual)), np.ones(len(actual)), True)
    answers = np.eye(len(classes))[predicted]
    return Score(rows, np.array(actual), answers, np.array(predicted), 0, tuple(classes))


def test_by_default_there_are_only_training_figures():
    (part, score), *others = scores(fit(Lesson.example("playtennis"))).items()
    assert (part, others, score.right) == ("training", [], 14)
    assert score.baseline_error == pytest.approx(5 / 14)


def test_pruning_rows_are_not_test_rows():
    parts = scores(grown(noisy(), test_share=0.25, prune="reduced_error"))
    assert {part: s.count for part, s in parts.items()} == {
        "test": 60,
        "validation": 45,
        "training": 135,
    }
    assert sorted(np.concatenate([s.rows for s in parts.values()])) == list(range(240))


def test_the_baseline_is_the_training_majority_even_where_the_test_rows_disagree():
    text = "x,y\n1,a\n2,b\n3,b\n4,a\n5,a\n6,b\n"
    parts = scores(grown(text, test_share=0.5))
    assert parts["training"].baseline_error == pytest.approx(1 / 3)
    assert parts["test"].baseline_error == pytest.approx(2 / 3)


def test_regression_figures_and_importance_are_scikit_learns():
    frame = noisy(regression=True, categories=False)
    model = grown(frame, preset="cart", max_depth=3, min_rows_leaf=10, test_share=0.3)
    x, y, rows = frame[list("abc")].to_numpy(), frame.y.to_numpy(), model.rows
    theirs = DecisionTreeRegressor(max_depth=3, min_samples_leaf=10, random_state=0)
    theirs.fit(x[rows.train.numbers], y[rows.train.numbers])
    score, pair = (
        scores(model)["test"],
        (y[rows.test.numbers], theirs.predict(x[rows.test.numbers])),
    )
    assert score.error == pytest.approx(metrics.root_mean_squared_error(*pair))
    assert score.absolute_error == pytest.approx(metrics.mean_absolute_error(*pair))
    assert score.r_squared == pytest.approx(metrics.r2_score(*pair))
    mean = np.full(len(rows.test.numbers), y[rows.train.numbers].mean())
    assert score.baseline_error == pytest.approx(metrics.root_mean_squared_error(pair[0], mean))
    shares = [importance(model).get(column, 0) for column in range(3)]
    assert shares == pytest.approx(theirs.feature_importances_)


def test_a_constant_target_has_no_r_squared():
    assert scores(grown("x,y\n1,0.1\n2,0.1\n3,0.1\n"))["training"].r_squared is None


def test_confusion_is_scikit_learns():
    score = scores(grown(noisy(), test_share=0.3))["test"]
    theirs = metrics.confusion_matrix(score.actual, score.predicted)
    assert confusion(score).counts.tolist() == theirs.tolist()
    worst = mistakes(score, 10)
    assert [count for *_, count in worst] == sorted(theirs[~np.eye(3, dtype=bool)], reverse=True)
    assert worst and all(theirs[actual, predicted] == count for actual, predicted, count in worst)
    recalls = metrics.recall_score(score.actual, score.predicted, average=None)
    assert confusion(score).recalls == pytest.approx(recalls)


def test_pooled_classes_taken_for_each_other_are_still_wrong():
    score = score_of([5, 5, 5, 1, 2, 3], [5, 5, 1, 2, 2, 5], "abcdef")
    matrix = confusion(score, most=2)
    assert (matrix.classes, matrix.others) == ([5], 3)
    assert (matrix.counts.tolist(), matrix.right.tolist()) == ([[2, 1], [1, 2]], [2, 1])


def test_many_classes_are_sorted_by_name():
    labels, codes = [f"Type {n}" for n in range(12, 0, -1)], np.arange(12)
    matrix = confusion(score_of(codes, [0] * 12, labels))
    assert [labels[code] for code in matrix.classes] == labels[::-1]
    assert matrix.counts[:, -1].tolist() == [1] * 12


def test_a_large_scatter_is_sampled():
    model = grown(noisy(3000, regression=True), max_depth=2)
    dots = predicted_against_actual(model, scores(model)["training"])["data"][-1]
    assert len(set(dots["x"])) == MOST_DOTS
