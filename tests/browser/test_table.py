"""The Table page, and coming back after a reload."""

from playwright.sync_api import expect

from tests.browser.driver import App, free_port, running_app
from tests.browser.grid_driver import cell, downloaded, enter, has_names, panel, paste, settled

FRUIT = "Gewicht;Farbe;Reif\n1,5;rot;nein\n2,5;gelb;nein\n10,5;rot;ja\n"


def test_edits_outlast_a_change_of_page_an_example_and_a_bad_upload(app):
    app.visit("Table")
    enter(app, 0, 1, "Snow\nFog\nHail")  # the last one is never confirmed
    app.visit("Grow")
    expect(app.page.locator(".dt-stage")).to_be_visible()
    app.page.wait_for_function("sessionStorage['dtviz.table']?.includes('Hail')")
    app.go(3)
    app.upload("bad.csv", b"%PDF-1.7")
    expect(app.page.get_by_role("alert").filter(has_text="PDF")).to_be_visible()
    app.at_step(3)
    app.visit("Table")
    app.choose("example", "XOR")
    app.click("Undo")
    for row, text in enumerate(["Snow", "Fog", "Hail"]):
        expect(cell(app, row, 1)).to_have_text(text)


def test_a_download_holds_the_cell_that_was_being_typed(near_and_far_app):
    app = near_and_far_app
    app.visit("Table")
    enter(app, 0, 1, "Snow")
    with app.page.expect_download() as download:
        app.click("Download CSV")
    assert "Snow" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_block_with_headings_pasted_into_a_new_table_keeps_them(app):
    app.visit("Table")
    app.click("New table")
    has_names(app, "A", "B", "Class")
    paste(app, 0, 0, "Age\tBuy\n30\tyes\n50\tno\n")
    has_names(app, "Age", "Buy")


def test_a_refused_file_can_be_read_another_way(app):
    app.upload("one line.csv", "Colour,Ripe\n")
    app.click("Read it another way")
    expect(app.page.get_by_role("dialog")).to_be_visible()
    app.press("End")
    assert app.idle().step == 0
    app.type_in("retry_header", 7)
    app.click("Read it")
    expect(app.page.get_by_role("dialog")).to_contain_text("Row 7 cannot be the header")
    app.type_in("retry_header", 0)
    app.click("Read it")
    expect(app.page.get_by_role("dialog")).to_be_hidden()
    app.visit("Table")
    expect(cell(app, 0, 1)).to_have_text("Ripe")


def test_from_nothing_to_a_tree(near_and_far_app):
    app = near_and_far_app
    app.visit("Table")
    app.click("New table")
    has_names(app, "A", "B", "Class")
    rows = [[str(n), "<b>x</b>", "ab"[n > 3]] for n in range(8)]
    enter(app, 0, 0, "".join("\t".join(row) + "\n" for row in rows))
    settled(app)
    expect(app.page.locator(".st-key-table_picture")).to_contain_text("3.5")
    expect(cell(app, 7, 1)).to_have_text("<b>x</b>")
    cell(app, 0, 0).hover()
    app.page.locator('[data-row="0"] button').click()
    paste(app, 6, 2, "b\t=1+1\na\t2.5\n")
    lines = downloaded(app)
    assert lines[:2] == ['A,B,Class,"Column 4"', "1,<b>x</b>,a,"]
    assert lines[-2:] == ['7,<b>x</b>,b,"\'=1+1"', ",,a,2.5"]
    cell(app, 0, 0).click()
    app.press("Control+z")
    has_names(app, "A", "B", "Class")


def test_quick_edits_keep_the_scroll_and_the_focus(app):
    app.upload("long.csv", "x,y\n" + "".join(f"{n},{'ab'[n > 900]}\n" for n in range(2000)))
    app.visit("Table")
    grid = app.page.locator(".tb-grid")
    grid.evaluate("grid => grid.scrollTop = 32000")
    enter(app, 1001, 1, "c\n" * 10)
    settled(app)
    assert grid.evaluate("grid => grid.scrollTop") == 32000
    expect(app.page.get_by_label("y, row 1012")).to_be_focused()
    assert [line for line in downloaded(app) if "c" in line] == [
        f"{n},c" for n in range(1001, 1011)
    ]
    app.press("Escape")
    cell(app, 1001, 0).click()
    app.press("Control+End", "1", "Enter")
    expect(app.page.get_by_role("alert").filter(has_text="2,000 rows")).to_be_visible()
    expect(cell(app, 2000, 0)).to_have_text("Add a row")


