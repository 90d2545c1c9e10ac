import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.tables import as_table

FRAME = pd.DataFrame({"size": [1.5, 2.5, 3.5, 4.5], "y": ["a", "a", "b", "b"]})
TARGETS = [
    ["a", "a", "b", "b"],
    [True, True, False, False],
    [7, 7, 3, 3],
    pd.Categorical([7, 7, 3, 3], [1, 3, 7]),
    [0.5, 0.5, 9.25, 9.25],
]


@pytest.mark.parametrize("target", TARGETS)
def test_predictions_keep_the_targets_type_through_saving(target, tmp_path):
    frame = FRAME.assign(y=target)
    tree = dtviz.grow(frame, "y")
    tree.save(tmp_path / "a.dtviz.json")
    for each in (tree, dtviz.load(tmp_path / "a.dtviz.json")):
        assert list(map(repr, each.predict(frame).tolist())) == list(map(repr, frame["y"].tolist()))


def test_an_array_stands_for_the_columns_in_order():
    tree = dtviz.grow(FRAME, "y")
    assert tree.predict(np.array([[1], [9]])).tolist() == ["a", "b"]
    assert tree.predict_proba(np.array([[np.nan]])).to_dict("records") == [{"a": 0.5, "b": 0.5}]


def test_notes_say_what_was_changed_in_a_dataframe():
    (note,) = dtviz.grow(FRAME.assign(size=[1.5, 2.5, 3.5, np.inf]), "y").notes
    assert "size" in note


def test_repr():
    assert repr(dtviz.grow(FRAME, "y")) == "<dtviz.Tree for 'y': id3, 4 rows, 2 leaves, depth 1>"


def test_every_public_name_loads():
    assert "grow" in dtviz.__all__
    assert [getattr(dtviz, name).__name__ for name in dtviz.__all__] == dtviz.__all__


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tree, _: tree.export("xml"), "no format 'xml'"),
        (lambda tree, _: tree.predict([1]), "not list"),
        (lambda tree, _: tree.predict(np.zeros((2, 3))), "rows of 1 value"),
        (lambda tree, folder: tree.save(folder / "no" / "a.json"), "Cannot write"),
        (lambda _, folder: dtviz.load(folder / "absent.json"), "Cannot open"),
        (lambda _, folder: dtviz.load(__file__), "not a saved lesson"),
    ],
)
def test_mistakes_are_input_errors(call, message, tmp_path):
    with pytest.raises(dtviz.InputError, match=message):
        call(dtviz.grow(FRAME, "y"), tmp_path)


def test_one_row_can_be_a_dict_or_a_series():
    frame = pd.DataFrame({"x": [1, 2, 8, 9], "y": list("aabb")})
    tree = dtviz.grow(frame, "y")
    assert tree.predict({"x": 7}).tolist() == tree.predict(frame.iloc[3]).tolist() == ["b"]
    assert tree.predict({"x": [1, 9]}).tolist() == ["a", "b"]
    with pytest.raises(dtviz.InputError, match="column's name"):
        dtviz.grow(frame[["x"]], frame["y"])


@pytest.mark.parametrize(
    ("y", "columns"),
    [
        ([1, 1, 0, 0], [0, 1]),
        ([10, 10, 9, 9], [9, 10]),
        ([True, True, False, False], [False, True]),
        (["yes", "yes", "no", "no"], ["no", "yes"]),
        (pd.Categorical([7, 7, 3, 3], [7, 1, 3]), [3, 7]),
        (["a", "a", 1, 1], [1, "a"]),
    ],
)
def test_probabilities_are_headed_by_the_classes_themselves_sorted(y, columns, tmp_path):
    tree = dtviz.grow(FRAME.assign(y=y), "y")
    tree.save(tmp_path / "a.dtviz.json")
    for each in (tree, dtviz.load(tmp_path / "a.dtviz.json")):
        shares = each.predict_proba(FRAME)
        assert repr(shares.columns.tolist()) == repr(columns)
        assert shares.to_numpy().tolist() == [[0, 1], [0, 1], [1, 0], [1, 0]]


@pytest.mark.parametrize(("method", "name"), [("save", "t.csv"), ("write_lesson", "t.pdf")])
def test_a_file_is_not_written_under_another_formats_name(method, name, tmp_path):
    with pytest.raises(dtviz.InputError, match="End its name in"):
        getattr(dtviz.grow(FRAME, "y"), method)(tmp_path / name)
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("dtype", [float, np.float32, int])
@pytest.mark.parametrize("count", [1, 50, 70_000])
def test_plain_numbers_are_read_as_any_other_rows(dtype, count):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(200, 5)) * 9, columns=list("abcde"))
    frame.insert(1, "n", 2)
    frame.insert(3, "y", frame.b + frame.e * frame.c)
    tree = dtviz.grow(frame, "y", weights="n", ignore="a", max_depth=5)
    values = (rng.normal(size=(count, 5)) * 9).astype(dtype)
    if dtype is not int:
        values[::7, 1], values[3::7, 4], values[5::7, 2] = np.inf, np.nan, -np.inf
    rows, kept = pd.DataFrame(values, columns=list("abcde")), values.copy()
    expected = tree.predict(as_table(rows))
    mixed = rows.astype({"e": "Float64"}).rename(columns={"c": "C"})
    features = rows.drop(columns="a")
    finite = features.replace([np.inf, -np.inf], np.nan)
    for given in values, np.asfortranarray(values), rows.iloc[:, ::-1], mixed, features, finite:
        assert np.array_equal(tree.predict(given), expected)
    assert np.array_equal(values, kept, equal_nan=True)
    with pytest.raises(dtviz.InputError, match="no target"):
        tree.score(values)
