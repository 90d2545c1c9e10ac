"""How a table opens, and how a lesson follows its edits and the size slider."""

import io
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest

from dtviz.lesson import Lesson, Screen
from dtviz.lesson.saved import save
from dtviz.tables import as_table, edit, read_text
from dtviz.ui.guesses import declined, unused
from dtviz.ui.lesson_changes import RowShift, follow_table, opening_lesson, with_target
from dtviz.ui.link import from_query, to_query
from dtviz.ui.uploads import read_again, take_file
from dtviz.ui.workspace import Workspace

COUNTS = "a,b,Count,split\nx,p,30,train\nx,q,5,train\ny,p,10,test\ny,q,55,train\n"


def noisy(rows):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "kind": random.choice(list("abcdef"), rows),
            "x": random.normal(size=rows).round(2),
            "label": random.choice(["yes", "no"], rows),
        }
    )


def opened(name, data):
    work = Workspace.of_example("playtennis")
    take_file(work, name, data)
    work.settle()
    return work


def branches(work):
    tree = work.model.tree
    return len(tree.leaves()), max(len(tree.children(node)) for node, _ in tree.walk())


def test_a_large_upload_is_eight_leaves_of_two_way_splits_and_a_save_keeps_its_own():
    assert branches(opened("a.csv", noisy(300).to_csv(index=False).encode())) == (8, 2)
    saved = save(Lesson.of(as_table(noisy(300)), "label"), Screen())
    leaves, widest = branches(opened("a.dtviz.json", saved))
    assert leaves > 50
    assert widest == 6


def test_each_sheet_opens_as_its_own_size_asks():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        for name, rows in {"few": 20, "many": 300}.items():
            noisy(rows).to_excel(book, sheet_name=name, index=False)
    work = opened("a.xlsx", file.getvalue())
    work.pick_target("kind")
    for sheet, limit in [("many", 8), ("few", None)]:
        read_again(work, sheet=sheet)
        assert (work.lesson.target, work.lesson.settings.max_leaves) == ("kind", limit)


def test_a_drag_is_one_change_and_ends_on_the_finished_tree():
    work = opened("a.csv", noisy(300).to_csv(index=False).encode())
    for leaves, drag in [(9, 1), (20, 1), (12, 1), (5, 2), (12, 2), (3, 3)]:
        work.resize(leaves, drag)
        assert work.is_settled
        assert branches(work) == (leaves, 2)
        assert work.screen.step == len(work.stage.steps())
        assert work.reach.most == 32
    for limit in (12, 8):  # the second drag came back to where it began
        work.undo()
        assert work.lesson.settings.max_leaves == limit


def test_the_slider_ends_at_the_whole_tree_which_has_no_limit():
    work = Workspace.of_example("playtennis")
    work.settle()
    work.resize(4, 1)
    assert (to_query(work), work.reach.most) == ("example=playtennis&max_leaves=4", 5)
    work.resize(5, 2)
    assert to_query(work) == "example=playtennis"


def test_counts_and_sets_are_neither_the_target_nor_features():
    lesson = opening_lesson(read_text(COUNTS))
    assert (lesson.target, lesson.columns) == ("b", ["a"])
    assert (lesson.weights, lesson.set_column) == ("Count", "split")


@pytest.mark.parametrize(("keyword", "name"), [("weights", "Count"), ("set_column", "split")])
def test_such_a_column_follows_a_rename_a_deletion_and_the_target(keyword, name):
    lesson = opening_lesson(read_text(COUNTS))
    table = edit.rename_column(lesson.table, name, "z")
    assert getattr(follow_table(lesson, table, {name: "z"}), keyword) == "z"
    assert (
        getattr(follow_table(lesson, edit.delete_column(lesson.table, name), {}), keyword) is None
    )
    as_target = with_target(lesson, name)
    assert getattr(as_target, keyword) is None
    assert getattr(with_target(as_target, "b"), keyword) == name

    without = declined(lesson, keyword)
    edited = follow_table(without, edit.set_cell(lesson.table, 0, "a", "w"), {})
    assert name in edited.columns
    assert not unused(edited)


def test_a_column_that_is_renamed_to_count_is_taken_up_but_an_old_save_is_only_told():
    lesson = opening_lesson(read_text(COUNTS.replace("Count", "z")), "b")
    table = edit.rename_column(lesson.table, "z", "Count")
    assert follow_table(lesson, table, {"z": "Count"}).weights == "Count"
    old = follow_table(Lesson.of(table, "b"), edit.set_cell(table, 0, "a", "w"), {})
    assert unused(old) == {"weights": "Count", "set_column": "split"}


@pytest.mark.parametrize(
    ("shift", "validation", "test"),
    [(RowShift(3, -1), (2, 4), (8,)), (RowShift(0, 1), (3, 5, 6), (10,))],
)
def test_given_rows_keep_to_their_rows(shift, validation, test):
    lesson = replace(Lesson.example("playtennis"), validation_rows=(2, 4, 5), test_rows=(9,))
    after = follow_table(lesson, lesson.table, {}, shift)
    assert (after.validation_rows, after.test_rows) == (validation, test)


def test_a_class_that_has_gone_takes_its_weight_and_name():
    table = read_text("a,b\nx,p\ny,q\nz,r\n")
    lesson = Lesson.of(table, class_weights="p=2, r=3", class_names="q=Q, r=R")
    after = follow_table(lesson, edit.delete_row(table, 2), {}, RowShift(2, -1))
    assert (after.class_weights, after.class_names) == ({"p": 2}, {"q": "Q"})


def test_a_link_carries_rows_and_classes():
    work = Workspace.of_example("golf")
    given = {
        "weights": "Humidity",
        "class_weights": "balanced",
        "positive": "no",
        "cutoff": 0.3,
        "validation_rows": [1, 2, 3, 7],
        "test_rows": [9],
        "class_names": {"no": "Stay, at home"},
    }
    work.change(Lesson.of(work.lesson.table, **(work.lesson.keywords() | given)))
    assert from_query(dict(parse_qsl(to_query(work)))).lesson == work.lesson
