import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dtviz.ui.main import PAGES


def serious_findings(app):
    app.page.wait_for_timeout(500)  # colours are measured once they have faded in
    # To preload, it would fetch the style sheets, which a static page forbids.
    report = Axe().run(app.page, options={"resultTypes": ["violations"], "preload": False}).response
    assert report["passes"], "nothing was checked"
    found = report["violations"]
    return [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_page_has_a_serious_finding(new_app, scheme):
    app = new_app("?example=weather&step=5", color_scheme=scheme)
    app.page.locator("[data-tab=Thresholds]").click()
    for title in PAGES:
        app.visit(title)
        assert serious_findings(app) == [], title


def test_the_chart_has_its_text_equivalent(new_app):
    app = new_app("?example=playtennis&step=15")
    described = app.page.locator(".dt-picture [role=img]").get_attribute("aria-label")
    assert "Level 2, Overcast, 4 rows, predicts Yes" in described


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_growth_is_animated_unless_motion_is_reduced(new_app, motion, moves):
    app = new_app("?example=playtennis&step=2", reduced_motion=motion)
    app.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...how) {
        window.animated = true;
        return animate.apply(this, how);
      };
    }""")
    app.page.wait_for_timeout(500)
    app.press("ArrowRight")
    app.at_step(3)
    assert app.page.evaluate("!!window.animated") == moves


def test_a_split_is_overruled_with_tab_and_space(new_app):
    app = new_app("?example=playtennis&step=2")
    app.press("ArrowDown")
    button = app.page.get_by_role("button", name="Split here instead")
    for _ in range(80):
        if button.evaluate("button => button === document.activeElement"):
            break
        app.press("Tab")
    app.press("Space")
    expect(app.sentence).to_contain_text("your split on Humidity")


def test_on_a_phone_the_cards_stack_and_nothing_is_too_wide(new_app):
    phone = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
    app = new_app("?example=playtennis&step=2", **phone)
    app.page.get_by_role("button", name="Next").tap()
    app.at_step(3)
    picture, numbers = (
        app.page.locator(card).bounding_box() for card in (".dt-picture", ".dt-numbers")
    )
    assert numbers["y"] >= picture["y"] + picture["height"]
    assert app.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
