"""The `cart` preset against scikit-learn, run live.

scikit-learn breaks ties at random. So our split must be as good as its split at every node, and
the trees must be equal where nothing ties.
"""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from dtviz.learn.candidates import candidates_at
from dtviz.learn.data import Samples
from tests.learn.support import model_of

every = pytest.mark.parametrize
CRITERIA = ["gini", "entropy", "variance"]
THEIR_NAMES = {
    "max_depth": "max_depth",
    "max_leaves": "max_leaf_nodes",
    "min_rows_split": "min_samples_split",
    "min_rows_leaf": "min_samples_leaf",
    "min_gain": "min_impurity_decrease",
    "alpha": "ccp_alpha",
}


def seeded(seed, criterion, blanks=0.0, rows=300):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 4))
    y = x[:, 0] + x[:, 1] * x[:, 2] + rng.normal(size=rows) / 2
    x[rng.random(x.shape) < blanks] = np.nan
    return x, y if criterion == "variance" else np.digitize(y, [-0.5, 0.5])


def both(x, y, criterion, **limits):
    x = x.astype(np.float32).astype(float)  # as scikit-learn will
    theirs = DecisionTreeRegressor() if criterion == "variance" else DecisionTreeClassifier()
    named = {THEIR_NAMES[name]: value for name, value in limits.items() if name != "prune"}
    named["criterion"] = criterion.replace("variance", "squared_error")
    frame = pd.DataFrame(x).add_prefix("x").assign(y=y)
    ours = model_of(frame, preset="cart", criterion=criterion, **limits)
    return x, ours, theirs.set_params(random_state=0, **named).fit(x, y)


def assert_parity(x, ours, fitted):
    """Returns how many nodes the two trees share."""
    theirs, reaches = fitted.tree_, fitted.decision_path(x).toarray().T.astype(bool)
    mass, tree = theirs.impurity * theirs.n_node_samples, ours.tree
    for node in np.flatnonzero(theirs.children_left >= 0):
        gained = mass[node] - mass[theirs.children_left[node]] - mass[theirs.children_right[node]]
        samples = Samples.at_root(np.flatnonzero(reaches[node]))
        best = candidates_at(ours.data, ours.settings, samples).best[0]
        assert best.gain == approx(gained / len(samples), rel=1e-6, abs=1e-9)

    pairs = [(0, 0)]
    for mine, node in pairs:
        assert tree.is_leaf(mine) == (theirs.children_left[node] < 0)
        assert tree.summary.impurity[mine] == approx(theirs.impurity[node], abs=1e-7)
        sides = theirs.children_left[node], theirs.children_right[node]
        their_rows = {tuple(np.flatnonzero(reaches[side])): side for side in sides}
        for child in tree.children(mine):
            if (rows := tuple(ours.samples(child).rows)) in their_rows:
                pairs.append((child, their_rows[rows]))
            else:
                best = ours.candidates(mine).best
                assert len(best) > 1 or best[0].tied > 1 or np.isnan(x).any()
    return len(pairs)


@every(
    ("name", "criterion"),
    [(name, c) for name in ("iris", "wine", "breast_cancer") for c in CRITERIA[:2]]
    + [("digits", "gini"), ("diabetes", "variance")],
)
def test_bundled_data_sets(name, criterion):
    assert_parity(*both(*getattr(datasets, f"load_{name}")(return_X_y=True), criterion))


@every("blanks", [0, 0.2])
@every("criterion", CRITERIA)
@every(
    "limits",
    [{}, {"max_depth": 3}, {"min_rows_split": 25}, {"min_rows_leaf": 7}, {"min_gain": 0.008}],
    ids=str,
)
def test_seeded_tables(limits, criterion, blanks):
    assert assert_parity(*both(*seeded(1, criterion, blanks, 200), criterion, **limits)) >= 7


@every("leaves", [2, 5, 12])
@every("criterion", CRITERIA)
def test_a_leaf_limit_is_spent_on_the_same_splits(criterion, leaves):
    assert (
        assert_parity(*both(*seeded(2, criterion), criterion, max_leaves=leaves)) == 2 * leaves - 1
    )


@every("criterion", CRITERIA)
def test_along_the_cost_complexity_path(criterion):
    x, y = seeded(3, criterion, rows=600)
    x, grown, theirs = both(x, y, criterion, max_depth=4, min_rows_leaf=12)
    assert assert_parity(x, grown, theirs) == theirs.tree_.node_count
    path = theirs.cost_complexity_pruning_path(x, y).ccp_alphas
    limits = {"max_depth": 4, "min_rows_leaf": 12, "prune": "cost_complexity"}
    assert [cut.alpha for cut in both(x, y, criterion, alpha=99, **limits)[1].cuts] == approx(
        path[1:]
    )
    for alpha in (path[:-1] + path[1:]) / 2:
        _, ours, pruned = both(x, y, criterion, alpha=alpha, **limits)
        assert len(ours.tree.leaves()) == pruned.get_n_leaves()
        assert ours.tree.decide(ours.tree.predict(x.T.copy())) == approx(
            pruned.predict(x) if criterion == "variance" else codes(ours, pruned.predict(x))
        )


def codes(model, classes):
    return [model.encoded.classes.index(str(label)) for label in classes]


def test_new_rows_with_blanks_are_predicted_alike():
    x, y = seeded(4, "variance", rows=500)
    x[::5, 0] = np.nan
    x, _, theirs = both(x, y, "variance", max_depth=3, min_rows_leaf=20)
    frame = pd.DataFrame(x).assign(y=y)
    ours = dtviz.grow(frame, "y", preset="cart", max_depth=3, min_rows_leaf=20)
    new, _ = seeded(5, "variance", blanks=0.3)
    assert ours.predict(new) == approx(theirs.predict(new))
