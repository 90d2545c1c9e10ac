"""No edit is lost, doubled or changed in silence, however quick the hand or slow the connection."""

import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from dtviz.lesson import Lesson, Screen
from dtviz.lesson.saved import save
from tests.browser.grid_driver import cell, downloaded, enter, has_names, paste, settled

WORDS = (
    "Sky\tWind\tPlay\nsun\tlow\tyes\nsun\thigh\tno\nrain\tlow\tyes\nrain\thigh\tno\nfog\tlow\tno"
)
NAMES = ("Day", "Outlook", "Temperature", "Humidity", "Wind", "PlayTennis")


@pytest.fixture
def app(near_and_far_app):
    """PlayTennis on the Table page: once directly, and once over 100 ms of delay."""
    near_and_far_app.visit("Table")
    has_names(near_and_far_app, *NAMES)
    return near_and_far_app


def heading(app, position):
    return app.page.locator(".tb-head button").nth(position)


def open_column(app, position, name):
    heading(app, position).click()
    field = app.page.locator(f'.st-key-column_name input[value="{name}"]')
    expect(field).to_be_visible()
    return field


def new_table(app):
    app.click("New table")
    has_names(app, "A", "B", "Class")


def has_target(app, name):
    expect(app.page.locator(".tb-head button:has(em) b")).to_have_text(name)


def has_rows(app, count):
    settled(app)
    expect(app.page.locator(".tb-rows .tb-row:not(.tb-spare)")).to_have_count(count)


def test_a_rename_and_the_edits_right_behind_it_are_all_made(app):
    open_column(app, 1, "Outlook").fill("Sky")
    enter(app, 0, 1, "Snow\nFog\n")
    settled(app)
    open_column(app, 2, "Temperature").fill("Heat")
    open_column(app, 3, "Humidity").fill("Damp")
    open_column(app, 4, "Wind")
    app.click("Move left")
    enter(app, 0, 0, "first\n")
    settled(app)
    assert downloaded(app)[:3] == [
        "Day,Sky,Heat,Wind,Damp,PlayTennis",
        "first,Snow,Hot,Weak,High,No",
        "D2,Fog,Hot,Strong,High,No",
    ]
    expect(app.page.locator(".dt-say-problem")).to_have_count(0)


def test_names_are_typed_straight_into_the_headings(app):
    new_table(app)
    heading(app, 0).click()
    for text in ("Sky", "Wind", "Play", "sun"):
        app.page.keyboard.type(text)
        app.press("Tab")
    has_names(app, "Sky", "Wind", "Play")
    expect(cell(app, 0, 0)).to_have_text("sun")
    heading(app, 0).click()
    app.page.keyboard.type("Oops")
    app.press("Escape")
    heading(app, 1).click()
    app.page.keyboard.type("Gale")
    app.page.reload()
    has_names(app, "Sky", "Gale", "Play")


def test_a_double_click_deletes_one_and_an_undo_can_be_redone(app):
    app.choose("example", "XOR")
    app.click("Undo")
    has_names(app, *NAMES)
    app.click("Redo")
    has_rows(app, 4)
    app.choose("example", "PlayTennis")
    has_names(app, *NAMES)
    cell(app, 0, 0).hover()
    app.page.locator('[data-row="0"] button').dblclick(delay=60)
    has_rows(app, 13)
    open_column(app, 1, "Outlook")
    app.page.get_by_role("button", name="Delete column").dblclick(delay=150)
    app.idle()
    has_names(app, "Day", *NAMES[2:])
    app.press("Control+z")  # outside the grid too
    has_names(app, *NAMES)
    cell(app, 0, 0).click()
    app.press(*["Control+z"] * 3)
    has_rows(app, 14)
    app.press("Control+y")
    has_rows(app, 13)
    app.press("Control+Shift+Z")
    has_names(app, "Day", *NAMES[2:])


def test_a_reload_loses_no_edit_and_no_typed_table(app):
    new_table(app)
    enter(app, 0, 0, "1\tx\tyes\n2\ty\tno\n3\tz\tno\n")
    cell(app, 0, 0).click()
    app.press("Control+Delete")
    enter(app, 1, 1, "last")  # never confirmed
    app.page.reload()
    expect(cell(app, 1, 1)).to_have_text("last")
    has_rows(app, 3)
    open_column(app, 0, "A").fill("Size")
    app.press("Enter")
    app.page.reload()
    has_names(app, "Size", "B", "Class")
    new_table(app)
    enter(app, 0, 0, "other")
    app.choose("example", "XOR")
    app.page.reload()
    has_rows(app, 4)
    app.choose("example", "Reopen Size, B, Class")
    expect(cell(app, 1, 1)).to_have_text("last")
    app.open("?example=iris").visit("Table")
    app.choose("example", "Reopen A, B, Class")
    expect(cell(app, 0, 0)).to_have_text("other")
    app.choose("example", "Reopen Size, B, Class")
    has_names(app, "Size", "B", "Class")


