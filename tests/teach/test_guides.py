"""Each note's numbers, in order, must be the ones that the engine gives."""

import re

import numpy as np
import pytest

from dtviz.charts.palette import class_symbol
from dtviz.evaluate.confusion import confusion
from dtviz.evaluate.cutoffs import only_answer
from dtviz.evaluate.scores import scores
from dtviz.explain.steps import Order, Steps
from dtviz.learn.choose import RuledOut
from dtviz.learn.tree import Stop
from dtviz.lesson import fit
from dtviz.teach.guides import GUIDES


class At:
    """What the engine knows at one step of a guide."""

    def __init__(self, key, number=1):
        self.model = model = fit(GUIDES[key].lesson())
        self.steps = Steps(model, Order(model))
        self.step = self.steps.at(number)
        node, tree = self.step.node, model.tree
        summary = model.grown.summary[node]
        self.rows, self.entropy = summary.weight, summary.impurity
        self.n = dict(zip(model.encoded.classes or ["mean"], summary.value, strict=True))
        self.of = {
            model.encoded.features[c.column].name: c for c in model.candidates(node).by_column
        }
        self.best = [name for name, candidate in self.of.items() if candidate.best]
        self.leaves, self.depth = len(tree.leaves()), max(depth for _, depth in tree.walk())
        self.right, self.held = self.right_of(model.rows.train.numbers), model.rows.test.count
        self.held_right = self.right_of(model.rows.test.numbers)
        self.split_on = model.encoded.features[model.grown.splits.column[node]].name
        self.leaf_rows = tree.summary.weight[tree.leaves()]
        self.pure = not tree.summary.impurity[tree.leaves()].any()

    def right_of(self, rows):
        model = self.model
        return (
            model.tree.decide(model.tree.predict(model.encoded.x(rows))) == model.encoded.y[rows]
        ).sum()

    def partition(self, name):
        return self.model.partition(self.step.node, self.of[name].split)

    def gap(self):
        """The values on either side of the best cut."""
        values = self.model.data.x[0, self.model.samples(self.step.node).rows]
        cut = self.of["Annual Income"].split.threshold
        return [values[values <= cut].max(), values[values > cut].min()]

    def frauds(self):
        """Among the test rows: those caught, all of them, and the false alarms."""
        (_, alarms), (missed, caught) = confusion(scores(self.model)["test"]).counts
        return [caught, caught + missed, alarms]

    @property
    def counted_right(self):
        tree = self.model.tree
        return tree.summary.value[tree.leaves()].max(axis=1).sum()

    @property
    def cut(self):
        return self.model.cuts[self.step.index]


def band(a):
    incomes, defaulted = a.model.data.x[0], a.model.data.y == a.model.encoded.classes.index("Yes")
    return np.array_equal(defaulted, (incomes > 80) & (incomes <= 97.5))


