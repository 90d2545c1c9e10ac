"""Upload new rows, and download them with predictions."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from dtviz.errors import InputError
from dtviz.evaluate.new_rows import Predicted, predict_rows, read_rows
from dtviz.explain import words
from dtviz.lesson import Model
from dtviz.tables import Table
from dtviz.ui import state, widgets
from dtviz.ui.evaluate.parts import heading
from dtviz.ui.workspace import Workspace

PREVIEW = 100


def show(work: Workspace, model: Model) -> None:
    needed = [words.clip(model.features[column].name, 24) for column in model.used_columns]
    needs = f"The file needs {words.listed(needed, most=10)}. " * bool(needed)
    heading("Predict new rows", f"{needs}All its columns are kept, and the predictions are added.")
    widgets.uploader("New rows", "new_rows", _take, label_visibility="collapsed")
    rows: Table | None = state.get("evaluate_rows")
    if rows is None:
        return
    try:
        predicted = state.kept("evaluate_file", (model, rows), partial(predict_rows, model, rows))
    except InputError as error:
        widgets.say(f"“{rows.name}” cannot be predicted. {error}", "problem")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.say(_summary(predicted))
        st.download_button(
            "Download with predictions",
            predicted.csv,
            f"{PurePath(rows.name).stem}-predicted.csv",
            "text/csv",
            key="download_predictions",
            type="primary",
            on_click="ignore",
        )
    st.dataframe(
        predicted.preview(PREVIEW), hide_index=True, height=min(360, 38 + 35 * rows.n_rows)
    )
    for note in rows.file_notes:
        widgets.say(note)


def _take(name: str, data: bytes) -> None:
    state.put("evaluate_rows", read_rows(name, data))


def _summary(predicted: Predicted) -> str:
    rows = predicted.rows
    shown = f"; the first {PREVIEW} are shown" * (rows.n_rows > PREVIEW)
    told = [f"“{rows.name}”: {words.count(rows.n_rows)} predicted{shown}."]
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
