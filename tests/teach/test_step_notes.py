"""A lecturer's notes: on which step each is shown, as the detail and the tree change."""

from dataclasses import replace

import pytest

from dtviz.charts.views import Views
from dtviz.explain.steps import Step
from dtviz.lesson import Choice, Screen, fit
from dtviz.lesson.saved import open_saved, save
from dtviz.stage.stage import DETAILS, Stage
from dtviz.tables.edit import replace_cells
from dtviz.teach import step_notes
from dtviz.teach.step_notes import note_on, set_aside, step_of, written_for
from tests.helpers import model_of

STORIES = [(detail, ask) for detail in DETAILS for ask in (False, True)]
TREES = {
    "multiway": ("playtennis", {}),
    "an empty branch": ("play_outside", {}),
    "groupings": ("playtennis", {"preset": "binary", "categories": "subset"}),
    "a leaf limit": ("weather", {"preset": "cart", "max_leaves": 3}),
    "only a root": ("playtennis", {"max_depth": 0}),
    "kept and cut": ("contact_lenses", {"preset": "c45"}),
    "pre-pruning": ("watermelon", {"prune": "pre_pruning", "validation_rows": "4,5,8,9,11-13"}),
    "regression": ("hours_played", {"prune": "cost_complexity", "alpha": 5}),
}


def steps_of(model, detail="phase", ask=False):
    return Stage(Views(model)).steps(detail, ask)


def noted(model, texts, detail="phase"):
    texts = step_notes.numbered(steps_of(model, detail), texts)
    return model.authored(step_notes=step_notes.rewritten(model, texts, {}))


def regrown(model, **overrides):
    return fit(replace(model.lesson, overrides=overrides))


def told(model, detail="phase"):
    """Each note on the stage, by where its step is and in which phase."""
    stage, found = Stage(Views(model)), {}
    for number in range(len(steps := stage.steps(detail)) + 1):
        if text := stage.part(f"frame/{detail}/0/{number}")["guide"]:
            step = steps.at(number)
            found[text] = (*(turn.branch for turn in model.turns(step.node)), step.phase)
    return found


@pytest.mark.parametrize("tree", TREES)
def test_a_note_on_every_step_is_saved_and_shown_once_at_every_detail(tree):
    model = model_of(TREES[tree][0], **TREES[tree][1])
    fullest = steps_of(model, "candidate", True)
    every = [fullest.at(number) for number in range(len(fullest) + 1)]
    written = model.authored(step_notes=[note_on(model, step, str(step)) for step in every])
    model = fit(open_saved(save(written.lesson, Screen()))[0])
    remarks = step_notes.remarks_of(model)
    assert [remark.step for remark in remarks] == every
    for story in STORIES:
        steps = steps_of(model, *story)
        own = {steps.at(number) for number in range(len(steps) + 1)}
        found = step_notes.by_number(steps, remarks)
        assert sum(map(len, found.values())) == len(every) and set(found) <= {*range(len(own))}
        for number, here in found.items():
            at = steps.at(number)
            for step in (remark.step for remark in here):
                # At the detail of splits, a leaf appears with its parent's split.
                born = story[0] == "split" and at == Step("split", model.grown.parent[step.node])
                assert step == at if step in own else step.node == at.node or born


def test_a_note_on_a_step_that_the_detail_lacks_says_what_it_is_about():
    model = model_of("playtennis")
    model = noted(noted(model, {9: "All play."}), {5: "Weak."}, "candidate")
    assert told(model, "candidate") == {"Weak.": ("candidate",), "All play.": ("Overcast", "leaf")}
    assert told(model)["Wind: Weak."] == ("compare",)
    assert told(model, "split") == {"Wind: Weak. Outlook = Overcast: All play.": ("split",)}


def test_notes_stay_with_their_nodes_as_the_steps_are_renumbered():
    model = noted(model_of("playtennis"), {0: "Hello.", 10: "Wet.", 14: "Gale.", -1: "Bye."})
    before = told(model)
    assert before == {
        "Hello.": ("question",),
        "Wet.": ("Rain", "node"),
        "Gale.": ("Rain", "Strong", "leaf"),
        "Bye.": ("done",),
    }
    assert told(regrown(model, order="breadth_first")) == before
    table = model.lesson.table
    backwards = replace_cells(table, table.cell_rows(list(range(14))[::-1]))
    assert told(fit(replace(model.lesson, table=backwards))) == before


def test_a_note_whose_node_is_gone_waits_for_it():
    model = noted(model_of("playtennis"), {10: "Wet.", 14: "Gale."})
    stump = regrown(model, max_depth=1)
    assert told(stump) == {"Wet.": ("Rain", "leaf")}
    (said,) = step_notes.set_aside_notes(stump)
    assert "“Gale.”" in said and "The leaf at Outlook = Rain and Wind = Strong" in said
    assert told(regrown(stump)) == told(model)


def test_another_threshold_target_or_candidate_is_another_step():
    model = noted(model_of("loan_default", ignore=["Home Owner", "Marital Status"]), {4: "Low."})
    assert written_for(model.lesson.step_notes[0], model.lesson.target).endswith("Income ≤ 97.5")
    moved = fit(replace(model.lesson, choices=(Choice((), "Annual Income", 110),)))
    assert not told(moved) and len(set_aside(moved)) == 1

    model = noted(model_of("playtennis"), {1: "Mixed.", 5: "Weak."}, "candidate")
    assert not told(fit(replace(model.lesson, target="Outlook")), "candidate")
    assert list(told(fit(replace(model.lesson, ignore=("Wind",))), "candidate")) == ["Mixed."]
    assert step_of(fit(replace(model.lesson, ignore=("Outlook",))), model.lesson.step_notes[1]) == (
        Step("candidate", 0, 2)
    )


def test_a_note_on_pruning_waits_while_nothing_is_pruned():
    model = model_of("contact_lenses", preset="c45")
    cut = model.cuts[-1]
    note = note_on(model, Step("weigh", cut.node, len(model.cuts) - 1), "Worth it?")
    model = model.authored(step_notes=[note])
    assert told(model)["Worth it?"][-1] == "weigh"
    assert list(told(model, "split")) == ["Pruning: Worth it?"]
    unpruned = regrown(model, prune="none", collapse=False)
    assert not told(unpruned) and set_aside(unpruned) == {0: note}
