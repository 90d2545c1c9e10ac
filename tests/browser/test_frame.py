"""How the stage shares out the screen, on a projector and on a phone."""

import re

from playwright.sync_api import expect

from benchmarks.stepping import noisy_csv

# The tree's card and the drawing of the rows, without the working or any words around them.
PICTURES_SHARE = """() => [...document.querySelectorAll('.dt-picture, .dt-panel')]
  .map((box) => box.getBoundingClientRect())
  .reduce((sum, { width, height }) => sum + width * height, 0) / (innerWidth * innerHeight)"""
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


def shares(app, steps):
    return [app.go(step) or app.page.evaluate(PICTURES_SHARE) for step in steps]


def test_the_pictures_have_half_of_a_projector_and_more_when_presenting(app):
    usual = shares(app, range(app.steps))
    assert min(usual) >= 0.5
    app.click("Present")
    assert min(shares(app, range(app.steps))) > max(usual)
    app.click("Exit")
    app.upload("large.csv", noisy_csv(400, 6, seed=1))
    assert min(shares(app, range(8))) >= 0.5


def test_an_upload_opens_on_its_table_and_a_target_to_confirm(app):
    app.upload("fruit.csv", "colour,size,ripe\nred,big,yes\ngreen,big,no\nred,small,yes\n")
    headline, guess = app.page.locator(".dt-headline"), app.page.locator(".dt-guess")
    expect(headline).to_have_text("Can we predict ripe from colour and size?")
    expect(app.page.locator(".dt-panel tbody tr")).to_have_count(3)
    expect(app.stage.locator("math").locator("visible=true")).to_have_count(0)
    guess.get_by_role("combobox").select_option("size")
    expect(headline).to_have_text("Can we predict size from colour and ripe?")
    expect(guess).to_be_hidden()
    app.at_step(0)


def test_the_working_unfolds_and_stays_so(new_app):
    app = new_app("?example=playtennis&step=2")
    branches = app.page.locator(".dt-branches")
    expect(app.pane.get_by_text("0.247 bits")).to_be_visible()
    expect(branches).to_be_hidden()
    app.press("w", "ArrowRight")
    app.at_step(3)
    expect(branches).to_be_visible()
    expect(app.page).to_have_url(re.compile("unfolded=true"))


def test_the_tree_and_its_regions_grow_side_by_side(new_app):
    app = new_app("?example=iris&view=regions&max_depth=2&step=2")
    app.click("Add tree")
    nodes = app.page.locator(".dt-beside [data-key]")
    regions = app.page.locator(".dt-picture .barlayer .point")
    for step, leaves in [(2, 1), (3, 2), (app.steps, 3)]:
        app.go(step)
        expect(regions).to_have_count(leaves)
        expect(nodes).to_have_count(2 * leaves - 1)
    tree, plane = (app.page.locator(card).bounding_box() for card in (".dt-beside", ".dt-picture"))
    assert tree["y"] == plane["y"] and tree["x"] + tree["width"] <= plane["x"]


def test_a_tree_with_one_answer_says_so_and_has_a_remedy(new_app):
    app = new_app("?example=fraud&max_depth=1&step=999")
    headline = app.page.locator(".dt-headline")
    expect(headline).to_contain_text("for every row")
    app.click("Balance the classes")
    expect(headline).to_contain_text("is likeliest")
    app.click("Importance")
    expect(app.pane).to_contain_text("100%")


def test_on_a_phone_next_and_exit_stay_in_reach(new_app):
    app = new_app("?example=playtennis&step=3", **PHONE)

    def tap_after_scrolling(name):
        """Where the button is, since Playwright's own tap would scroll back to it."""
        app.pane.scroll_into_view_if_needed()
        box = app.stage.get_by_role("button", name=name, exact=True).bounding_box()
        assert 0 <= box["y"] <= 640 - box["height"] and box["x"] + box["width"] <= 360
        app.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 4)

    expect(app.sidebar).not_to_be_in_viewport()
    tap_after_scrolling("Next")
    app.at_step(4)
    tap_after_scrolling("Present")
    expect(app.stage).to_contain_class("dt-presenting")
    tap_after_scrolling("Exit")
    expect(app.stage).not_to_contain_class("dt-presenting")
    assert app.page.locator(".dt-picture .dt-chart").bounding_box()["width"] >= 330
