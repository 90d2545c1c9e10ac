from playwright.sync_api import expect

import dtviz
from dtviz.export.offline import crawl
from dtviz.export.offline.lesson_page import to_html
from dtviz.lesson import Lesson, Screen, fit
from tests.browser.driver import App
from tests.export.test_offline import noisy


def test_a_lesson_plays_from_a_file_with_the_network_off(browser, tmp_path):
    path = tmp_path / "lesson.html"
    screen = Screen(axes=("humidity", "temperature"))
    path.write_text(to_html(fit(Lesson.example("weather")), screen), encoding="utf-8")
    app = App(browser, tmp_path.as_uri(), offline=True, color_scheme="dark")
    page = app.page
    page.on("console", lambda line: line.type == "error" and app.faults.append(line.text))
    page.goto(path.as_uri())
    app.at_step(0)
    expect(app.stage).to_have_attribute("data-theme", "dark")
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]

    for step in range(1, app.steps + 1):
        app.press("ArrowRight")
        app.at_step(step)
    expect(app.sentence).to_contain_text("The finished tree")
    for view in ("Treemap", "Tree", "Regions", "Sunburst"):
        app.view(view)
        expect(page.locator(".dt-axes")).to_be_hidden()

    app.go(2)
    app.bars.filter(has_text="humidity").click()
    expect(app.pane).to_contain_text("0.152")
    app.click("Thresholds")
    page.get_by_role("slider", name="Threshold of humidity").fill("0")
    expect(page.locator(".dt-trial")).to_contain_text("67.5")

    app.from_menu("Ask first")
    app.at_step(3)
    app.press("ArrowLeft")
    expect(app.bars.first).to_contain_text("?")
    app.detail("Candidates")
    app.click("Present")
    expect(app.stage).to_contain_class("dt-presenting")
    app.press("ArrowRight")
    expect(app.bars.first).to_contain_text("0.247")
    app.close()
    assert app.faults == []


def test_a_notebook_plays_a_large_lesson_and_starts_afresh(browser, tmp_path, monkeypatch):
    for name, value in {"MOST_IN_FULL": 10, "MOST_REDRAWN": 5, "IN_FULL_OF_LARGE": 1}.items():
        monkeypatch.setattr(crawl, name, value)
    path = tmp_path / "notebook.html"
    cell = dtviz.Tree(noisy(60, preset="cart")).show()._repr_html_()
    path.write_text(f"<meta charset=utf-8><body data-jp-theme-light=false>{cell}", encoding="utf-8")
    app = App(browser, tmp_path.as_uri(), offline=True)
    app.page.goto(path.as_uri())
    inside = app.page.frame_locator("iframe")
    stage = inside.locator(".dt-stage")
    expect(stage).to_have_attribute("data-theme", "dark")
    inside.get_by_role("button", name="Tree", exact=True).click()
    inside.get_by_role("button", name="Last step").click()
    expect(inside.locator(".dt-sentence")).to_contain_text("The finished tree")
    picture = inside.locator(".dt-picture .dt-chart")
    whole = picture.get_attribute("aria-label")
    picture.locator("[data-open] text", has_text="leaves").first.click()
    expect(picture).not_to_have_attribute("aria-label", whole)
    expect(inside.locator(".dt-sentence")).to_contain_text("The finished tree")
    inside.get_by_role("button", name="Back", exact=True).click()
    expect(inside.locator(".dt-picture")).to_contain_text("grows only the Sunburst view")
    app.page.reload()
    expect(stage).to_have_attribute("data-step", "0")
    app.close()
    assert app.faults == []
