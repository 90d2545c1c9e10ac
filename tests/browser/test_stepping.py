import re

import pytest
from playwright.sync_api import expect

from tests.helpers import AWKWARD, awkward_csv

FITS = """() => [...document.querySelectorAll(
        'html, [data-testid=stMain], .dt-stage, .dt-pane, .dt-words')]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className)"""


def test_the_buttons_slider_and_keys_move_through_the_steps(app):
    app.at_step(0)
    app.click("Next")
    expect(app.sentence).to_have_text(
        "The whole table (14 rows): 9 Yes, 5 No, so the entropy is 0.940 bits."
    )
    assert app.steps == 15
    for name, step in [("Next", 2), ("Last step", 15), ("Back", 14), ("First step", 0)]:
        app.click(name)
        app.at_step(step)
    keys = {
        "ArrowRight": 1,
        "PageDown": 2,
        "Space": 3,
        "ArrowLeft": 2,
        "PageUp": 1,
        "End": 15,
        "Home": 0,
    }
    for key, step in keys.items():
        app.press(key)
        app.at_step(step)
    app.go(5)
    expect(app.sentence).to_have_text(
        "Outlook = Sunny (5 rows): Humidity gains the most, 0.971 bits."
    )
    app.bars.filter(has_text="Temperature").click()
    expect(app.pane).to_contain_text("0.571 bits")
    expect(app.page).to_have_url(re.compile(r"\?example=playtennis&step=5&candidate=Temperature$"))


def test_ten_presses_at_thirty_a_second_are_all_counted_and_never_blank(app):
    app.page.evaluate("""async () => {
      let blank = 0, watching = true;
      const watch = () => watching
        && (blank += !document.querySelector('.slice'), requestAnimationFrame(watch));
      watch();
      window.blankFrames = () => ((watching = false), blank);
    }""")
    for _ in range(10):
        app.press("ArrowRight")
        app.page.wait_for_timeout(33)
    app.at_step(10)
    assert app.page.evaluate("blankFrames()") == 0


def test_a_step_after_a_rest_finds_its_figure_drawn_and_alive(app):
    app.page.evaluate("""() => {
      const react = Plotly.react;
      window.draws = { seen: 0, ahead: [] };
      Plotly.react = (plot, ...rest) => {
        if (plot.previousSibling) draws.ahead.push(plot.closest(".dt-stage").dataset.step);
        else draws.seen++;
        return react(plot, ...rest);
      };
    }""")
    plot = app.page.locator(".dt-picture .js-plotly-plot")
    outlines = "plot => [...plot.querySelectorAll('path')].map((path) => path.getAttribute('d'))"
    app.go(6)
    jumped_to = plot.evaluate(outlines)
    app.go(12)
    app.page.wait_for_function("draws.ahead.filter((step) => step === '12').length === 2")
    app.go(5)
    app.page.wait_for_function("draws.ahead.includes('5')")
    seen = app.page.evaluate("draws.seen")
    app.press("ArrowRight")
    app.at_step(6)
    assert app.page.evaluate("draws.seen") == seen > 0
    assert plot.evaluate(outlines) == jumped_to
    plot.hover()
    expect(plot.locator(".hovertext")).to_contain_text("14 rows")
    plot.click()
    app.at_step(3)


def test_play_advances_and_pause_holds(app):
    app.from_menu("Play")
    app.at_step(2)
    app.click("Pause")
    held = app.step
    app.page.wait_for_timeout(2000)
    assert app.step == held


def test_keys_work_after_a_widget_but_not_while_typing(app):
    app.go(1)
    app.choose("preset", "CART")
    expect(app.sentence).to_contain_text("Gini impurity is 0.459")
    app.press("ArrowRight", "Space")
    app.at_step(3)
    app.view("Treemap")
    app.press("Space")
    app.at_step(4)
    app.page.locator(".st-key-max_depth input").click()
    app.press("ArrowRight", "End", "Space")
    app.page.wait_for_timeout(300)
    assert app.step == 4
    app.press("Backspace", "9", "Enter")
    app.idle().press("PageDown")
    app.at_step(5)
    app.choose("preset", "ID3")
    app.press("v")
    expect(app.stage).to_have_attribute("data-view", "tree")


