"""Quiz files are read as their systems read them, and answered by hand from their own tables."""

import csv
import math
import re
import statistics
from contextlib import suppress
from functools import partial

import pytest
from click.testing import CliRunner

from dtviz.cli import main
from dtviz.export.quiz.content import plain
from dtviz.export.worksheet.content import Worksheet
from dtviz.teach.written import readings
from tests.helpers import AWKWARD, model_of
from tests.quiz import importers
from tests.teach.by_hand import entropy, gain, gini, splits

FORMATS = ["moodle", "qti"]


@pytest.fixture
def write(tmp_path):
    def run(format, *flags):
        out = tmp_path / "out"
        result = CliRunner().invoke(main, ["quiz", "--format", format, "-o", str(out), *flags])
        assert out.exists() == (not result.exit_code), result.output
        return result.stderr if result.exit_code else out.read_bytes()

    return run


def everything(format, data):
    groups = importers.moodle(data)[1] if format == "moodle" else importers.canvas(data)
    return [asked for group in groups.values() for asked in group]


def typed(row):
    row = {name: cell for name, cell in row.items() if name != "Row"}
    for name, cell in row.items():
        with suppress(ValueError):
            row[name] = float(cell)
    return row


def deviation(rows, target):
    return statistics.pstdev(row[target] for row in rows)


def best_splits(rows, impurity):
    """Each column's gain and parts. A tie goes to the lower threshold."""
    *columns, target = rows[0]
    scored = {
        column: [(round(gain(parts, target, impurity), 9), parts) for parts in splits(rows, column)]
        for column in columns
    }
    return {c: max(own, key=lambda pair: pair[0]) for c, own in scored.items() if own}


def predicted(rows, row, impurity, depth):
    """ID3, for one row."""
    target = list(rows[0])[-1]
    values, best = [each[target] for each in rows], best_splits(rows, impurity)
    if depth and best and len(set(values)) > 1:
        column = max(best, key=lambda name: best[name][0])
        if isinstance(row[column], str):
            own = [each for each in rows if each[column] == row[column]]
        else:
            own = best[column][1][row[column] > threshold(best, column)]
        if own:
            return predicted(own, row, impurity, depth - 1)
    return statistics.mean(values) if impurity is deviation else statistics.multimode(values)


def threshold(best, column):
    low, high = best[column][1]
    return (max(row[column] for row in low) + min(row[column] for row in high)) / 2


def by_hand(asked, impurity):
    """The right number, or the right options."""
    rows = [typed(row) for row in asked.rows]
    best, prompt = best_splits(rows, impurity), asked.prompt.text.split("the end.")[-1]
    if "predict for this" in prompt:
        depth = 2 if impurity is deviation else 99
        return predicted(rows, typed(asked.prompt.tables[-1][0]), impurity, depth)
    if "Which split" in prompt:
        top = max(value for value, _ in best.values())
        return [o for o in asked.options if best.get(o.split(" ≤")[0], [None])[0] == top]
    if found := re.search(r"threshold for (\w+)", prompt):
        return threshold(best, found[1])
    if found := re.search(r"(?:gain|reduction) of (\w+)", prompt):
        return best[found[1]][0]
    return impurity(rows, list(rows[0])[-1])


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("flags", "impurity"),
    [
        ("--number-columns 1 --category-columns 2", entropy),
        ("--outcome three_classes --criterion gini --rows 12", gini),
        ("--outcome number", deviation),
        ("--example playtennis --rows 11", entropy),
    ],
)
def test_answers_by_hand_are_right_and_others_are_wrong(write, format, flags, impurity):
    questions = everything(format, write(format, "--seed", "7", "--count", "3", *flags.split()))
    assert len(questions) >= 12
    for asked in questions:
        answer = by_hand(asked, impurity)
        if asked.options:
            right = [option for option in asked.options if asked.mark(option)[0]]
            assert right == answer or ("predict for" in asked.prompt.text and right[0] in answer)
            continue
        assert asked.mark(f"{answer:.3f}" if answer > 0.001 else f"{answer:.6f}")[0]
        assert asked.mark(f"{answer:.9f}")[0]
        assert not any(asked.mark(f"{(answer + off) * (1 + off):.3f}")[0] for off in (0.03, -0.13))
        assert f"{round(answer + 1e-9, 3):g}" in asked.solution or answer < 0.001


