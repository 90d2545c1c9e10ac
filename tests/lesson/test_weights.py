"""Counts, fractional weights, class weights, the cut-off and given rows, in the fitted tree."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.tree import DecisionTreeClassifier

import dtviz
from dtviz.explain.pruning import work_cut
from dtviz.learn.prune.cuts import after
from dtviz.lesson import Lesson, fit
from dtviz.lesson.holdout import RowSet, folds
from dtviz.lesson.keywords import LESSON_OPTIONS
from dtviz.tables import EXAMPLES
from dtviz.teach.questions.asking import questions_at
from dtviz.teach.questions.splitting import is_worked
from tests.learn.support import model_of, nodes_of, random_frame, root_of, table_of

every = pytest.mark.parametrize
SETTINGS = [
    {},
    {"max_leaves": 5},
    {"min_rows_leaf": 4},
    {"min_rows_split": 9},
    {"min_gain": 0.02},
    {"test_share": 0.3},
    {"prune": "cost_complexity"},
    {"prune": "reduced_error", "test_share": 0.2},
    {"prune": "pre_pruning"},
]


def assert_same(first, second, scale=1):
    pairs = list(zip(nodes_of(first), nodes_of(second), strict=True))
    for one, other in pairs:
        for key in ("column", "branch", "threshold", "blanks"):
            assert one.get(key) == other.get(key)
        assert one["rows"] == approx(other["rows"] * scale, rel=1e-6, abs=0)
        assert one["prediction"] == approx(other["prediction"])
        assert one.get("gain", 0) == approx(other.get("gain", 0), abs=1e-7)
    return len(pairs)


@every("preset", ["id3", "binary", "c45", "cart"])
@settings(max_examples=30)
@given(st.integers(0, 2**32))
def test_counts_equal_repeated_rows(preset, seed):
    rng = np.random.default_rng(seed)
    classes = rng.integers(2 if preset == "c45" else 1, 7)
    frame = random_frame(seed, 40, 0 if classes == 1 else classes, rng.choice([0, 0.2]))
    counts, chosen = rng.integers(0, 5, 40), SETTINGS[rng.integers(len(SETTINGS))]
    counted = root_of(frame.assign(n=counts), preset=preset, weights="n", **chosen)
    assert_same(counted, root_of(frame.loc[frame.index.repeat(counts)], preset=preset, **chosen))


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_guesses_notes_and_exports_equal_those_of_repeated_rows(seed):
    rng = np.random.default_rng(seed)
    frame = random_frame(seed, 30, rng.choice([0, 2, 3]), rng.choice([0, 0.2]))
    frame.insert(0, "town", [f"{a}{b}ville" for a in "abcde" for b in "uvwxyz"])
    if frame["y"].dtype == float:  # about as many whole numbers as decide the task
        frame["y"] = rng.permutation(30) % 12.0
    frame.loc[3, "y"] = None
    counts = rng.integers(0, rng.choice([2, 7]), 30) + (np.arange(30) < 4)
    chosen = {"preset": rng.choice(["id3", "cart"]), "max_depth": 2}
    counted = dtviz.grow(frame.assign(times=counts), weights="times", **chosen)
    repeated = dtviz.grow(frame.loc[frame.index.repeat(counts)], **chosen)
    assert (repr(counted), counted.notes) == (repr(repeated), repeated.notes)
    for format in ("text", "rules", "dot", "mermaid"):
        assert counted.export(format) == repeated.export(format)


def shown_to_a_student(model):
    """The practice questions with their working at the first nodes, and the working of cuts."""
    nodes = [node for node, _ in model.grown.walk() if is_worked(model, node)][:2]
    asked = [question for node in nodes for question in questions_at(model, node)]
    cuts = [(after(model.grown, model.cuts[:i]), cut) for i, cut in enumerate(model.cuts[:3])]
    cuts += [(model.grown, cut) for cut in model.checks.values()]
    return [(q.prompt, q.hint, q.worked) for q in asked], [work_cut(model, *cut) for cut in cuts]


@every("preset", ["id3", "binary", "c45", "cart"])
@every("seed", range(len(SETTINGS)))
def test_working_practice_and_scores_equal_those_of_repeated_rows(preset, seed):
    classes = 0 if seed % 3 == 1 and preset != "c45" else 2 + seed % 2
    frame = random_frame(seed, 30, classes, 0.15 * (seed % 2))
    counts = np.random.default_rng(seed).integers(0, 5, 30)
    chosen = {"preset": preset, **SETTINGS[seed]}
    if classes and seed % 4 == 0:
        chosen["class_weights"] = "balanced"
    lines, repeated = frame.assign(n=counts), frame.loc[frame.index.repeat(counts)]
    ours, theirs = model_of(lines, weights="n", **chosen), model_of(repeated, **chosen)
    assert shown_to_a_student(ours) == shown_to_a_student(theirs)
    assert shown_to_a_student(ours)[0]
    assert dtviz.Tree(ours).score(lines) == approx(dtviz.Tree(theirs).score(repeated))


def test_a_column_that_looks_like_counts_gets_a_note():
    text = "x,Freq,y / a,5,p / a,1,q / b,2,p / b,9,q"
    assert "“Freq” looks like counts" in dtviz.grow(table_of(text), "y").notes[0]
    for chosen in ({"weights": "Freq"}, {"weights": ""}, {"ignore": "Freq"}):
        assert not Lesson.of(table_of(text), "y", **chosen).notes
    for other in (text + " / b,3,q", text.replace("5", "0.5"), text.replace("Freq", "Age")):
        assert Lesson.of(table_of(other), "y").unused_counts is None


def test_an_arff_files_row_weights_are_used():
    text = "@relation r\n@attribute x {a,b}\n@attribute y {p,q}\n@data\na,p,{3}\na,q\nb,q,{2}\n"
    table = dtviz.read_table(text.encode())
    assert dtviz.grow(table).to_dict()["root"]["counts"] == {"p": 3, "q": 3}
    assert dtviz.grow(table, weights="").to_dict()["root"]["counts"] == {"p": 1, "q": 2}


@every(
    ("name", "value"),
    [
        ("class_weights", "balanced"),
        ("class_weights", {"<=50K": 2.5, "a: b": 1.0}),
        ("class_weights", {"one, two": 3.0}),
        ("class_names", {"0": "Died; lost", "1": "a=b"}),
        ("test_rows", (1, 2, 4, 5, 6, 9)),
        ("cutoff", 1 / 3),
        ("positive", "None"),
    ],
)
def test_a_keywords_text_reads_back(name, value):
    keyword = LESSON_OPTIONS[name]
    assert keyword.check(keyword.text(value)) == value


def test_class_names_match_classes_as_class_weights_do():
    frame = pd.DataFrame({"x": ["a", "b"], "y": [False, True]})
    tree = dtviz.grow(frame, "y", keep="all", class_names={0: "Died", "true": "Lived"})
    assert "THEN y = Lived" in tree.export("rules")
    assert tree.predict(frame).tolist() == [False, True]


def test_folds_part_the_counts_as_they_would_the_repeated_rows():
    counts, y = np.array([7.0, 1, 12]), np.array([0, 1, 1])
    lines = np.arange(3).repeat(counts.astype(int))
    counted = folds(RowSet(np.arange(3), counts, True), y, 4, 0)
    repeated = folds(RowSet(np.arange(20), np.ones(20), True), y[lines], 4, 0)
    assert len(counted) == 4
    for (rest, fold), (_, plain) in zip(counted, repeated, strict=True):
        assert (rest.count, fold.count) == (15, 5)
        assert fold.units().numbers.tolist() == lines[plain.numbers].tolist()


def test_a_share_of_huge_counts_is_taken_in_bundles():
    model = model_of("x,n,y / a,4000000000,p / b,1000000001,q", weights="n", test_share=0.2)
    assert model.rows.train.count + model.rows.test.count == 5_000_000_001
    assert model.rows.test.weights == approx([8e8, 2e8], rel=1e-4)


@every("preset", ["id3", "c45", "cart"])
@every("scale", [1e-30, 1 / 60, 1e6 + 0.5])
def test_fractional_weights_work_at_any_scale(preset, scale):
    frame, weights = random_frame(0, 60, blanks=0.1), np.random.default_rng(0).random(60)
    grown = (root_of(frame.assign(w=weights * s), preset=preset, weights="w") for s in (scale, 1))
    assert assert_same(*grown, scale) > 5


def test_boostings_first_round_is_the_unweighted_tree():
    frame = random_frame(0, 50)
    boosted = root_of(frame.assign(w=1 / 50), weights="w", min_rows_leaf=3)
    assert assert_same(boosted, root_of(frame, min_rows_leaf=3), 1 / 50) > 5


@every("cell", ["-1", "", "inf", "many"])
def test_a_bad_weight_is_named(cell):
    with pytest.raises(dtviz.InputError, match=f"Row 2 of “n” is (“{cell}”|blank)"):
        root_of(f"x,n,y / a,1,p / b,{cell},q / b,2,q", weights="n")


def test_weights_that_are_all_zero_are_refused():
    with pytest.raises(dtviz.InputError, match="Every cell of “n”"):
        root_of("x,n,y / a,0,p / b,0,q", weights="n")


def test_the_counted_tables_of_the_books(shared):
    xyz = dtviz.read_table(shared / "textbook" / "xyz_counts.csv")
    root = dtviz.grow(xyz, weights="Count", criterion="error").to_dict(candidates=True)["root"]
    left = {c["column"]: root["impurity"] - c["gain"] for c in root["candidates"]}
    assert (root["rows"], root["column"], left) == (
        200,
        "Z",
        approx({"X": 0.5, "Y": 0.4, "Z": 0.3}),
    )
    titanic = dtviz.read_table(shared / "textbook" / "titanic_counts.csv")
    root = dtviz.grow(titanic, weights="Freq").to_dict(candidates=True)["root"]
    gains = {c["column"]: c["gain"] for c in root["candidates"]}
    assert root["rows"] == 2201
    assert gains == approx({"Sex": 0.1424, "Class": 0.0593, "Age": 0.0064}, abs=5e-5)


@every("criterion", ["gini", "entropy"])
@every("class_weights", ["balanced", {0: 1, 2: 7.5}])
@every("weighted", [False, True])
def test_class_weights_give_scikit_learns_best_gain_at_every_node(
    criterion, class_weights, weighted
):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(200, 4)).astype(np.float32).astype(float)
    y = np.digitize(x[:, 0] + rng.normal(size=200), [0.8, 1.8])
    w = rng.random(200) + 0.5 if weighted else np.ones(200)
    chosen = {"preset": "cart", "criterion": criterion, "class_weights": class_weights}
    model = model_of(pd.DataFrame(x).assign(w=w, y=y), weights="w", **chosen)
    totals = np.bincount(y, w)
    by_class = totals.sum() / (3 * totals) if class_weights == "balanced" else np.array([1, 1, 7.5])
    inner = [node for node, _ in model.tree.walk() if not model.tree.is_leaf(node)]
    assert len(inner) > 20 and model.tree.summary.weight[0] == approx(w.sum())
    for node in inner:
        rows = model.samples(node).rows
        stump = DecisionTreeClassifier(criterion=criterion, max_depth=1)
        theirs = stump.fit(x[rows], y[rows], (w * by_class[y])[rows]).tree_
        weight = theirs.weighted_n_node_samples
        gain = theirs.impurity[0] - weight[1:] @ theirs.impurity[1:] / weight[0]
        partition = model.partition(node, model.tree.splits.at(node))
        assert [model.tree.gain[node], partition.gain] == approx([gain] * 2, abs=1e-9)


def test_a_cutoff_changes_the_answers_and_no_split():
    table = table_of("x,y / a,No / a,No / a,Yes / b,No / b,No / b,No / b,Yes")
    rows = {"x": ["a", "b"]}
    assert list(dtviz.grow(table, "y").predict(rows)) == ["No", "No"]
    assert list(dtviz.grow(table, "y", cutoff=1 / 3).predict(rows)) == ["Yes", "No"]
    assert list(dtviz.grow(table, "y", positive="no", cutoff=0.7).predict(rows)) == ["Yes", "No"]


RARE = "x,y / a,No / a,No / a,Yes / b,No / b,No / b,No / b,No / b,No / b,Yes"


def test_a_tree_with_one_answer_says_so_and_its_remedies_work():
    def grown(**chosen):
        return dtviz.grow(table_of(RARE), "y", **chosen)

    (note,) = grown().notes
    assert str(grown()).endswith(note) and "answers No for every row" in note
    cutoff = float(re.search(r"balanced class weights or a cut-off of (0\.\d+)", note)[1])
    for mended in grown(cutoff=cutoff), grown(class_weights="balanced"):
        assert list(mended.predict({"x": ["a", "b"]})) == ["Yes", "No"]
        assert not mended.notes and "every row" not in str(mended)
    assert grown(preset="c45").notes[0].endswith("or less pruning.")
    assert grown(min_rows_leaf=4).notes[0].endswith("or a larger tree.")
    assert not grown(max_depth=0).notes
    even = dtviz.grow(table_of("x,y / a,p / a,q / b,p / b,q"), "y")
    assert even.notes[0].endswith("try more columns.")


@every(
    "chosen", [{"cutoff": 0.3}, {"positive": "No", "cutoff": 0.7}, {"class_weights": {"Yes": 3}}]
)
@every(
    ("format", "leaf"),
    [
        ("text", r"-> (\w+)"),
        ("rules", r"x = \w THEN y = (\w+)"),
        ("json", r'"branch".*"prediction": "(\w+)"'),
        ("dot", r'n[12] \[label="(\w+)'),
        ("mermaid", r'n[12]\("(\w+)'),
    ],
)
def test_each_text_format_answers_as_predict_does(chosen, format, leaf):
    tree = dtviz.grow(table_of(RARE), "y", **chosen)
    answers = list(tree.predict({"x": ["a", "b"]}))
    assert re.findall(leaf, tree.export(format)) == answers == ["Yes", "No"]


def test_a_rule_gives_the_real_share_and_the_one_that_decides():
    rules = dtviz.grow(table_of(RARE), "y", class_weights={"Yes": 3}).export("rules")
    assert "(3 rows, 33.3% Yes, 60% with the class weights)" in rules


@every(
    ("chosen", "right"),
    [
        ({}, 3),
        ({"prune": "reduced_error"}, 5),
        ({"prune": "pre_pruning"}, 5),
        ({"max_depth": 1}, 5),
    ],
)
def test_zhous_validation_rows(chosen, right):
    example = EXAMPLES["watermelon"]
    frame = example.table.frame
    frame = frame[["脐部", *(name for name in frame if name != "脐部")]]
    rows = np.array([4, 5, 8, 9, 11, 12, 13])
    tree = dtviz.grow(frame, example.target, validation_rows=rows, **chosen)
    held_out = frame.iloc[rows - 1]
    assert tree.to_dict()["root"]["rows"] == 10
    assert (tree.predict(held_out) == held_out[example.target]).sum() == right


def test_rows_are_given_as_text_or_by_a_column():
    table = table_of("x,set,y / 1,Train,a / 2,val,a / 3,TEST,b / 4,,b / 5,train,b / 6,train,a")
    model = fit(Lesson.of(table, "y", set_column="set", test_rows="5 - 6", test_share=0.5))
    sets = model.rows.train, model.rows.validation, model.rows.test
    assert [each.numbers.tolist() for each in sets] == [[0, 3], [1], [2, 4, 5]]
    assert [feature.name for feature in model.encoded.features] == ["x"]


@every(
    ("chosen", "message"),
    [
        ({"test_rows": [9]}, "no row 9"),
        ({"test_rows": [0]}, "“0” is not"),
        ({"test_rows": [1.5]}, "“1.5” is not"),
        ({"validation_rows": "1, x"}, "“x” is not"),
        ({"validation_rows": "3-1"}, "“3-1” is not"),
        ({"validation_rows": [2], "test_rows": [2]}, "Row 2 is both"),
        ({"test_rows": [1, 2, 3]}, "Leave some"),
        ({"set_column": "x"}, "Row 1 of “x” is “a”"),
        ({"weights": "y"}, "is the target"),
        ({"weights": [1, 2, 3]}, "Name a column"),
        ({"class_weights": {"z": 2}}, "no class “z”"),
        ({"class_weights": {"p": -1}}, "class “p”"),
        ({"class_weights": "heavy"}, "not “heavy”"),
        ({"class_weights": "p=2, q"}, "not “p=2, q”"),
        ({"class_names": {"z": "Zed"}}, "no class “z”"),
        ({"class_names": {"p": "q"}}, "Two classes"),
        ({"class_names": ["a", "b"]}, "given by class"),
        ({"cutoff": 1.5}, "from 0 to 1"),
        ({"positive": "z"}, "no class “z”"),
    ],
)
def test_bad_input_is_named(chosen, message):
    with pytest.raises(dtviz.InputError, match=message):
        root_of("x,y / a,p / b,q / c,q", **chosen)


def test_a_column_of_sets_is_not_guessed_as_the_target_nor_split_on_without_a_note():
    table = table_of("x,y,split / a,p,train / b,q,train / a,p,test / b,q,validation")
    guessed, pointed_out = dtviz.grow(table).notes
    assert "guessed to be “y”" in guessed and "“split” looks like the set" in pointed_out
    for said in {"set_column": "split"}, {"keep": "split"}, {"ignore": "split"}:
        assert not dtviz.grow(table, "y", **said).notes


def test_row_numbers_may_have_wide_commas():
    assert LESSON_OPTIONS["validation_rows"].check("４，5、8－9") == (4, 5, 8, 9)


def test_a_given_row_that_counts_for_nothing_is_named():
    model = fit(Lesson.of(EXAMPLES["xyz_counts"].table, weights="Count", test_rows=[2, 3, 8]))
    assert model.notes[-1].endswith("judge nothing: 3, 8.")


@every(("typed", "meant"), [("class_weight", "class_weights"), ("sample_weight", "weights")])
def test_scikit_learns_name_leads_to_ours(typed, meant):
    with pytest.raises(dtviz.InputError, match=rf"\b{meant}\b"):
        dtviz.grow(EXAMPLES["playtennis"].table, **{typed: "balanced"})