def test_pasted_markdown_and_the_target_of_a_new_table(app):
    new_table(app)
    paste(app, 1, 1, "| a | b | c |\n|---|:-:|---|\n| **d** | e | f |\n")
    assert downloaded(app)[2:4] == [",a,b,c", ",d,e,f"]
    has_target(app, "Column 4")
    app.click("Add a column")
    has_target(app, "Column 5")
    expect(cell(app, 0, 4)).to_contain_class("tb-target")
    app.click("Move left")
    has_names(app, "A", "B", "Class", "Column 5", "Column 4")
    has_target(app, "Column 4")
    open_column(app, 1, "B")
    app.click("Make target")
    app.click("Add a column")
    expect(heading(app, 5)).to_be_visible()
    has_target(app, "B")


def test_headings_over_a_few_rows_of_words_are_names_and_one_click_changes_that(app):
    new_table(app)
    paste(app, 0, 0, WORDS)
    has_names(app, "Sky", "Wind", "Play")
    app.page.get_by_role("button", name="Names to row 1").dblclick(delay=60)
    has_rows(app, 6)
    expect(cell(app, 0, 0)).to_have_text("Sky")
    app.click("Row 1 to names")
    has_names(app, "Sky", "Wind", "Play")
    assert downloaded(app) == WORDS.replace("\t", ",").splitlines()


def test_what_is_typed_stays_or_the_cell_says_how_it_was_read(app):
    app.upload("sport.csv", "Sport;Hours;Fun\nTennis;1,5;a\nTennis;2,5;b\nGolf;3,5;a\nGolf;1;b\n")
    has_names(app, "Sport", "Hours", "Fun")
    enter(app, 0, 0, "TENNIS\t2.75\nTENNIS\t4.125\nNA\n")
    enter(app, 0, 2, "NA\n")
    settled(app)
    expected = ["TENNIS", "TENNIS", "NA → missing", "Golf"]
    for row, text in enumerate(expected):
        expect(cell(app, row, 0)).to_have_text(text)
    expect(cell(app, 0, 1)).to_have_text("2.75")
    expect(cell(app, 1, 1).locator("small")).to_have_text("→ 4125")
    assert cell(app, 1, 1).evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    cell(app, 0, 0).click()
    app.press("Control+Delete")
    has_rows(app, 3)
    expect(cell(app, 1, 0)).to_have_text("NA → missing")


def test_no_branch_is_drawn_for_a_value_that_no_used_row_has(app):
    enter(app, 0, 1, "Sunyn\n")
    open_column(app, 1, "Outlook")
    app.choose("column_order", "Sunyn")
    app.press("Escape")
    enter(app, 0, 1, "Sunny\n")
    enter(app, 14, 1, "Snow\n")
    settled(app)
    app.visit("Grow")
    app.page.wait_for_selector(".dt-stage[data-step]")
    app.go(app.steps)
    expect(app.stage).to_contain_text("Overcast")
    expect(app.stage).not_to_contain_text("Sunyn")
    expect(app.stage).not_to_contain_text("Snow")


def test_the_sidebar_offers_a_workbook_s_sheets_and_a_refusal_keeps_the_table(new_app):
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        for name in ("Spring", "Autumn"):
            frame = pd.DataFrame({name: [1, 2, 3], "y": list("aab")})
            frame.to_excel(writer, sheet_name=name, index=False)
    app = new_app()
    app.upload("seasons.xlsx", book.getvalue())
    sheet = app.sidebar.locator(".st-key-sheet").get_by_role("combobox")
    expect(sheet).to_have_value("Spring")
    app.choose("sheet", "Autumn")
    app.visit("Table")
    app.upload("letter.pdf", b"%PDF-1.7")
    expect(app.page.get_by_role("alert").filter(has_text="PDF")).to_be_visible()
    has_names(app, "Autumn", "y")
    app.page.wait_for_function("sessionStorage['dtviz.record'].includes('\"sheet\":\"Autumn')")
    app.page.reload()
    expect(sheet).to_have_value("Autumn")


def test_a_guided_or_saved_lesson_opens_on_grow(new_app):
    app = new_app()
    app.visit("Export")
    app.upload("xor.dtviz.json", save(Lesson.example("xor"), Screen(step=2)))
    app.at_step(2)
    app.visit("Evaluate")
    app.sidebar.locator(".st-key-guide").get_by_role("combobox").click()
    app.page.get_by_role("option").first.click()
    expect(app.stage).to_be_visible()


def test_a_refused_workbook_offers_its_sheets_by_name(new_app):
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        for name in ("Spring", "Autumn"):
            pd.DataFrame(columns=[name, "y"]).to_excel(writer, sheet_name=name, index=False)
    app = new_app()
    app.upload("headings.xlsx", book.getvalue())
    app.click("Read it another way")
    app.choose("retry_sheet", "Autumn")
    app.type_in("retry_header", 0)
    app.click("Read it")
    expect(app.sidebar.locator(".st-key-sheet").get_by_role("combobox")).to_have_value("Autumn")