def test_the_settings_stay_open_until_they_are_closed(app):
    app.open_settings()
    panel = app.sidebar.locator(".st-key-settings_panel details")
    app.choose("criterion", "Gini")
    expect(panel).to_contain_text("1 changed")
    app.type_in("min_rows_leaf", 3)
    expect(panel).to_contain_text("2 changed")
    expect(panel).to_have_attribute("open", "")
    app.unfold("settings_panel")
    app.choose("example", "XOR")
    expect(panel).not_to_have_attribute("open", "")


def test_views_and_detail_keep_the_place(app):
    app.go(12)
    for view, piece in [
        ("Treemap", ".treemap .slice"),
        ("Tree", "[data-key]"),
        ("Sunburst", ".sunburst .slice"),
    ]:
        app.view(view)
        expect(app.page.locator(f".dt-picture {piece}")).to_have_count(8)
        app.at_step(12)
    for detail, steps in [("Splits", 5), ("Candidates", 25), ("Phases", 15)]:
        app.detail(detail)
        expect(app.stage).to_have_attribute("data-steps", str(steps))
        expect(app.sentence).to_contain_text("Outlook = Rain (5 rows): split on Wind")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_step_fits_the_projector(new_app, scheme):
    app = new_app(color_scheme=scheme)
    expect(app.stage).to_have_attribute("data-theme", scheme)
    for presenting in (False, True):
        if presenting:
            app.click("Present")
        for step in range(16):
            app.go(step)
            assert app.page.evaluate(FITS) == [], step


def test_titanic_as_it_comes(app, shared):
    app.upload("titanic.csv", (shared / "real" / "titanic.csv").read_bytes())
    app.at_step(0)
    expect(app.page.get_by_text("PassengerId").locator("visible=true")).to_have_count(0)
    app.click("Yes, predict this")
    expect(app.page.locator(".dt-guess")).to_be_hidden()
    app.go(1)
    expect(app.sentence).to_contain_text("the entropy is 0.961 bits")
    app.press("ArrowRight")
    expect(app.sentence).to_contain_text("Sex = female gains the most, 0.218 bits")
    assert "titanic" not in app.page.url
    app.press("End")
    expect(app.sentence).to_contain_text("8 leaves")
    app.click("Lift")
    expect(app.sentence).to_contain_text(re.compile(r"depth \d\d\."))
    app.unfold("columns_panel")
    expect(app.sidebar).to_contain_text("Set aside: PassengerId, Name, Ticket and Cabin")
    app.click("Bring them back")
    expect(app.status).to_contain_text("is now a candidate, and wins")


def test_an_upload_survives_another_target_task_and_columns(app):
    app.upload("s.csv", "sex,age,survived\nf,1,1\nf,3,1\nm,2,0\nm,4,0\n")
    app.go(2)
    expect(app.sentence).to_contain_text("sex gains the most, 1.000 bits")
    app.sidebar.get_by_text("Numbers", exact=True).click()
    expect(app.stage.get_by_role("group", name="SD reduction")).to_be_visible()
    app.choose("target", "sex")
    expect(app.sentence).to_contain_text("(4 rows): 2 f, 2 m")
    app.unfold("columns_panel")
    app.choose("ignore", "survived")
    expect(app.status).to_contain_text("survived is no longer a candidate")


def test_awkward_text_is_shown_as_typed(app):
    app.upload("<b>.csv", awkward_csv())
    app.go(3)
    for value in AWKWARD:
        expect(app.pane).to_contain_text(value)
        expect(app.page.locator(".dt-picture .dt-chart")).to_contain_text(value)
    expect(app.status).to_contain_text("<b>.csv")


def test_a_link_restores_its_place_and_a_bad_one_explains(new_app):
    app = new_app("?example=weather&preset=cart&view=tree&step=3")
    app.at_step(3)
    expect(app.stage).to_have_attribute("data-view", "tree")
    expect(app.sentence).to_contain_text("Gini gain")
    app = new_app("?example=weather&max_depth=deep")
    expect(app.page.get_by_role("alert")).to_contain_text("max_depth must be a whole number")


def test_pruning_is_stepped_and_the_branch_leaves_the_picture(new_app):
    app = new_app("?example=restaurant&prune=cost_complexity&alpha=0.1")
    sectors = app.page.locator(".sunburst .slice")
    while "so the subtree goes" not in app.sentence.inner_text():
        app.go(app.step + 1)
    expect(app.pane).to_contain_text("Rise per leaf")
    before = sectors.count()
    app.go(app.step + 1)
    expect(app.sentence).to_contain_text("pruned, as 0.08333 per leaf is at most alpha = 0.1.")
    assert sectors.count() < before
