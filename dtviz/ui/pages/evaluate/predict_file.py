"""Upload new rows, and download them with predictions. Rows with the target are scored."""

from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from dtviz.errors import InputError
from dtviz.evaluate.new_rows import Predicted, has_column, predict_rows, read_rows, score_rows
from dtviz.explain import words
from dtviz.lesson import Model
from dtviz.tables import Table
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.pages.evaluate import score_cards
from dtviz.ui.pages.evaluate.parts import heading, html
from dtviz.ui.reading_options import reading_options
from dtviz.ui.workspace import Workspace

PREVIEW, PREVIEW_COLUMNS = 100, 30


def show(work: Workspace, model: Model) -> None:
    needed = [words.clip(model.encoded.features[column].name, 24) for column in model.used_columns]
    needs = f"The file needs {words.listed(needed, most=10)}. " if needed else ""
    scored = f"If it has {words.clip(model.lesson.target, 24)}, the tree is scored on it too."
    heading("Predict new rows", f"{needs}The predictions are added to its columns. {scored}")
    widgets.uploader("New rows", "new_rows", _take, label_visibility="collapsed")
    if (file := state.get("evaluate_upload")) is None:
        return
    (name, data), given = file, state.get("evaluate_reading")
    rows = state.kept("evaluate_rows", (file, dict(given)), partial(_read, name, data, given))
    _result(model, name, rows)
    table = None if isinstance(rows, str) else rows
    for note in table.file_notes if table else ():
        widgets.say(note)
    with st.expander("Read it another way"):
        # These follow the tree's own table.
        unused = ("missing", "merge_case", "day_first")
        reading_options("new_rows_reading", given, given.update, table, unused)


def _take(name: str, data: bytes) -> None:
    state.put("evaluate_upload", (name, data))
    state.put("evaluate_reading", {})


def _read(name: str, data: bytes, given: dict[str, Any]) -> Table | str:
    try:
        return read_rows(name, data, **given)
    except InputError as error:
        return str(error)


def _result(model: Model, name: str, rows: Table | str) -> None:
    try:
        if isinstance(rows, str):
            raise InputError(rows)
        predicted = state.kept("evaluate_file", (model, rows), partial(predict_rows, model, rows))
    except InputError as error:
        widgets.say(f"“{name}” cannot be predicted. {error}", "problem")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.say(_summary(predicted))
        widgets.download(
            "Download with predictions",
            "download_predictions",
            predicted.csv,
            f"{PurePath(rows.name).stem}-predicted.csv",
            "text/csv",
            type="primary",
        )
    beside = _scores(model, rows) if has_column(rows, model.lesson.target) else None
    # Not st.dataframe, whose toolbar covers the button and would download only the rows shown.
    heads, *cells = predicted.preview(PREVIEW, PREVIEW_COLUMNS)
    with beside or st.container():
        html("preview.html", heads=heads, rows=cells, added=len(predicted.added.columns))


def _scores(model: Model, rows: Table) -> st.delta_generator.DeltaGenerator | None:
    """Gives the column beside the confusion matrix."""
    try:
        score = state.kept("evaluate_file_score", (model, rows), partial(score_rows, model, rows))
    except InputError as error:
        widgets.say(f"The rows are not scored. {error}", "note")
        return None
    score_cards.figure_cards(model, "test", score)
    with (beside := score_cards.errors(model, "test", score)):
        if left_out := rows.n_rows - len(score.rows):
            widgets.say(f"Not scored, having no target or no weight: {words.count(left_out)}.")
        if new := score.classes[len(model.encoded.classes) :]:
            named = words.listed([words.clip(label, 24) for label in new], most=4)
            widgets.say(f"Classes that the tree never saw, and so always gets wrong: {named}.")
    return beside


def _summary(predicted: Predicted) -> str:
    rows = predicted.rows
    shown = f"; the first {PREVIEW} are shown" if rows.n_rows > PREVIEW else ""
    told = [f"“{rows.name}”: {words.count(rows.n_rows)} predicted{shown}."]
    if len(rows.columns) > PREVIEW_COLUMNS:
        told.append(f"Of its {len(rows.columns):,} columns, the first {PREVIEW_COLUMNS} are shown.")
    if predicted.blanks:
        told.append(f"Blanks in a column that the tree tests: {words.count(predicted.blanks)}.")
    if predicted.unseen:
        counts = [
            f"{words.clip(name, 24)} in {words.count(n)}" for name, n in predicted.unseen.items()
        ]
        told.append(
            f"Categories never seen: {words.listed(counts, most=4)}. "
            "A node that meets one gives its own answer."
        )
    return " ".join(told)
