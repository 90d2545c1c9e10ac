"""A lecturer writes notes on the stage, and hands the lesson on."""

from playwright.sync_api import expect

import dtviz

NOTE = "Ask <b>why</b> Rain & wind? $x$ kept, pace"  # the player has a key for most of these
LONG = "A long note goes on and on. " * 70


def write(app, text=None):
    app.press("n")
    form = app.page.get_by_role("dialog", name="Your own lesson")
    expect(form.get_by_label("Note on step")).to_be_focused()
    if text:
        form.get_by_label("Note on step").fill(text)
    return form


def test_a_lesson_is_written_kept_and_handed_on(app, tmp_path):
    page, note = app.page, app.page.locator(".dt-guide")
    app.go(14)
    expect(note).to_be_hidden()
    form = write(app)
    page.keyboard.type(NOTE)
    app.press("Home", "ArrowRight", "End")
    form.get_by_label("Title").fill("Week <3>")
    form.get_by_label("Write entropy as").select_option("H")
    app.press("Control+Enter")
    expect(note).to_have_text(NOTE)
    assert (app.step, app.stage.get_attribute("data-view")) == (14, "sunburst")
    assert (
        "notation=H"
        in page.wait_for_function("/title=/.test(location) && location.href").json_value()
    )

    app.go(2)
    write(app, LONG).get_by_role("button", name="Done").click()
    expect(note).to_have_text(LONG)
    picture = page.locator(".dt-picture").bounding_box()
    assert picture["height"] > 400 and picture["y"] + picture["height"] <= 720
    app.click("Undo")
    expect(note).to_have_text("")

    app.idle().type_in("max_depth", 1)
    left_out = page.get_by_text("1 note has no step in this tree, and will be left out.")
    app.visit("Export")
    expect(left_out).to_be_visible()
    app.visit("Grow")
    app.click("1 note has no step in this tree")
    expect(form.get_by_label("Wind = Strong")).to_have_value(NOTE)
    form.get_by_role("button", name="Move to this step").click()
    app.click("Done")
    expect(note).to_have_text(NOTE)

    app.idle().page.reload()
    expect(note).to_have_text(NOTE)
    write(app, "Not wanted")
    app.press("Escape", "Home")
    expect(page.locator(".dt-title")).to_have_text("Week <3>")
    app.visit("Export")
    expect(page.get_by_role("button", name="Make the lesson")).to_be_visible()
    expect(left_out).to_have_count(0)
    app.pick("Save")
    name, data = app.download("Save")
    assert name == "Week-3.dtviz.json" and b"Not wanted" not in data

    (tmp_path / name).write_bytes(data)
    notebook = app.context.new_page()
    notebook.set_content(dtviz.load(tmp_path / name).show()._repr_html_())
    offline = notebook.frame_locator("iframe")
    expect(offline.get_by_role("heading", level=1)).to_have_text("Week <3>")
    offline.get_by_role("slider", name="Step").fill("2")
    expect(offline.locator(".dt-guide")).to_have_text(NOTE)
    expect(offline.locator(".dt-panel")).to_contain_text("H 0.940")
    expect(offline.locator("[data-command=note]")).to_have_count(0)