def test_columns_of_a_pasted_table(app):
    app.visit("Table")
    app.click("Paste a table")
    app.page.get_by_role("dialog").get_by_role("textbox").fill(
        "gene\tn\ty\nAA\t1\tp\nAa\t2\tq\nb\t3\tq"
    )
    app.click("Use this table")
    has_names(app, "gene", "n", "y")
    app.page.locator(".tb-head button").first.click()
    app.click("Merge them")
    expect(cell(app, 1, 0)).to_have_text("AA")
    app.choose("column_order", "b")
    app.press("Escape")
    expect(app.page.locator(".tb-profile span[title]")).to_have_text(["b", "AA"])
    app.type_in("column_name", "n")
    expect(app.page.get_by_role("alert").filter(has_text="already")).to_be_visible()
    app.type_in("column_name", "![](x)")
    app.choose("column", "n")
    app.choose("column_kind", "Categories")
    expect(app.page.locator(".tb-head button").nth(1)).to_contain_text("category")
    app.click("Delete column")
    has_names(app, "![](x)", "y")
    app.click("Add a column")
    has_names(app, "![](x)", "y", "Column 3")


def test_an_upload_is_read_another_way(app):
    app.upload("fruit.csv", FRUIT)
    app.visit("Table")
    app.choose("target", "Farbe")
    expect(cell(app, 2, 0)).to_have_text("10,5")
    enter(app, 0, 1, "blau\n")
    settled(app)
    panel(app, "File")
    expect(app.page.get_by_text("without your edits")).to_be_visible()
    app.type_in("reading_encoding", "nonsense")
    expect(app.page.get_by_role("alert").filter(has_text="no encoding")).to_be_visible()
    expect(cell(app, 0, 1)).to_have_text("blau")
    app.type_in("reading_header", 0)
    has_names(app, "Column 1", "Column 2", "Column 3")
    app.click("Go back to the guesses")
    app.idle()
    markers = app.page.locator(".st-key-reading_missing input")
    markers.fill("gelb")
    markers.press("Enter")
    expect(cell(app, 1, 1)).to_have_text("")
    expect(cell(app, 2, 0)).to_have_text("10,5")


def test_a_reload_and_a_restart_come_back_to_the_same_work(browser):
    def same_work():
        app.at_step(4)
        expect(app.page.locator(".st-key-max_depth input")).to_have_value("2")
        expect(app.status).to_contain_text("edited")
        app.visit("Table")
        expect(cell(app, 0, 1)).to_have_text("Snow")

    with running_app(port=(port := free_port())) as server:
        app = App(browser, server.url).open("?example=playtennis")
        app.type_in("max_depth", 2)
        app.visit("Table")
        enter(app, 0, 1, "Snow\n")
        settled(app)
        app.visit("Grow")
        app.go(4)
        app.page.reload()
        same_work()
    enter(app, 2, 1, "Fog\n")  # while nothing answers
    with running_app(port=port) as server:
        app.page.wait_for_function("sessionStorage['dtviz.table'].includes('Fog')", timeout=60_000)
        assert [line.split(",")[1] for line in downloaded(app)[1:4]] == ["Snow", "Sunny", "Fog"]
        expect(app.page.locator(".st-key-max_depth input")).to_have_value("2")
        app.close()
        assert app.faults == []
        assert "Traceback" not in server.new_output()


def test_a_file_too_large_for_the_tab_is_asked_for_again(app):
    text = "a,b,y\n" + "".join(f"{n % 7},{'long' * 50}{n % 2},{n % 3}x\n" for n in range(30_000))
    app.upload("large.csv", text)
    app.choose("target", "b")
    app.visit("Table")
    expect(app.page.get_by_text("These are the first 200")).to_be_visible()
    app.page.wait_for_function("""sessionStorage['dtviz.record'].includes('target\\\\":\\\\"b')""")
    app.page.reload()
    expect(app.page.get_by_text("too large to keep")).to_be_visible()
    app.idle()
    app.upload("large.csv", text)
    expect(app.page.locator(".tb-head button").nth(1)).to_contain_text("target")
    expect(app.page.get_by_text("30,000 rows, 3 columns")).to_be_visible()
