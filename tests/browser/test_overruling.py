"""Taking the wheel: exploring, overruling and comparing."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import until


def click_on(app, piece, **where):
    """With the real mouse, since Plotly lays its own layer over a chart."""
    box = piece.bounding_box()
    x, y = box["x"] + box["width"] * where.get("x", 0.5), box["y"] + box["height"] / 2
    app.page.mouse.move(x, y)
    app.page.wait_for_timeout(150)
    app.page.mouse.click(x, y)


def tab(app, title):
    app.page.locator(f"[data-tab={title}]").click()


@pytest.mark.parametrize("view", ["sunburst", "treemap", "tree"])
def test_a_click_on_a_node_goes_to_its_step(new_app, view):
    app = new_app(f"?example=playtennis&step=15&view={view}")
    label = "Wind?" if view == "tree" else "Rain"
    click_on(app, app.page.locator(".dt-picture svg text", has_text=label).first)
    app.at_step(12)
    expect(app.page.locator(".dt-crumbs")).to_contain_text("Outlook = Rain")
    tab(app, "Rows")
    expect(app.pane.locator("tbody tr:not(.dt-outside)")).to_have_count(5)
    expect(app.pane.locator(".dt-outside")).to_have_count(9)


def test_regions_appear_step_by_step_and_can_be_clicked(new_app):
    app = new_app("?example=iris&view=regions&max_depth=2")
    boxes = app.page.locator(".dt-picture .barlayer .point")
    expect(boxes).to_have_count(1)
    app.go(3)
    expect(boxes).to_have_count(2)
    app.press("End")
    expect(boxes).to_have_count(3)
    click_on(app, boxes.first, x=0.9)
    expect(app.sentence).to_contain_text("so it is a leaf")
    app.stage.get_by_label("Up").select_option(index=0)
    app.press("End")
    expect(app.page.locator(".dt-picture .dt-legend")).to_contain_text("This slice follows petal_")


def test_overrule_undo_and_reset(new_app):
    app = new_app("?example=playtennis&step=2")
    app.bars.filter(has_text="Wind").click()
    app.click("Split here instead")
    expect(app.sentence).to_contain_text("your split on Wind gains 0.048 bits, giving up 0.199")
    expect(app.page.locator(".dt-picture .dt-chart")).to_contain_text("✎")
    expect(app.bars.filter(has_text="Wind")).to_have_count(1)
    app.go(5)
    app.click("Make a leaf")
    expect(app.sentence).to_contain_text("Wind = Weak (8 rows): you stopped here")
    app.click("Undo")
    expect(app.sentence).to_contain_text("Wind = Weak (8 rows): split on Outlook")
    app.click("Reset to the algorithm")
    expect(app.status).to_contain_text("the algorithm's Outlook replaces your Wind")
    expect(app.stage).to_have_attribute("data-steps", "15")


def test_the_user_s_own_choice_is_what_is_shown(new_app):
    app = new_app("?example=iris&step=2")
    tab(app, "Thresholds")
    app.page.locator(".dt-one-split", has_text="≤ 1.35").click()
    expect(app.page.locator(".dt-trial")).to_contain_text("≤ 1.35")
    app.click("Split here")
    expect(app.sentence).to_contain_text("your split on petal_length ≤ 1.35")
    expect(app.page.locator(".dt-trial")).to_contain_text("≤ 1.35")
    app.click("Make a leaf")
    expect(app.sentence).to_contain_text("you stopped here")


def test_split_where_it_stopped_and_flip_a_tie(new_app):
    app = new_app("?example=xor&preset=binary&step=2")
    expect(app.sentence).to_contain_text("stop at zero gain")
    app.click("Split here anyway")
    expect(app.sentence).to_contain_text("your split")
    app.press("End")
    expect(app.sentence).to_contain_text("It gets 4 of its 4")
    app = new_app("?example=restaurant&detail=split&step=3")
    expect(app.sentence).to_contain_text("split on Hungry")
    app.click("Flip the tie")
    expect(app.sentence).to_contain_text(
        "your split on Price gains 0.252 bits, and gives up nothing"
    )


def test_the_threshold_view_and_the_curve(new_app):
    app = new_app("?example=weather&step=2")
    app.bars.filter(has_text="temperature").click()
    tab(app, "Curve")
    expect(app.pane).to_contain_text("gain 0.113")
    tab(app, "Thresholds")
    trial = app.pane.locator(".dt-trial")
    expect(trial).to_contain_text("≤ 84: 9 yes, 4 no")
    point = app.pane.locator(".scatterlayer .trace").first.locator(".point").nth(5).bounding_box()
    app.page.mouse.move(point["x"] + point["width"] / 2, point["y"] - 20)
    expect(trial).to_contain_text("≤ 71.5: 4 yes, 2 no")
    app.page.get_by_label("Threshold of temperature").fill("4")
    expect(trial).to_contain_text("≤ 70.5: 4 yes, 1 no")
    app.click("Split here")
    expect(app.sentence).to_contain_text("your split on temperature ≤ 70.5 gains 0.045")


def test_any_grouping_of_categories(new_app):
    app = new_app("?example=playtennis&step=2")
    tab(app, "Groupings")
    app.pane.get_by_label("Sunny").check()
    app.pane.get_by_label("Rain").check()
    app.click("Split these from the rest")
    expect(app.sentence).to_contain_text("your split on Outlook = Overcast gains 0.226 bits")


def test_a_pinned_tree_stands_beside_the_next(new_app):
    app = new_app("?example=playtennis&step=15&view=tree")
    app.click("Pin")
    pinned = app.page.locator(".dt-pinned")
    expect(pinned).to_contain_text("Pinned: ID3 on PlayTennis, 5 leaves")
    app.choose("preset", "CART")
    expect(app.status).to_contain_text("it now asks “Outlook = Overcast?” in place of “Outlook?”")
    expect(pinned.locator("[data-key]")).to_have_count(8)
    expect(pinned.locator(".dt-chart")).to_contain_text("✱")
    app.click("Unpin")
    expect(pinned).to_be_hidden()


def test_a_big_tree_is_folded_and_opens_with_a_click(app):
    values = np.random.default_rng(0).random((3000, 4)).round(3)
    app.upload(
        "noise.csv", "a,b,c,y\n" + "".join(f"{a},{b},{c},{a + y > 1}\n" for a, b, c, y in values)
    )
    app.click("Lift")
    expect(app.stage).to_have_attribute("data-steps", re.compile(r"\d{4}"))
    app.view("Tree")
    app.press("End")
    expect(app.sentence).to_contain_text("The finished tree")
    nodes = app.page.locator(".dt-picture [data-key]")
    keys = "nodes => nodes.map(node => node.dataset.key)"
    before = set(nodes.evaluate_all(keys))
    app.page.locator(".dt-picture [data-open] text").first.click()
    until(lambda: set(nodes.evaluate_all(keys)) - before, "the subtree to open")
    assert app.step == app.steps
    app.go(app.steps // 2)
    assert 0 < nodes.count() <= 150
    app.page.locator(".dt-crumbs").get_by_text("Root").click()
    app.at_step(3)
