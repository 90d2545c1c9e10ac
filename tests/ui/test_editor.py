"""The Table page's editor, without a browser."""

from dtviz.tables import edit, read_text
from dtviz.tables.values.cells import texts_of
from dtviz.ui.pages.table.editor import Editor, Request
from dtviz.ui.pages.table.remarks import remarks
from dtviz.ui.typed_tables import MOST_TABLES
from dtviz.ui.workspace import Workspace


def test_requests_follow_their_column_and_are_carried_out_once():
    work, editor = Workspace.of_example("playtennis"), Editor()
    ids = editor.marks_of(work.lesson.table).ids
    editor.rename(work, ids["Outlook"], "Sky")
    editor.rename(work, ids["Wind"], "Outlook")
    editor.change_column(work, ids["Outlook"], edit.move_column, -1)
    for _ in range(2):
        editor.delete_column(work, ids["Day"])
        editor.take(
            work,
            [
                Request(1, "delete", 0, ids["Outlook"]),
                Request(2, "set", 0, ids["Outlook"], "Snow"),
                Request(3, "set", 0, ids["Day"], "gone"),
            ],
        )
    table = work.lesson.table
    assert list(table.columns) == ["Sky", "Temperature", "Humidity", "Outlook", "PlayTennis"]
    assert (table.n_rows, table.cell_rows([0])) == (13, [["Snow", "Hot", "High", "Strong", "No"]])


def test_only_the_last_few_typed_tables_are_kept():
    work, editor = Workspace.of_example("playtennis"), Editor()
    for number in range(MOST_TABLES + 2):
        work.start_table(edit.blank_table())
        editor.rename(work, editor.chosen(work.lesson.table), f"x{number}")
    work.start_example("xor")
    typed = editor.typed_tables
    typed.follow(work)
    assert [table.title for table in typed.closed] == [f"x{n}, B, Class" for n in (6, 5, 4, 3, 2)]
    typed.reopen(work, typed.closed[1].key)
    assert list(work.lesson.table.columns) == ["x5", "B", "Class"]
    assert len(typed.closed) == MOST_TABLES - 1


def test_a_cell_says_how_it_was_read_where_its_text_does_not():
    table = read_text(
        "n;day;word\n1,5;01/02/2024;Golf\n4.125;25/02/2024;Golf\nten;03/03/2024;golf",
        kinds={"n": "number"},
        merge_case=False,
    )
    found = [remarks(column, texts_of(column.cells()), {}) for column in table.columns.values()]
    assert found == [{1: "→ 4125", 2: "→ missing"}, {0: "→ 2024-02-01"}, {2: "≠ Golf"}]