# (guide, step): its phase, the note's numbers, and what else the note claims.
FACTS = {
    ("entropy", 0): lambda a: (
        "question",
        [],
        [class_symbol(a.model.encoded.classes.index(c)) for c in ("Yes", "No")]
        == ["square", "circle"],
    ),
    ("entropy", 3): lambda a: (
        "split",
        [],
        (a.partition("Outlook").branches.impurity > 0).tolist() == [True, False, True],
    ),
    ("entropy", 1): lambda a: ("node", [0, At("xor").entropy, a.n["Yes"], a.n["No"], a.entropy]),
    ("entropy", 2): lambda a: ("compare", [a.partition("Outlook").after, a.entropy]),
    ("entropy", 4): lambda a: ("node", [a.entropy], a.entropy > At("entropy").entropy),
    ("entropy", 5): lambda a: (
        "compare",
        [a.of["Humidity"].gain],
        not a.partition("Humidity").after,
    ),
    ("entropy", 9): lambda a: ("leaf", [a.n["Yes"], a.entropy]),
    ("entropy", 10): lambda a: (
        "node",
        [a.n["Yes"], a.n["No"], a.entropy],
        At("entropy", 4).n == {"Yes": 2, "No": 3},
    ),
    ("entropy", 15): lambda a: ("done", [0, a.depth, a.entropy], a.pure),
    ("multiway", 1): lambda a: ("node", [a.rows]),
    ("multiway", 2): lambda a: (
        "compare",
        [a.of["Weather"].gain, len(a.partition("Weather").shares)],
        not a.partition("Weather").branches.impurity[1:].any(),
    ),
    ("multiway", 9): lambda a: ("leaf", [], a.rows == 0),
    ("multiway", 12): lambda a: ("done", [a.leaves, a.depth], a.right == 6),
    ("binary", 1): lambda a: ("node", [a.entropy]),
    ("binary", 2): lambda a: (
        "compare",
        [a.of["Weather"].gain, At("multiway").of["Weather"].gain],
        a.best == ["Weather"],
    ),
    ("binary", 5): lambda a: ("compare", [], a.best == ["Weather"]),
    ("binary", 14): lambda a: ("done", [a.leaves, a.depth, a.right], a.leaf_rows.all()),
    ("threshold", 1): lambda a: ("node", [len(set(a.model.data.x[0]))]),
    ("threshold", 2): lambda a: (
        "compare",
        [len(a.model.column_splits(0, 0)), a.of["Annual Income"].gain, *a.gap()],
    ),
    ("threshold", 3): lambda a: ("split", [*a.gap(), a.of["Annual Income"].split.threshold]),
    ("threshold", 5): lambda a: (
        "compare",
        [a.rows, *a.gap(), a.of["Annual Income"].split.threshold],
        not a.partition("Annual Income").after,
    ),
    ("threshold", 10): lambda a: ("done", a.model.grown.splits.threshold[[1, 0]], band(a)),
    ("id_trap", 1): lambda a: ("node", [], "Day" in At("entropy").model.lesson.set_aside),
    ("id_trap", 2): lambda a: ("compare", [a.of["Day"].gain, a.of["Outlook"].gain]),
    ("id_trap", 4): lambda a: ("leaf", [a.leaves], (a.leaf_rows == 1).all()),
    ("id_trap", 18): lambda a: ("done", [a.right], a.split_on == "Day"),
    ("gain_ratio", 1): lambda a: ("node", [a.of["Day"].split_info, a.of["Outlook"].split_info]),
    ("gain_ratio", 2): lambda a: (
        "compare",
        [a.of["Day"].ratio, a.of["Outlook"].ratio],
        a.best == ["Day"],
    ),
    ("gain_ratio", 4): lambda a: ("leaf", [a.leaves]),
    ("gain_ratio", 18): lambda a: ("done", [], a.split_on == "Day"),
    ("branch_minimum", 1): lambda a: ("node", [a.model.settings.min_rows_branch], a.depth == 1),
    ("branch_minimum", 2): lambda a: (
        "compare",
        [a.model.settings.min_rows_branch, a.of["Outlook"].ratio, a.of["Humidity"].ratio],
        a.of["Day"].ruled_out == RuledOut.TOO_SMALL,
    ),
    ("branch_minimum", 7): lambda a: ("done", [], a.split_on == "Outlook"),
    ("xor", 1): lambda a: ("node", [], (np.not_equal(*a.model.data.x) == a.model.data.y).all()),
    ("xor", 2): lambda a: (
        "leaf",
        [a.of["A"].gain + a.of["B"].gain],
        a.model.grown.stop[0] == Stop.ZERO_GAIN,
    ),
    ("xor", 3): lambda a: ("done", [a.right, a.rows], a.leaves == 1),
    ("xor_split", 1): lambda a: ("node", [a.rows, a.model.grown.gain[0]]),
    ("xor_split", 2): lambda a: ("compare", [a.of["A"].gain + a.of["B"].gain], a.split_on == "A"),
    ("xor_split", 5): lambda a: ("compare", [a.of["B"].gain], a.of["B"].gain == a.entropy),
    ("xor_split", 14): lambda a: ("done", [a.right]),
    ("overfitting", 1): lambda a: ("node", [a.rows, a.held], a.pure),
    ("overfitting", 9): lambda a: ("node", [a.n["virginica"], a.n["versicolor"]]),
    ("overfitting", 13): lambda a: ("compare", [a.rows, len(a.best)], len(a.best) == len(a.of)),
    ("overfitting", 18): lambda a: ("done", [a.leaves, a.right, a.held_right, a.held]),
    ("pruning", 1): lambda a: (
        "node",
        [],
        np.array_equal(a.model.grown.gain, At("overfitting").model.grown.gain),
    ),
    ("pruning", 18): lambda a: ("weigh", [], a.cut.as_subtree > 0),
    ("pruning", 19): lambda a: (
        "weigh",
        [a.cut.as_leaf, a.cut.as_subtree],
        a.cut.action == "leaf" and len(a.model.grown.leaves(a.cut.node)) == 3,
    ),
    ("pruning", 23): lambda a: (
        "done",
        [a.leaves, a.right, a.rows, a.held_right, a.held, At("overfitting").held_right],
    ),
    ("moons", 1): lambda a: ("node", [a.rows, a.held]),
    ("moons", 3): lambda a: ("split", [], a.split_on == "y"),
    ("moons", 2): lambda a: ("compare", [a.of["y"].gain, a.of["x"].gain]),
    ("moons", 6): lambda a: ("split", [a.leaf_rows[0]], a.model.tree.predictions[3] == 0),
    ("moons", 14): lambda a: ("done", [a.leaves, a.right, a.held_right]),
    ("sine", 1): lambda a: ("node", [a.rows, a.entropy]),
    ("sine", 2): lambda a: (
        "compare",
        [a.partition("x").after],
        (a.partition("x").branches.impurity < a.entropy).all(),
    ),
    ("sine", 3): lambda a: ("split", [a.of["x"].split.threshold, a.of["x"].gain]),
    ("sine", 14): lambda a: (
        "done",
        [a.leaves, *(scores(a.model)[part].error for part in ("training", "test"))],
    ),
    ("fraud", 1): lambda a: ("node", [a.n["Yes"], a.rows, a.n["No"]]),
    ("fraud", 13): lambda a: ("leaf", [a.n["Yes"], At("fraud").n["Yes"], a.n["No"]]),
    ("fraud", 14): lambda a: (
        "done",
        [a.held_right, a.held, *a.frauds()[:2]],
        a.model.encoded.classes[only_answer(a.model)] == "No",
    ),
    ("fraud_cutoff", 1): lambda a: (
        "node",
        [a.model.lesson.cutoff],
        np.array_equal(a.model.grown.gain, At("fraud").model.grown.gain),
    ),
    ("fraud_cutoff", 13): lambda a: (
        "leaf",
        [a.n["Yes"] / a.rows],
        a.model.tree.predictions[a.step.node] == a.model.positive,
    ),
    ("fraud_cutoff", 14): lambda a: ("done", a.frauds()),
    ("counts", 0): lambda a: ("question", [a.rows]),
    ("counts", 1): lambda a: ("node", [a.n["C1"], a.entropy], a.n["C1"] == a.n["C2"]),
    ("counts", 2): lambda a: ("compare", [a.of["Z"].gain, a.of["X"].gain], a.best == ["Z"]),
    ("counts", 14): lambda a: ("done", [a.counted_right, a.rows]),
    ("counts_pair", 1): lambda a: ("node", [a.rows], list(a.of) == ["X", "Y"]),
    ("counts_pair", 2): lambda a: ("compare", [a.of["Y"].gain, At("counts").of["Z"].gain]),
    ("counts_pair", 14): lambda a: ("done", [a.counted_right, At("counts").counted_right]),
}


@pytest.mark.parametrize(("key", "number"), [(k, n) for k, g in GUIDES.items() for n in g.notes])
def test_a_note_is_true(key, number):
    note, at = GUIDES[key].notes[number], At(key, number)
    phase, numbers, *claims = FACTS[key, number](at)
    written = [float(text) for text in re.findall(r"(?<![\w.])\d+(?:\.\d+)?", note)]
    assert (at.step.phase, written) == (phase, [round(float(value), 3) for value in numbers])
    assert all(claims)
    assert len(note) <= 190


@pytest.mark.parametrize("key", GUIDES)
def test_the_first_and_last_steps_have_notes(key):
    notes = GUIDES[key].notes
    assert 1 in notes
    assert max(notes) == len(At(key).steps)


def test_the_chains_reach_every_part_once():
    starts = [guide.key for guide in GUIDES.values() if guide.listed]
    assert len(starts) == 10
    assert sorted(starts + [g.next for g in GUIDES.values() if g.next]) == sorted(GUIDES)
