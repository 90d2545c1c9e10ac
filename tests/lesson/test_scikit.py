import re

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.lesson.scikit.node_splits import short
from tests.export.test_programs import assert_agree
from tests.learn.support import random_frame

pytest.importorskip("sklearn")
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    OrdinalEncoder,
    StandardScaler,
    TargetEncoder,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeClassifier

X, Y = load_iris(return_X_y=True, as_frame=True)


def near_thresholds(model, x, rng):
    """Rows moved onto a threshold or a rounding error from it, and some with blanks."""
    rows = x[rng.integers(len(x), size=600)]
    splits = np.flatnonzero((model.tree_.feature >= 0) & np.isfinite(model.tree_.threshold))
    at = rng.choice(splits, len(rows))
    nudge = 1 + rng.choice([0, 1e-16, 3e-8, -3e-8, 6e-8, -6e-8, 1e-7], len(rows))
    rows[np.arange(len(rows)), model.tree_.feature[at]] = model.tree_.threshold[at] * nudge
    return np.where(rng.random(rows.shape) < 0.1, np.nan, rows)


@pytest.mark.parametrize("seed", range(12))
def test_predictions_agree(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(120, 3)) * [1, 1e-3, 50] + [0, 0, 1.7e9]
    x[rng.random(x.shape) < 0.2 * (seed % 2)] = np.nan
    model, y = [
        (DecisionTreeClassifier(criterion="entropy", max_depth=4), rng.choice([*"cab"], 120)),
        (DecisionTreeRegressor(min_samples_leaf=0.03), rng.normal(size=120)),
        (ExtraTreeClassifier(max_leaf_nodes=12), rng.random(120) < 0.5),
    ][seed % 3]
    tree = dtviz.from_sklearn(model.set_params(random_state=seed).fit(x, y), x, y)
    rows = np.vstack([x, near_thresholds(model, x, rng)])
    assert tree.predict(rows).tolist() == pytest.approx(model.predict(rows).tolist())
    assert f" {model.get_n_leaves()} leaves" in repr(tree)


def test_ids_truths_and_a_split_on_blanks_alone():
    x = pd.DataFrame({"id": range(40), "gap": [np.nan, 1, 2, 3] * 10}, index=range(40, 0, -1))
    x["target"] = x["id"] % 8 < 4
    y = np.where(x["gap"].isna(), 0, np.where(x["target"], 1, 2 + (x["id"] > 20)))
    model = DecisionTreeClassifier(random_state=0).fit(x, y)
    assert np.isinf(model.tree_.threshold).any()
    tree = dtviz.from_sklearn(model, x[x.columns[::-1]], y)
    assert tree.predict(x).tolist() == y.tolist()
    assert all(part in str(tree) for part in ("gap is blank", "target = True", "id <= 18 "))


def test_notes_name_ties_and_better_rivals():
    tied = dtviz.from_sklearn(DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, Y), X, Y)
    (note,) = tied.notes
    assert note.startswith("At the root") and "only broke a tie with petal" in note
    model = DecisionTreeClassifier(max_depth=1, splitter="random", random_state=2).fit(X, Y)
    assert "gains 0.333" in dtviz.from_sklearn(model, X, Y).notes[0]


def test_it_is_saved_and_loaded(tmp_path):
    model = DecisionTreeClassifier(max_depth=3, random_state=1).fit(X, Y)
    tree = dtviz.from_sklearn(model, X, Y)
    tree.save(tmp_path / "iris.dtviz.json")
    loaded = dtviz.load(tmp_path / "iris.dtviz.json")
    assert loaded.to_dict() == tree.to_dict()
    assert loaded.predict(X).tolist() == model.predict(X).tolist()


@pytest.mark.parametrize(
    ("model", "x", "y", "message"),
    [
        (DecisionTreeClassifier(), X, Y, "not fitted"),
        (RandomForestClassifier(2).fit(X, Y), X, Y, "not RandomForestClassifier"),
        (DecisionTreeClassifier().fit(X, Y, Y + 1), X, Y, "weighs its rows"),
        (DecisionTreeRegressor().fit(X, np.c_[Y, Y]), X, Y, "several targets"),
        (DecisionTreeRegressor(criterion="absolute_error").fit(X, Y), X, Y, "not the means"),
        (DecisionTreeClassifier().fit(X, Y), X[:100], Y[:100], "150 rows of 4 values"),
        (DecisionTreeClassifier().fit(X, Y), None, None, "150 rows of 4 values"),
        (DecisionTreeClassifier().fit(X, Y), X, Y[::-1], "own counts"),
    ],
)
def test_what_cannot_be_shown_is_refused(model, x, y, message):
    with pytest.raises(dtviz.InputError, match=message):
        dtviz.from_sklearn(model, x, y)