def test_moodle_has_a_variant_for_each_seed_in_one_category(write):
    data = write("moodle", "--seed", "7", "--count", "4")
    path, variants = importers.moodle(data)
    assert path[:2] == ["$course$", "top"] and len(path) == 3
    assert len({repr(gaps[0].rows) for gaps in variants.values()}) == 4
    assert not any("seed" in gaps[0].prompt.text.split() for gaps in variants.values())
    assert data == write("moodle", "--seed", "7", "--count", "4")
    assert importers.moodle(write("moodle", "--seed", "8", "--count", "4"))[0] != path


def test_canvas_has_a_group_for_each_topic(write):
    data = write("qti", "--seed", "7", "--count", "4")
    groups = importers.canvas(data)
    assert list(groups) == ["Entropy", "Information gain", "Choice of split", "New row"]
    assert all(len({repr(asked.rows) for asked in group}) == 4 for group in groups.values())
    assert data == write("qti", "--seed", "7", "--count", "4")


def test_a_named_mistake_gets_its_advice(write):
    first = everything("moodle", write("moodle", "--example", "playtennis"))[0]
    nats = f"{entropy(first.rows, list(first.rows[0])[-1], math.e):.3f}"
    assert first.mark(nats) == (False, "That is in base e. Take logarithms to base 2.")
    assert first.mark("0.941")[0] and "add up −p × log₂ p" in first.mark("0.123")[1]
    first = everything("qti", write("qti", "--example", "playtennis"))[0]
    is_right, said = first.mark(nats)
    assert not is_right and f"If you gave {nats}: That is in base e." in said


@pytest.mark.parametrize("format", FORMATS)
def test_users_text_stays_text(write, format, tmp_path):
    signs = ["a}b", "#1", "x~=y", "end\\", r"\}\#\(x\)", "{1:SA:=a}", "{#1}", "&amp;&#35;", "a&"]
    signs += ["%100%b", "]]>", "@@PLUGINFILE@@", "纹理", *AWKWARD]
    names, classes = ["c}#~\\", "=d<b>"], ["}~#\\", "%50%<i>&lt;"]
    with (path := tmp_path / "a<b>#.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[sign, f"~{i % 3}#", classes[i % 3 == 0]] for i, sign in enumerate(signs * 3)]
        csv.writer(file).writerows([[*names, "y}"], *rows])
    questions = everything(format, write(format, str(path), "--target", "y}", "--keep", "all"))
    assert [list(row.values())[1:] for row in questions[0].rows] == rows
    *_, choice, row = questions
    assert choice.options == [*names, "No split: a leaf"] and sorted(row.options) == sorted(classes)
    assert choice.mark(names[1]) == (True, f"Right: {names[1]} gains the most, 0.918 bits.")
    assert [sign for sign in signs if sign not in choice.solution] == []


@pytest.mark.parametrize("format", FORMATS)
def test_counts_are_in_the_table_and_the_answers(write, format, tmp_path):
    (path := tmp_path / "t.csv").write_text("x,n,y\np,6,a\np,1,b\nq,3,a\nq,4,b\n")
    first = everything(format, write(format, str(path), "--target", "y", "--weights", "n"))[0]
    assert [row["n"] for row in first.rows] == list("6134") and "under “n”" in first.prompt.text
    assert first.mark("0.940")[0] and not first.mark("1")[0]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--count 1001", "from 1 to 1000"),
        ("--depth 4", "needs 4 columns"),
        ("--example xor --depth 2", "--depth is for exercises"),
        ("--example xor --count 9", "Only 4 of the 9"),
        ("--example playtennis --rows 15", "only 14 rows"),
        ("--example playtennis --count 2 --test-rows 1", "Clear those"),
        ("--example penguins", "Give --rows"),
    ],
)
def test_refusals_write_nothing(write, flags, said):
    assert said in write("qti", *flags.split())


@pytest.mark.parametrize(
    ("key", "settings"),
    [("golf", {"preset": "c45"}), ("hours_played", {}), ("weather", {"preset": "cart"})],
)
def test_a_formula_as_text_still_comes_to_its_result(key, settings):
    sheet = Worksheet(model_of(key, **settings))
    parts = [part for section in sheet.sections for part in section.parts]
    lines = [line for part in parts for line in part.formulas if line.terms]
    assert len(lines) > 10
    value = partial(pytest.approx, rel=0.002, abs=0.003)
    for line in lines:
        text = plain("".join(line.terms)).split("=")[-1]
        assert readings(text)[0] == value(float(line.result.split()[0])), text
    assert not re.search(r"[\\{}]", "".join(plain(line.terms[0]) for line, _ in sheet.definitions))
