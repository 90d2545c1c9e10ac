"""The Table page: the cells on the left; the tree, a column, the notes or the file on the right."""

from functools import partial

import streamlit as st

from dtviz.charts.views import Picture, Views
from dtviz.errors import InputError
from dtviz.explain import words
from dtviz.explain.steps import Step
from dtviz.tables import edit, read_text, to_csv
from dtviz.tables.limits import MAX_EDITABLE_ROWS
from dtviz.ui import player, widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import page_style
from dtviz.ui.pages.table import column_panel, file_panel, grid
from dtviz.ui.pages.table.editor import after_requests, editor
from dtviz.ui.workspace import Origin, Workspace

MOST_NOTES = 100
TREE_SIZE = (360, 360)  # a little over the card, for slightly smaller type


def page() -> None:
    work = state.workspace()
    page_style("table", __name__)
    file_panel.notice(work)
    with st.container(key="table_bar", horizontal=True, vertical_alignment="center"):
        _tools(work)
    with st.container(key="table_body", horizontal=True):
        with st.container(key="table_cells"):
            grid.show(work)
            widgets.say(_hint(work))
        with st.container(key="table_side", width=330):
            _side(work)


def _tools(work: Workspace) -> None:
    table = work.lesson.table
    undo, redo = after_requests(work.undo), after_requests(work.redo)
    st.button("Undo", key="table_undo", on_click=undo, disabled=not work.can_undo)
    st.button("Redo", key="table_redo", on_click=redo, disabled=not work.can_redo)
    st.button("Add a column", on_click=after_requests(editor().add_column, work))
    if table.n_rows <= MAX_EDITABLE_ROWS:
        with st.container(key="table_names", horizontal=True, width="content"):
            to_names = after_requests(editor().first_row_to_names, work)
            st.button("Row 1 to names", on_click=to_names, disabled=not table.n_rows)
            st.button("Names to row 1", on_click=after_requests(editor().names_to_first_row, work))
    st.button("New table", on_click=after_requests(_new_table, work))
    if st.button("Paste a table"):
        _paste(work)
    name = f"{work.file_stem}.csv"
    widgets.download("Download CSV", "download_table", partial(to_csv, table), name, "text/csv")
    grid.pager(work)


def _new_table(work: Workspace) -> None:
    work.start_table(edit.blank_table())


@st.dialog("Paste a table", width="medium")
def _paste(work: Workspace) -> None:
    with st.form("paste", border=False):
        text = st.text_area(
            "Cells from a spreadsheet, a slide, Markdown or CSV, with the column names first",
            height=280,
        )
        if st.form_submit_button("Use this table", type="primary"):
            try:
                work.start_table(read_text(text), Origin(file=text.encode(errors="replace")))
            except InputError as error:
                widgets.say(str(error), "problem")
            else:
                editor().typed_tables.add(work)
                st.rerun()


def _hint(work: Workspace) -> str:
    table = work.lesson.table
    size = f"{words.count(table.n_rows)}, {words.count(len(table.kinds), 'column')}."
    if table.n_rows > MAX_EDITABLE_ROWS:
        return (
            f"{size} These are the first {grid.PREVIEW_ROWS}. "
            f"Cells can be edited in tables of up to {MAX_EDITABLE_ROWS:,} rows."
        )
    return f"{size} Click a cell or a heading to change it, or a number to hold its row out."


def _side(work: Workspace) -> None:
    notes = [*work.lesson.table.notes, *(work.model.notes if work.model else [])]
    titles = {"tree": "Tree", "column": "Column", "notes": "Notes", "file": "File"}
    widgets.bound(
        st.segmented_control,
        "Beside the table",
        "table_panel",
        editor().panel,
        partial(setattr, editor(), "panel"),
        options=list(titles),
        format_func=titles.get,
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    with st.container(key="table_news"):
        if work.model and work.news:
            widgets.say(" ".join(work.news), "note")
    with st.container(key=f"table_panel_{editor().panel}"):
        match editor().panel:
            case "tree":
                _tree(work, len(notes))
            case "column":
                column_panel.show(work)
            case "notes":
                _notes(notes)
            case _:
                file_panel.show(work)


def _tree(work: Workspace, notes: int) -> None:
    if not (work.model and (stage := work.stage)):
        widgets.say("The tree appears here as soon as one can be grown, and follows every edit.")
        return

    def finished() -> Picture:
        views = Views(stage.model, stage.views.differs, size=TREE_SIZE)
        return views.picture("sunburst", views.state(Step("done")))

    player.picture(state.kept("table_tree", stage, finished), "table_picture", 380)
    leaves = words.count(len(work.model.tree.leaves()), "leaf", "leaves")
    widgets.say(f"The finished tree, with {leaves}. It follows every edit.")
    if notes:
        label = f"See {words.count(notes, 'note')} on this table"
        st.button(label, key="see_notes", on_click=setattr, args=(editor(), "panel", "notes"))


def _notes(notes: list[str]) -> None:
    for note in notes[:MOST_NOTES] or ["Nothing was guessed or set aside."]:
        widgets.say(note)
    if len(notes) > MOST_NOTES:
        widgets.say(f"And {len(notes) - MOST_NOTES:,} more.")