@pytest.mark.parametrize("dtype", ["boolean", "bool[pyarrow]", object])
def test_truths_with_blanks(dtype):
    x = pd.DataFrame({"member": pd.array([True, False, None] * 6, dtype), "age": range(18)})
    for y in ([0, 1, 0], [0, 1, 1], [0, 0, 1], [0, 1, 2]):
        model = DecisionTreeClassifier(random_state=0).fit(x, y * 6)
        tree = dtviz.from_sklearn(model, x, y * 6)
        assert tree.predict(x).tolist() == y * 6
        assert tree.to_dict()["root"]["column"] == "member" and "0.5 " not in tree.export("rules")


def test_a_target_of_nullable_truths():
    y = (Y > 0).astype("boolean")
    model = DecisionTreeClassifier().fit(X, y)
    assert dtviz.from_sklearn(model, X, y).predict(X).tolist() == y.tolist()


def test_probabilities_have_the_models_columns():
    y = Y.map({0: 10, 1: 9, 2: -1})
    model = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    for tree in (
        dtviz.from_sklearn(model, X, y),
        dtviz.grow(X.assign(y=y), "y", preset="cart", max_depth=2),
    ):
        assert tree.predict_proba(X).columns.tolist() == model.classes_.tolist()
        assert tree.predict_proba(X).to_numpy() == pytest.approx(model.predict_proba(X))


@pytest.mark.skipif(
    "categorical_features" not in DecisionTreeClassifier().get_params(),
    reason="categorical splits came in scikit-learn 1.10",
)
@pytest.mark.parametrize("seed", range(12))
def test_categorical_splits_agree_on_every_combination(seed, tmp_path):
    rng = np.random.default_rng(seed)

    def rows(count, blanks):
        x = pd.DataFrame(
            {
                "town": pd.Categorical(rng.choice([*"fbdcae"], count)),
                "size": rng.normal(size=count),
                "zone": pd.Categorical(rng.choice([30, 4, 100, 7], count)),
            }
        )
        return x.mask(rng.random(x.shape) < blanks)

    x, new = rows(90, 0.15 * (seed % 2)), rows(600, 0.1)
    model, y = [
        (DecisionTreeClassifier(), rng.choice([*"yn"], 90)),
        (DecisionTreeRegressor(max_depth=5), rng.normal(size=90)),
        (ExtraTreeClassifier(), rng.choice(3, 90)),
    ][seed % 3]
    model.set_params(categorical_features=[0, 2], random_state=seed)
    if seed >= 6:
        x, new = x.to_numpy(), new.to_numpy()
    tree = dtviz.from_sklearn(model.fit(x, y), x, y)
    assert np.isin(model.tree_.feature, [0, 2]).any()
    tree.save(tmp_path / "a.dtviz.json")
    for each in tree, dtviz.load(tmp_path / "a.dtviz.json"):
        assert each.predict(new).tolist() == pytest.approx(model.predict(new).tolist())


@pytest.mark.parametrize("class_weight", [None, "balanced", {0: 3, 2: 0.5}])
@pytest.mark.parametrize("weights", [None, "counts", "fractions"])
def test_class_and_sample_weights(class_weight, weights):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(150, 3)), rng.choice(3, 150, p=[0.2, 0.7, 0.1])
    w = {None: None, "counts": rng.integers(0, 4, 150), "fractions": rng.random(150) / 75}[weights]
    if weights == "counts":
        w[y == y[0]] *= np.arange(150)[y == y[0]] > 20  # the first class is now met late
    model = DecisionTreeClassifier(class_weight=class_weight, max_depth=4, random_state=0)
    tree = dtviz.from_sklearn(model.fit(x, y, w), x, y, sample_weight=w)
    rows = rng.normal(size=(500, 3))
    assert tree.predict_proba(rows).to_numpy() == pytest.approx(model.predict_proba(rows))
    assert tree.predict(rows).tolist() == model.predict(rows).tolist()
    assert not any("gains" in note for note in tree.notes)


@pytest.mark.parametrize("seed", range(8))
def test_a_pipeline_is_read_in_its_own_columns(seed, tmp_path):
    frame, new = (random_frame(seed + i, 200, 3, blanks=0.1 * (seed % 2)) for i in (0, 50))
    x, y, new = frame.drop(columns="y"), frame["y"], new.drop(columns="y")
    new["b"] += 0.013
    filled = SimpleImputer(strategy="median", add_indicator=seed == 1)  # a mean is long itself
    words = [OneHotEncoder(), OneHotEncoder(drop="first"), OrdinalEncoder()][seed % 3]
    negated = FunctionTransformer(np.negative, feature_names_out="one-to-one")
    columns = make_column_transformer(
        (words, ["c", "d"]),
        (OneHotEncoder() if seed < 4 else negated, ["a"]),
        (make_pipeline(filled, StandardScaler()), ["b"]),
        sparse_threshold=0 if seed % 2 else 1,
    )
    model = make_pipeline(columns, DecisionTreeClassifier(max_depth=6, random_state=0)).fit(x, y)
    tree = dtviz.from_sklearn(model, x, y)
    tree.save(tmp_path / "a.dtviz.json")
    for each in tree, dtviz.load(tmp_path / "a.dtviz.json"):
        assert each.predict(new).tolist() == model.predict(new).tolist()
        assert re.search(r"\b[cd] = [p-v]", str(each)) and "_" not in str(each)
        assert not re.search(r"\.\d{5}", each.export("rules"))
        assert "manual" not in each.export("json")


