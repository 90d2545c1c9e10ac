from dataclasses import replace

from dtviz.explain.changes import compare, nearest_step
from dtviz.explain.conditions import condition
from dtviz.explain.steps import Step
from dtviz.lesson import fit
from dtviz.tables import edit
from tests.helpers import model_of


def edited(model, row, column, value):
    cells = model.lesson.table.cells()
    cells.loc[row, column] = value
    return fit(replace(model.lesson, table=edit.replace_cells(model.lesson.table, cells)))


def test_an_edit_names_the_node_and_the_gain_that_moved():
    old = model_of("playtennis")
    new = edited(old, 10, "Humidity", "High")
    changes = compare(old, new)
    assert (
        changes.sentence == "At Outlook = Sunny: Humidity 0.971 → 0.322, so Temperature now wins."
    )
    assert [condition(new, new.grown.path(n)) for n in changes.differs.nonzero()[0]] == [
        "Outlook = Sunny"
    ]


def test_the_same_tree_has_no_marks():
    changes = compare(model_of("playtennis"), model_of("playtennis", criterion="gini"))
    assert changes.sentence == "The tree grows the same way as before."
    assert not changes.differs.any()


def test_a_limit_and_a_manual_split_are_given_as_reasons():
    old = model_of("playtennis")
    assert (
        "because the depth limit of 1" in compare(old, model_of("playtennis", max_depth=1)).sentence
    )
    manual = model_of("playtennis", choices=[{"column": "Wind"}])
    assert compare(old, manual).sentence == "At the root: it now takes your split on Wind."


def test_the_step_follows_its_node_or_else_its_nearest_ancestor():
    old = model_of("playtennis")
    sunny, _, rain = old.grown.children(0)
    new = edited(old, 10, "Humidity", "High")
    weak = nearest_step(old, new, Step("leaf", old.grown.children(rain)[0]))
    assert condition(new, new.grown.path(weak.node)) == "Wind = Weak"
    assert nearest_step(old, new, Step("leaf", old.grown.children(sunny)[0])) == Step(
        "split", sunny
    )


def test_only_nodes_that_survive_pruning_are_compared():
    pruned, whole = model_of("contact_lenses"), model_of("contact_lenses", preset="id3")
    changes = compare(whole, pruned)
    assert changes.sentence.endswith("it is now a leaf, because pruning cut its subtree.")
    marked = set(changes.differs.nonzero()[0].tolist())
    assert marked
    assert marked <= set(pruned.tree.leaves())


def test_a_renamed_column_is_the_same_column():
    rows = " / sun,low,y / sun,high,n / rain,low,n / rain,high,n / fog,low,y / fog,high,y"
    old, new = model_of("Sky,Wind,Go" + rows), model_of("Outlook,Wind,Go" + rows)
    changes = compare(old, new)
    assert changes.sentence == "The tree grows the same way as before."
    assert not changes.differs.any()
    assert nearest_step(old, new, Step("compare", 1)) == Step("compare", 1)
    other = model_of("Outlook,Wind,Go" + rows.replace("fog", "snow"))
    assert "Sky is no longer a candidate" in compare(old, other).sentence
