from playwright.sync_api import expect

from dtviz.teach.guides import GUIDES

SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll('.dt-stage *')]
  .filter((e) => e.checkVisibility() && !e.closest('svg, msub, msup'))
  .filter((e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((e) => parseFloat(getComputedStyle(e).fontSize)))"""


def test_a_whole_lecture_by_keyboard_alone(app):
    app.press("PageDown", "p", "a", "?")
    expect(app.page.get_by_role("dialog")).to_contain_text("Page Down")
    app.press("Escape")
    expect(app.stage).to_have_attribute("data-steps", "18")
    assert app.stage.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}

    app.press("PageDown")
    expect(app.sentence).to_contain_text("which column will have the highest information gain?")
    expect(app.stage).not_to_contain_text("0.247")
    app.press("PageDown")
    expect(app.sentence).to_contain_text("0.247")
    assert app.page.evaluate(SMALLEST_TYPE) >= 20
    app.press("ArrowDown")
    expect(app.pane).to_contain_text("0.152 bits")

    app.press("c", "v", "v", "PageDown")
    expect(app.stage).to_have_attribute("data-view", "tree")
    expect(app.pane.locator("[aria-current]")).to_contain_text("otherwise split")
    expect(app.pane).to_contain_text("Waiting: Outlook = Sunny; Outlook = Overcast; Outlook = Rain")
    for step in range(5, 19):
        app.press("PageDown")
        app.at_step(step)
    expect(app.sentence).to_contain_text("5 leaves, depth 2")
    app.press("Escape")
    expect(app.page.get_by_role("button", name="Present")).to_be_visible()


def test_presented_type_grows_with_the_screen(new_app):
    app = new_app(viewport={"width": 1920, "height": 1080})
    app.press("p")
    expect(app.page.get_by_role("button", name="Exit")).to_be_visible()
    assert app.page.evaluate(SMALLEST_TYPE) >= 29


def test_a_guided_lesson_leads_on_to_its_next_part(app):
    guide = next(guide for guide in GUIDES.values() if guide.listed and guide.next)
    note = app.page.locator(".dt-guide")
    app.choose("guide", guide.title)
    app.go(1)
    expect(note).to_have_text(guide.notes[1])
    app.press("End")
    expect(note).to_have_text(guide.notes[app.steps])
    app.press("PageDown")
    expect(note).to_have_text(GUIDES[guide.next].notes[1])