@pytest.mark.parametrize("sparse", [0, 1])
def test_a_column_that_the_pipeline_drops_is_no_rival(sparse):
    frame = random_frame(0, 100, blanks=0.1)
    x, y = frame.rename(columns={"y": "leak"}), frame["y"]
    columns = make_column_transformer(
        (OneHotEncoder(), ["c", "d"]), (SimpleImputer(), ["a", "b"]), sparse_threshold=sparse
    )
    model = make_pipeline(columns, DecisionTreeClassifier(max_depth=1)).fit(x, y)
    root = dtviz.from_sklearn(model, x, y).to_dict(candidates=True)["root"]
    assert sorted(each["column"] for each in root["candidates"]) == ["a", "b", "c", "d"]


def test_sample_weights_of_another_length_are_named():
    model = DecisionTreeClassifier().fit(X, Y, Y + 1)
    with pytest.raises(dtviz.InputError, match="sample_weight has 5 numbers"):
        dtviz.from_sklearn(model, X, Y, Y[:5])


def test_a_pipeline_that_mixes_columns_is_shown_on_those_it_makes():
    model = make_pipeline(PCA(2), DecisionTreeClassifier(max_depth=3)).fit(X, Y)
    tree = dtviz.from_sklearn(model, X, Y)
    assert "pca0" in str(tree) and "mixes" in tree.notes[0]
    assert tree.predict(X).tolist() == model.predict(X).tolist()
    assert tree.score(X.assign(target=Y))["accuracy"] == pytest.approx(model.score(X, Y))


@pytest.mark.parametrize("dtype", [bool, int])
def test_dummy_columns_read_as_their_categories(dtype):
    frame = random_frame(0, 200, 3, blanks=0.05 * (dtype is bool))
    x, y = pd.get_dummies(frame.drop(columns="y"), dtype=dtype), frame["y"]
    model = DecisionTreeClassifier(max_depth=5, random_state=0).fit(x, y)
    tree = dtviz.from_sklearn(model, x, y)
    assert "c = " in str(tree) and "c_" not in str(tree)
    for rows in (x, frame, x.to_numpy()):
        assert tree.predict(rows).tolist() == model.predict(x).tolist()


def test_thresholds_print_short_and_part_the_rows_alike():
    tree = dtviz.from_sklearn(DecisionTreeClassifier(random_state=0).fit(X, Y), X, Y)
    assert "<= 1.75 " in str(tree) and not re.search(r"\.\d{4}", str(tree))
    edges = tree.to_dict()["root"]["threshold"] + np.array([0, 1e-12])
    rows = X.iloc[[0, 0]].assign(**{tree.to_dict()["root"]["column"]: edges})
    assert len(set(tree.predict(rows))) == 2
    assert_agree(tree, rows)  # so the programs keep every digit
    values = np.array([1.5, 1.6, 1.7])
    assert [short(edge, values) for edge in (1.59999996, 1.6000001, 1.6500001)] == [1.59, 1.6, 1.65]


@pytest.mark.parametrize(
    "encoder",
    [
        OrdinalEncoder(),
        OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1),
        make_pipeline(SimpleImputer(), OneHotEncoder()),
        make_pipeline(SimpleImputer(), OneHotEncoder(handle_unknown="ignore")),
    ],
)
def test_numbers_that_a_pipeline_encodes_are_categories(encoder):
    x = pd.DataFrame({"deck": [1, 2, 3] * 4, "age": np.arange(12.0)})
    y = (x["deck"] == 3) & (x["age"] > 3)
    columns = make_column_transformer((encoder, ["deck"]), (StandardScaler(), ["age"]))
    model = make_pipeline(columns, DecisionTreeClassifier(random_state=0)).fit(x, y)
    tree = dtviz.from_sklearn(model, x, y)
    assert "deck = 3" in str(tree) and "age <= 3.5" in str(tree)
    assert tree.predict(x).tolist() == y.tolist()


def test_a_step_that_gave_the_tree_other_numbers_is_named():
    frame = random_frame(0, 100)
    x, y = frame[["c", "d"]], frame["y"]
    model = make_pipeline(TargetEncoder(), DecisionTreeClassifier()).fit(x, y)
    with pytest.raises(dtviz.InputError, match="as TargetEncoder does"):
        dtviz.from_sklearn(model, x, y)
