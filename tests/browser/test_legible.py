"""Every view of real tables can be read. DTVIZ_SHOTS names a folder to keep the screenshots in."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dtviz.charts.views import VIEWS
from tests.browser.driver import App
from tests.browser.legible import faults, nineteen_classes

FILES = {
    "titanic": "titanic.csv",
    "telco": "telco-churn.csv",
    "bank": "bank.csv",
    "adult": "adult.data",
    "penguins": "penguins.csv",
    "auto-mpg": "auto-mpg.csv",
    "watermelon": "watermelon_3_gbk.csv",
}
CARDS = ".dt-picture, .dt-beside, .dt-numbers"
FIRST_LETTER = """text => {
  const { x, y } = text.getEndPositionOfChar(0).matrixTransform(text.getScreenCTM());
  return [x, y];
}"""


@pytest.fixture(scope="module")
def viewer(browser, server):
    """One tab for all the uploads."""
    app = App(browser, server.url, reduced_motion="reduce").open()
    yield app
    app.close()
    assert app.faults == []


def faults_in_each_view(app, name, step):
    app.go(step)
    found = {}
    for view in VIEWS.values():
        app.view(view)
        for card in app.stage.locator(CARDS).filter(visible=True).all():
            for fault in faults(card):
                found.setdefault(fault, f"{view} at step {step}")
        if folder := os.environ.get("DTVIZ_SHOTS"):
            app.page.screenshot(path=Path(folder) / f"{name}-{step:03}-{view}.png")
    return [f"{where}, {fault}" for fault, where in found.items()]


@pytest.mark.parametrize("name", [*FILES, "nineteen"])
def test_an_upload_is_legible_in_every_view(viewer, name, request):
    if name in FILES:
        path = request.getfixturevalue("shared") / "real" / FILES[name]
        viewer.upload(path.name, path.read_bytes())
    else:
        viewer.upload("plants.csv", nineteen_classes())
    if name == "auto-mpg":  # the guess is its last column, the country
        viewer.choose("target", "mpg")
    steps = 3, 2 * viewer.steps // 3, viewer.steps
    found = [fault for step in steps for fault in faults_in_each_view(viewer, name, step)]
    viewer.view("Sunburst")
    viewer.click("Enlarge")
    expect(viewer.stage.locator(".dt-overlay")).to_contain_text("Predicts")
    found += faults_in_each_view(viewer, f"enlarged-{name}", viewer.steps)
    viewer.view("Sunburst")
    viewer.press("e")
    expect(viewer.stage.locator(".dt-numbers")).to_be_visible()
    assert not found, "\n".join(found)


def test_playtennis_keeps_every_label_on_a_phone(new_app):
    app = new_app(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True)
    found = faults_in_each_view(app, "phone", app.steps)
    assert not found, "\n".join(found)
    branches = "Sunny", "Overcast", "Rain", "High", "Normal", "Strong", "Weak"
    for view in ("Sunburst", "Treemap", "Tree"):
        app.view(view)
        written = " ".join(app.stage.locator(".dt-picture svg text").all_text_contents())
        for word in ("Outlook", "Humidity", "Wind", "Yes", "No", *branches):
            assert word in written, view


def test_a_folded_part_opens_in_place_and_closes_again(new_app):
    app = new_app()
    app.upload("plants.csv", nineteen_classes())
    app.stage.locator(".dt-size input").fill("20")
    expect(app.sentence).to_contain_text("20 leaves")
    app.go(app.steps)
    overlay = app.stage.locator(".dt-picture .dt-overlay")
    before = overlay.text_content()
    folded = overlay.locator("text", has_text="leaves").first
    app.page.mouse.click(*folded.evaluate(FIRST_LETTER))
    expect(overlay).to_contain_text("‹ Back")
    assert (app.step, faults(app.stage.locator(".dt-picture"))) == (app.steps, [])
    overlay.locator('[data-open="0"]').click()
    expect(overlay).to_have_text(before)
    app.click("Enlarge")
    expect(overlay).to_contain_text("Predicts")
    assert faults(app.stage.locator(".dt-picture")) == []
    overlay.locator("[data-open]").first.click()
    expect(overlay).to_contain_text("‹ Back")


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<text y="20">Sunny</text><text y="50">Rain</text>', None),
        ('<text y="20">Sunny</text><text x="20" y="26">Rain</text>', "overlap"),
        (
            '<text y="20">Sunny</text><text x="5" y="-10" transform="rotate(90)">Rain</text>',
            "overlap",
        ),
        ('<text x="80" y="20">Sunny</text>', "clipped"),
        ('<path id="p" d="M0 20H20"/><text><textPath href="#p">Sunny</textPath></text>', "clipped"),
        ('<text y="20" transform="scale(0.8)">Sunny</text>', "tiny"),
        ("", "no text"),
        ('</svg><p style="width:2em;overflow:hidden;text-overflow:ellipsis">Overcast', "clipped"),
        ('</svg><p>Sunny<p style="margin-top:-2em">Rain', "overlap"),
        ("</svg><small>Sunny", "tiny"),
    ],
)
def test_the_check_finds_each_kind_of_fault(blank_page, markup, fault):
    blank_page.set_content(f'<div><svg width="100" height="60">{markup}')
    found = faults(blank_page.locator("div"))
    assert [each[: len(fault or each)] for each in found] == ([fault] if fault else [])


@pytest.fixture(scope="module")
def blank_page(browser):
    with browser.new_page() as page:
        yield page
