import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from dtviz.errors import InputError
from dtviz.evaluate.confusion import confusion, mistakes
from dtviz.evaluate.cutoffs import (
    Sweep,
    even_cutoff,
    only_answer,
    parting_cutoff,
    ranked_leaves,
    worth_offering,
)
from dtviz.evaluate.new_rows import predict_rows, read_rows, score_rows
from dtviz.evaluate.rates import figures
from dtviz.evaluate.scores import scores
from tests.evaluate.tables import grown, noisy

pytestmark = pytest.mark.filterwarnings("ignore:y_pred contains classes")


def two_classes(**how):
    frame = noisy(**how)
    return frame.assign(y=np.where(frame.y == "hi", "yes", "no"))


@pytest.mark.parametrize("seed", range(12))
def test_counts_score_as_the_repeated_table(seed):
    rng = np.random.default_rng(seed)
    make = (noisy, two_classes, lambda **how: noisy(regression=True, **how))[seed % 3]
    frame = make(rows=60, blanks=0.1 * (seed % 2), seed=seed)
    counts = rng.integers(0, 5, len(frame))
    settings = {"max_depth": 2, "test_share": 0.3, "seed": seed, "keep": "all"}
    counted = grown(frame.assign(n=counts), weights="n", **settings)
    repeated = grown(frame.loc[frame.index.repeat(counts)], **settings)
    for part, ours in scores(counted).items():
        theirs = scores(repeated)[part]
        assert figures(ours, counted.positive) == pytest.approx(figures(theirs, repeated.positive))
        if ours.classes:
            assert confusion(ours).counts.tolist() == confusion(theirs).counts.tolist()
            assert (mistakes(ours, 9), ours.right) == (mistakes(theirs, 9), theirs.right)


@pytest.mark.parametrize("make", [noisy, two_classes])
@pytest.mark.parametrize("more", [{}, {"weights": "w"}, {"class_weights": "balanced"}])
@pytest.mark.parametrize("depth", [0, 3, None])
def test_the_figures_are_scikit_learns(make, more, depth):
    frame = make(blanks=0.1).assign(w=np.random.default_rng(1).random(240) / 100)
    model = grown(frame, max_depth=depth, test_share=0.4, **more)
    score, positive = scores(model)["test"], model.positive
    pair = score.actual, score.predicted
    weighed = {"sample_weight": frame.w[score.rows] if "weights" in more else None}
    how = {"average": "macro"} if positive is None else {"pos_label": positive}
    how |= weighed | {"zero_division": 0}
    theirs = {
        "accuracy": metrics.accuracy_score(*pair, **weighed),
        "balanced_accuracy": metrics.balanced_accuracy_score(*pair, **weighed),
        "precision": metrics.precision_score(*pair, **how),
        "recall": metrics.recall_score(*pair, **how),
        "f1": metrics.f1_score(*pair, **how),
    }
    if positive is not None:
        ranking = score.actual == positive, score.answers[:, positive].round(12)
        theirs["roc_auc"] = metrics.roc_auc_score(*ranking, **weighed)
        theirs["average_precision"] = metrics.average_precision_score(*ranking, **weighed)
        sweep = Sweep.of(score, positive)
        across, up, _ = metrics.roc_curve(*ranking, drop_intermediate=False, **weighed)
        assert sweep.false_positive_rates == pytest.approx(across)
        assert sweep.recalls == pytest.approx(up)
        precisions, _, _ = metrics.precision_recall_curve(*ranking, **weighed)
        assert sweep.precisions[1:] == pytest.approx(precisions[-2::-1])
    ours = figures(score, positive)
    assert {name: ours[name] for name in theirs} == pytest.approx(theirs)


def test_each_offered_cutoff_gives_the_matrix_that_setting_it_does():
    frame, settings = two_classes(blanks=0.1), {"max_depth": 4, "test_share": 0.3}
    model = grown(frame, **settings)
    sweep = Sweep.of(scores(model)["test"], model.positive)
    _, probabilities = ranked_leaves(model.tree, model.positive)
    cutoffs = worth_offering(probabilities)
    parted = {int((probabilities >= cutoff - 1e-9).sum()) for cutoff in cutoffs}
    assert len(parted) >= len(set(probabilities))
    for cutoff, point in list(zip(cutoffs, sweep.points(cutoffs), strict=True))[::9]:
        score = scores(grown(frame, cutoff=float(cutoff), **settings))["test"]
        labels = [model.positive, 1 - model.positive]
        theirs = metrics.confusion_matrix(score.actual, score.predicted, labels=labels)
        assert sweep.matrix(point).tolist() == theirs.tolist()


@pytest.mark.parametrize("positive", ["a", "b"])
def test_the_even_cutoff_breaks_a_tie_as_no_cutoff_does(positive):
    text = "x,y\np,a\np,b\nq,a\nr,b\n"
    model = grown(text, positive=positive)
    sweep = Sweep.of(scores(model)["training"], model.positive)
    cut = grown(text, positive=positive, cutoff=even_cutoff(model.tree, model.positive, sweep))
    assert cut.tree.predictions.tolist() == model.tree.predictions.tolist()


def test_a_tree_with_one_answer_gets_a_cutoff_that_parts_its_leaves():
    text = "x,y\n" + "p,No\n" * 20 + "q,No\n" * 7 + "q,Yes\n" * 3
    model = grown(text)
    assert model.encoded.classes[only_answer(model)] == "No"
    assert parting_cutoff(model, scores(model)["training"]) == 0.3
    cut = grown(text, cutoff=0.3)
    assert only_answer(cut) is None
    assert scores(cut)["training"].baseline == pytest.approx(0.9)
    assert predict_rows(cut, read_rows("n.csv", b"x\nq\n")).added.iloc[0].tolist() == ["Yes", 0.3]


@pytest.mark.parametrize("regression", [False, True])
def test_a_second_file_scores_as_the_same_rows_held_out(regression):
    frame = noisy(regression=True) if regression else two_classes(blanks=0.1)
    frame["n"] = np.arange(240) % 3
    model = grown(frame, weights="n", max_depth=3, test_rows=range(201, 241))
    held_out = figures(scores(model)["test"], model.positive)
    file = read_rows("new.csv", frame[200:].rename(columns=str.upper).to_csv(index=False).encode())
    for rows in (frame[200:], file):
        assert figures(score_rows(model, rows), model.positive) == pytest.approx(held_out)


def test_new_rows_without_a_target_are_left_out_and_a_new_class_is_wrong():
    model = grown("x,y\np,1\nq,0\n")
    score = score_rows(model, read_rows("new.csv", b"x,y\np,1.0\nq,0\nq,\nq,NA\np,2\n"))
    assert (score.right, score.count, score.classes[2:]) == (2, 3, ("2",))
    assert np.isnan(figures(score_rows(model, pd.DataFrame({"x": ["p"], "y": [1]})), 1)["roc_auc"])
    with pytest.raises(InputError, match="no column “y”"):
        score_rows(model, pd.DataFrame({"x": ["p"]}))
    with pytest.raises(InputError, match="No row has a value"):
        score_rows(model, pd.DataFrame({"x": ["p"], "y": [None]}))
