import os
import random

import numpy as np
from playwright.sync_api import Error, expect

from dtviz.ui.main import PAGES

MOVES = int(os.environ.get("DTVIZ_WALK_MOVES", "70"))
SEED = int(os.environ.get("DTVIZ_WALK_SEED", "1"))
KEYS = ["ArrowRight"] * 4 + ["ArrowLeft", "ArrowDown", "End", "Home", "v", "t", "d", "a", "c"]
CONTROLS = ", ".join(
    f"{area} {control}:visible:not(:disabled)"
    for area in ("[data-testid=stMain]", "[data-testid=stSidebarUserContent]")
    for control in ("button", "summary", "select", "input", "label:has([type=checkbox])")
)
# What is on screen, and what the server says should be.
FRESH = """async () => {
  const { version, step, detail, ask_first, view } = JSON.parse(sessionStorage["dtviz.place"]);
  const part = async (key) => (await fetch(`dtviz/${version}/${key}`)).json();
  if (version !== sessionStorage["dtviz.version"]) return false;
  const frame = await part(`frame/${detail}/${+ask_first}/${step}`);
  const { classList } = document.querySelector(".dt-stage");
  const size = classList.contains("dt-enlarged") ? "wide"
    : classList.contains("dt-narrow") ? "phone" : "side";
  const picture = await part(`sized/${size}/picture/${view}/${frame.state}`);
  const chart = document.querySelector(".dt-picture .dt-chart");
  const text = (html) => new Range().createContextualFragment(html).textContent;
  const same = () => picture.svg
    ? chart.textContent === text(picture.svg)
    : chart.firstChild.data?.[0].hovertext.join() === picture.figure.data[0].hovertext.join();
  return text(frame.sentence) === document.querySelector(".dt-sentence").textContent
    && (view === "regions" || same());
}"""


def use(app, control, dice):
    """Does to a control what a person might."""
    kind = control.evaluate(
        "c => c.getAttribute('role') === 'combobox' ? 'list' : c.type ?? 'other'"
    )
    if kind == "select-one":
        control.select_option(index=dice.randrange(control.locator("option").count()))
    elif kind == "range":
        control.fill(
            str(dice.randint(*(int(control.get_attribute(end)) for end in ("min", "max"))))
        )
    elif kind in ("text", "number"):
        control.fill(dice.choice(["0", "1", "2", "5", "0.1", ""]))
        control.press("Enter")
        control.blur()
    else:
        control.click()
        app.page.wait_for_timeout(80)
        if options := app.page.get_by_role("option").locator("visible=true").all():
            dice.choice(options).click()
    app.press("Escape")


def test_a_random_walk_meets_no_error_and_no_stale_picture(app):
    dice, used = random.Random(SEED), 0
    compared = 0
    app.open_settings()
    for move in range(MOVES):
        if dice.random() < 0.12:
            app.visit(dice.choice(["Grow", dice.choice(list(PAGES))]))
        app.press(*dice.choices(KEYS, k=2))
        controls = app.page.locator(CONTROLS)
        app.page.set_default_timeout(700)
        try:
            use(app, controls.nth(dice.randrange(controls.count())), dice)
            used += 1
        except Error:  # covered, or gone with the last rerun
            app.press("Escape")
        app.page.set_default_timeout(20_000)
        app.idle()
        assert app.errors_shown() == [], move
        if app.stage.count():
            fresh = any(
                app.page.evaluate(FRESH) or app.page.wait_for_timeout(100) for _ in range(100)
            )
            assert fresh, move
            compared += 1
    assert used > MOVES / 2 and compared


def test_two_viewers_never_see_each_other_s_tables(new_app):
    first, second = new_app(), new_app()
    first.upload("same.csv", "first_secret,y\na,p\nb,q\na,p\n")
    second.upload("same.csv", "second_secret,y\na,p\nb,q\na,p\n")
    for app, own, other in ((first, "first", "second"), (second, "second", "first")):
        app.page.wait_for_function("sessionStorage['dtviz.table']")
        app.page.reload()
        app.go(2)
        expect(app.sentence).to_contain_text(f"{own}_secret")
        assert f"{other}_secret" not in app.page.content()
    assert "_secret" not in new_app().page.content()
    assert "_secret" not in str(first.context.storage_state())


def test_slow_growth_shows_progress_and_can_be_stopped(app):
    rows = np.arange(12_000)  # alternating classes: a chain thousands of levels deep
    app.upload("chain.csv", "x,y\n" + "".join(f"{row}.5,{'ab'[row % 2]}\n" for row in rows))
    steps = app.steps
    app.click("Lift")
    expect(app.page.get_by_text("Growing depth")).to_be_visible()
    app.click("Stop")
    expect(app.page.locator(".st-key-leaf_limit input")).to_have_value("8")
    assert app.idle().steps == steps


def test_slow_reading_can_be_stopped_and_changes_nothing(app, tmp_path):
    app.go(3)
    file = tmp_path / "slow.txt"  # Playwright takes many seconds to pass on a buffer this large
    file.write_text("A title\na b c d e f\n" + "1,5 2,5 3,5 4,5 5,5 x\n" * 1_900_000)
    app.sidebar.locator("input[type=file]").set_input_files(file)
    app.page.locator(".st-key-stop_reading button").click()
    app.idle().press("ArrowRight")
    app.at_step(4)
    expect(app.status).to_contain_text("PlayTennis")
