import gc
import weakref
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtviz.errors import InputError
from dtviz.lesson import Choice, Screen
from dtviz.lesson.saved import save
from dtviz.tables import as_table, edit
from dtviz.ui.lesson_changes import with_preset, with_target
from dtviz.ui.uploads import take_file
from dtviz.ui.workspace import Workspace


def settled(example="playtennis", step=1):
    work = Workspace.of_example(example)
    work.screen = Screen(step=step)
    work.settle()
    return work


def big_table(seed, rows=300_000):
    return as_table(pd.DataFrame(np.random.default_rng(seed).integers(0, 2, (rows, 10))))


def test_a_new_setting_keeps_the_node_at_hand():
    work = settled(step=11)
    before = work.stage.part("frame/phase/0/11")["sentence"]
    work.change(replace(work.lesson, overrides={"order": "breadth_first"}))
    work.settle()
    assert work.screen.step == 9
    assert work.stage.part("frame/phase/0/9")["sentence"] == before


def test_undo_brings_back_another_table_with_its_step():
    work = settled(step=7)
    work.start_example("iris")
    work.settle()
    work.undo()
    work.settle()
    assert (work.example, work.screen.step) == ("playtennis", 7)


def test_a_refused_method_or_file_changes_nothing():
    work = settled("hours_played", step=4)
    with pytest.raises(InputError, match="predicts classes"):
        work.change(with_preset(work.lesson, "c45"))
    with pytest.raises(InputError):
        take_file(work, "empty.csv", b"a,b\n")
    assert work.is_settled
    assert (work.screen.step, work.can_undo) == (4, False)


def test_a_numeric_target_moves_c45_on_to_cart():
    lesson = with_target(settled("golf").lesson, "Temperature")
    assert (lesson.preset, lesson.settings.criterion) == ("cart", "variance")


def test_an_impossible_choice_is_dropped_with_a_note():
    work = settled()
    work.change(replace(work.lesson, choices=(Choice(column="Wind"),)))
    work.settle()
    work.change_table(edit.rename_column(work.lesson.table, "Wind", "Air"), {"Wind": "Air"})
    work.settle()
    assert work.lesson.choices == (Choice(column="Air"),)
    work.change_table(edit.delete_column(work.lesson.table, "Air"))
    work.settle()
    assert work.lesson.choices == ()
    assert "Your split on “Air” at the root is not possible" in work.news[-1]


@pytest.mark.parametrize(("rows", "limit"), [(200, None), (201, 8)])
def test_a_large_table_opens_with_a_leaf_limit(rows, limit):
    work = settled()
    work.start_table(big_table(0, rows))
    assert work.lesson.settings.max_leaves == limit


def test_abandoned_growth_leaves_the_tree_before():
    work = settled(step=5)
    work.start_example("penguins")

    def stop(share, doing):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        work.settle(stop)
    work.abandon()
    work.settle()
    assert (work.model.lesson.table.name, work.screen.step) == ("PlayTennis", 5)


def test_large_tables_are_freed_without_the_garbage_collector():
    work, tables = settled(), weakref.WeakSet()
    gc.disable()
    try:
        for seed in range(5):
            work.start_table(big_table(seed))
            tables.add(work.lesson.table)
            work.settle()
            work.stage.opening(Screen(step=2))
        assert len(tables) == 2  # this one, and one to undo to
    finally:
        gc.enable()


def test_redo_takes_back_an_undo_until_the_next_change():
    work = Workspace.of_example("playtennis")
    first = work.lesson
    work.change(second := replace(first, preset="cart"))
    assert not work.can_redo
    work.undo()
    work.redo()
    assert work.lesson is second
    assert not work.can_redo
    work.undo()
    assert work.lesson is first
    work.change(replace(first, preset="c45"))
    assert not work.can_redo


def test_undoing_edits_stops_at_the_first_state_of_the_table():
    work = Workspace.of_example("playtennis")
    work.start_example("iris")
    first = work.lesson
    work.change(replace(first, overrides={"max_depth": 1}))
    work.undo_edit()
    work.undo_edit()
    assert work.lesson is first
    assert work.can_undo
    assert not work.can_undo_edit


def test_a_saved_file_carries_a_tree_pinned_before_an_edit():
    work, other = settled(), settled("xor")
    table = work.lesson.table
    work.pin()
    work.settle()
    work.change_table(edit.delete_column(table, "Outlook"))
    work.settle()
    take_file(other, "a.dtviz.json", save(work.lesson, work.screen))
    other.settle()
    assert other.pinned.lesson.table.fingerprint == table.fingerprint
    assert (
        other.news
        == work.news
        == ["At the root: Outlook is no longer a candidate, so Humidity now wins."]
    )


def test_a_pin_goes_with_its_table_or_its_target():
    work = settled()
    work.pin()
    work.settle()
    work.start_example("iris")
    work.settle()
    assert (work.pinned, work.screen.pinned, work.news) == (None, None, [])
    work.undo()
    work.settle()
    assert work.pinned.lesson.table.name == "PlayTennis"
    work.change(with_target(work.lesson, "Wind"))
    work.settle()
    assert work.pinned is None
    assert work.news == ["The pinned tree is dropped, since it predicts another column."]
