"""The sidebar: the table, the target and the method."""

from dataclasses import replace
from typing import Literal

import streamlit as st

from dtviz.explain import words
from dtviz.learn.settings import PRESET, TASK
from dtviz.lesson import Lesson
from dtviz.tables import EXAMPLES
from dtviz.teach.guides import GUIDES
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.lesson_changes import with_preset, with_target
from dtviz.ui.pages.table.editor import editor
from dtviz.ui.sidebar import rows_panel, settings_panel
from dtviz.ui.uploads import arrive, read_again
from dtviz.ui.workspace import Workspace

OWN = ""  # stands for the user's own table among the examples


def sidebar(work: Workspace) -> None:
    with st.sidebar:
        _table(work)
        _target(work)
        rows_panel.guessed_columns(work)
        lesson = work.lesson
        widgets.option(
            PRESET, "preset", lesson.preset, lambda preset: work.change(with_preset(lesson, preset))
        )
        settings_panel.size_limits(work)
        _columns(work)
        rows_panel.folded(work)
        settings_panel.folded(work)
        _guides(work)


def _table(work: Workspace) -> None:
    table = work.lesson.table
    titles = {key: example.title for key, example in EXAMPLES.items()}
    edited = " (edited)" if work.origin.example or table.name in titles.values() else ""
    options = {} if work.example else {OWN: table.name + edited}
    typed = editor().typed_tables
    typed.follow(work)
    options |= {closed.key: f"Reopen {closed.title}" for closed in typed.closed} | titles

    def choose(key: str) -> None:
        if key in EXAMPLES:
            work.start_example(key)
        else:
            typed.reopen(work, key)

    widgets.select("Table", "example", work.example or OWN, options, choose)
    if table.sheets:
        _sheet(work)
    widgets.uploader(
        "Upload a table or a saved lesson",
        "upload",
        arrive,
        help="CSV, TSV, Excel, ODS, ARFF, Parquet, or a lesson saved from the Export page.",
    )
    if table.notes:
        with st.expander(f"{words.count(len(table.notes), 'note')} on reading it"):
            for note in table.notes[:20]:
                widgets.say(note)
            st.caption("The Table page can read it another way.")


def _sheet(work: Workspace) -> None:
    table, gone = work.lesson.table, work.origin.file is None
    widgets.select(
        "Sheet (upload it again for another)" if gone else "Sheet",
        "sheet",
        table.reading.sheet,
        {sheet: sheet for sheet in table.sheets},
        lambda sheet: read_again(work, sheet=sheet),
        disabled=gone,
    )


def _target(work: Workspace) -> None:
    lesson = work.lesson
    label = (
        "Target (a guess: check it)" if lesson.target == work.origin.guessed_target else "Target"
    )
    names = {name: name for name in lesson.table.kinds}
    widgets.select(label, "target", lesson.target, names, work.pick_target)
    if lesson.table.kinds[lesson.target] == "number" and lesson.target not in lesson.categorical:
        widgets.bound(
            st.segmented_control,
            "Predict it as",
            "task",
            "regression" if lesson.regression else "classification",
            lambda task: work.change(with_target(lesson, lesson.target, task)),
            options=list(TASK.choices),
            format_func=TASK.choices.get,
            required=True,
            width="stretch",
        )


def _keeping(lesson: Lesson, names: list[str]) -> tuple[str, ...] | Literal["all"]:
    return lesson.keep if lesson.keep == "all" else tuple(sorted({*lesson.keep, *names}))


def _set_aside(work: Workspace) -> None:
    lesson = work.lesson
    if aside := list(lesson.set_aside):
        names = words.listed([words.clip(name, 24) for name in aside], most=6)
        why = (
            next(iter(lesson.set_aside.values()))
            if len(aside) == 1
            else "look like IDs or free text"
        )
        widgets.say(f"Set aside: {names} {why}.")
        st.button(
            f"Bring {'it' if len(aside) == 1 else 'them'} back",
            key="bring_back",
            on_click=lambda: work.change(replace(lesson, keep=_keeping(lesson, aside))),
            width="stretch",
        )


def _columns(work: Workspace) -> None:
    lesson = work.lesson
    spoken_for = (lesson.target, lesson.weight_column, lesson.set_column)
    others = [name for name in lesson.table.kinds if name not in spoken_for]
    unused = set(others) - set(lesson.columns)

    def leave_out(names: list[str]) -> None:
        left_out = set(names)
        ignore = tuple(name for name in others if name in left_out and name not in lesson.set_aside)
        back = [name for name in unused if name not in left_out]
        work.change(replace(lesson, ignore=ignore, keep=_keeping(lesson, back)))

    title = f"Columns: {len(lesson.columns):,} of {len(others):,} used"
    panel = widgets.panel(title, "columns_panel")
    if not panel.open:
        return
    with panel:
        _set_aside(work)
        chosen = [name for name in others if name in unused]
        widgets.bound(
            st.multiselect,
            "Leave out",
            "ignore",
            chosen,
            leave_out,
            options=others,
            placeholder="None",
        )


def _guides(work: Workspace) -> None:
    current = work.screen.guide if work.screen.guide in GUIDES else None
    options = {key: guide.title for key, guide in GUIDES.items() if guide.listed or key == current}

    def choose(key: str | None) -> None:
        if key:
            work.start_guide(key)
            state.open_page("Grow")
        else:
            work.leave_guide()

    widgets.select(
        "Guided lesson",
        "guide",
        current,
        options,
        choose,
        index=None,
        placeholder="Choose one",
    )
