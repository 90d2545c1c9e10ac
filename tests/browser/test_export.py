import struct
from dataclasses import replace
from xml.etree import ElementTree

from click.testing import CliRunner
from playwright.sync_api import expect

from dtviz.cli import main
from dtviz.export.formats import FORMATS
from dtviz.lesson import Lesson, Screen, fit
from dtviz.lesson.saved import save
from dtviz.tables import edit
from tests.browser.driver import App, free_port, running_app
from tests.export.test_offline import has_rows


def words_in(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return " ".join("".join(text.itertext()) for text in texts)


def test_a_saved_lesson_gives_back_the_same_screen(new_app):
    app = new_app("?example=weather&step=2")
    app.bars.filter(has_text="windy").click()
    app.click("Split here instead")
    expect(app.status).to_contain_text("Reset to the algorithm")
    app.idle().view("Treemap")
    app.go(5)
    screen = app.page.locator(".dt-say, .dt-panel, .dt-count, .dt-crumbs").all_inner_texts()
    app.visit("Export")
    app.pick("Save")
    name, data = app.download("Save (")

    other = new_app()
    other.upload(name, data)
    other.at_step(5)
    expect(other.stage).to_have_attribute("data-view", "treemap")
    assert (
        other.page.locator(".dt-say, .dt-panel, .dt-count, .dt-crumbs").all_inner_texts() == screen
    )


def test_an_edited_example_is_not_taken_for_the_example(app):
    example = Lesson.example("playtennis")
    edited = replace(example, table=edit.set_cell(example.table, 0, "Outlook", "Foggy"))
    app.choose("example", "XOR")
    app.upload("saved.dtviz.json", save(edited, Screen()))
    app.choose("preset", "CART")
    app.visit("Table")
    expect(app.page.locator(".tb-grid")).to_contain_text("Foggy")


def test_the_lesson_each_format_and_a_picture_download(app):
    app.visit("Export")
    expect(app.page.get_by_text("The file contains the table's rows")).to_be_visible()
    app.page.get_by_text("Include the table's rows").click()
    expect(app.page.get_by_text("lists and plots no rows")).to_be_visible()
    app.idle().click("Make the lesson")
    name, data = app.download("Download the lesson")
    assert name.endswith("-no-rows.html") and data.startswith(b"<!doctype html>")

    app.pick("Rules and code")
    model = fit(Lesson.example("playtennis"))
    for form in FORMATS.values():
        app.pick(form.title)
        expect(app.page.get_by_text(form.description)).to_be_visible()
        assert app.download("Download (")[1].decode(form.encoding) == form.write(model)

    app.pick("Picture")
    assert all(word in words_in(app.download("SVG")[1]) for word in ("Humidity", "■ Yes"))
    app.page.get_by_label("Step, of 15").fill("5")  # the click itself commits it
    name, data = app.download("PNG")
    assert name == "PlayTennis-sunburst-5.png" and data.startswith(b"\x89PNG")
    assert app.download("PDF")[1].startswith(b"%PDF")

    app.choose("export_theme", "Dark")
    app.page.get_by_role("combobox", name="View").fill("Tree")
    app.page.get_by_role("option", name="Tree", exact=True).click()
    app.idle().type_in("export_title", "Who plays?")
    app.type_in("export_size", "800x450")
    assert "Who plays?" in words_in(app.download("SVG")[1])
    assert struct.unpack(">II", app.download("PNG")[1][16:24]) == (800, 450)
    name, data = app.download("PDF")
    assert name == "PlayTennis-tree-5.pdf" and data.startswith(b"%PDF")
    app.type_in("export_size", "large")
    expect(app.page.get_by_role("alert")).to_contain_text("as in 1280x720")


def test_an_upload_keeps_its_rows_out_of_the_lesson_until_asked(app):
    app.visit("Export")
    switch = app.page.get_by_text("Include the table's rows")
    for said in (
        "lists and plots no rows",
        "contains the table's rows",
    ):  # a choice, for the example
        switch.click()
        expect(app.page.get_by_text(said)).to_be_visible()
    app.idle().upload("own.csv", b"size,ripe\n1,no\n2,no\n9,yes\n")
    app.visit("Export")
    expect(app.page.get_by_text("lists and plots no rows")).to_be_visible()
    app.click("Make the lesson")
    name, data = app.download("Download the lesson")
    assert name == "own-lesson-no-rows.html" and not has_rows(data.decode())
    switch.click()
    expect(app.page.get_by_role("button", name="Download the lesson")).to_have_count(0)
    app.idle().click("Make the lesson")
    assert has_rows(app.download("Download the lesson")[1].decode())


def test_a_lesson_that_was_made_still_downloads_after_a_restart(browser):
    port = free_port()
    with running_app(port=port) as server:
        app = App(browser, server.url).open()
        app.upload("own.csv", b"size,ripe\n1,no\n2,no\n9,yes\n")
        app.visit("Export")
        app.click("Make the lesson")
        before = app.download("Download the lesson")
    with running_app(port=port):
        same = app.download("Download the lesson") == before
    app.close()
    assert same


def test_the_command_draws_a_plotly_view_at_the_size_asked_for(tmp_path):
    command = ["tree", "--example", "playtennis", "--view", "treemap", "--step", "3"]
    options = ["--title", "Tennis", "--size", "640x360", "--theme", "dark", "--format", "svg"]
    svg = CliRunner().invoke(main, [*command, *options]).stdout_bytes
    said = words_in(svg)
    assert all(word in said for word in ("Tennis", "Overcast", "waiting")) and "Humid" not in said
    root = ElementTree.fromstring(svg)
    assert (root.get("width"), root.get("height")) == ("640", "360")
    assert int(root.get("viewBox").split()[2]) >= 640 and b"rgb(24, 28, 39)" in svg
