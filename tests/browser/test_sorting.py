"""The sorting, mostly in an offline lesson: it runs the app's own player, and needs no server."""

from itertools import product

import pytest
from playwright.sync_api import expect

from dtviz.export.offline.lesson_page import to_html
from dtviz.export.typeface import font_face
from dtviz.lesson import Screen, fit
from dtviz.stage import assets
from dtviz.teach.guides import GUIDES
from tests.browser.driver import App
from tests.helpers import stage_of

# Holds each flight at its start, however slow the machine is.
HOLD = """{
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        const flight = animate.apply(this, given);
        if (this.closest(".dt-sorting")) flight.pause();
        return flight;
    };
}"""
MIDDLES = """marks => marks.map(mark => {
    const { x, y, width, height } = mark.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
}).sort()"""
FAULTS = """panel => {
    const frame = panel.getBoundingClientRect(), faults = [], seen = [];
    const texts = document.createTreeWalker(panel, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        if (!text.data.trim() || !text.parentElement.checkVisibility()) continue;
        const { fontSize } = getComputedStyle(text.parentElement);
        if (parseFloat(fontSize) < 14) faults.push(`tiny: ${text.data}`);
        range.selectNode(text);
        for (const box of range.getClientRects()) {
            const outside = Math.max(frame.left - box.left, box.right - frame.right);
            if (outside > 1) faults.push(`cut: ${text.data}`);
            for (const [other, data] of seen) {
                const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
                const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
                if (across > 1 && down > box.height / 2) faults.push(`${text.data} on ${data}`);
            }
            seen.push([box, text.data]);
        }
    }
    return seen.length ? faults : ["no text"];
}"""


@pytest.fixture(scope="module")
def lesson(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("sorting") / "entropy.html"
    html = to_html(fit(GUIDES["entropy"].lesson()), Screen(guide="entropy"))
    path.write_text(html, encoding="utf-8")
    app = App(browser, path.parent.as_uri())
    app.page.add_init_script(HOLD)
    app.page.goto(path.as_uri())
    yield app
    app.close()
    assert app.faults == []


def rest_at(app, step):
    """A step that follows fast on another does not move, so this waits as a reader would."""
    app.go(step)
    land(app)
    app.page.wait_for_timeout(400)


def land(app):
    app.page.evaluate("document.getAnimations().forEach(flight => flight.finish())")


def middles(app, selector):
    return app.page.eval_on_selector_all(selector, MIDDLES)


def flights(app):
    return app.page.locator(".dt-panel").evaluate("p => p.getAnimations({subtree: true}).length")


def test_rows_move_to_their_branches_and_back(lesson):
    rest_at(lesson, 2)
    before = middles(lesson, ".dt-before [data-row]")
    lesson.press("ArrowRight")
    lesson.at_step(3)
    leaving = middles(lesson, ".dt-child .dt-mark")
    land(lesson)
    assert leaving == middles(lesson, ".dt-parent [data-row]")
    sorted_out = middles(lesson, ".dt-child .dt-mark")
    assert len(sorted_out) == 14
    assert min(y for _, y in sorted_out) > max(y for _, y in leaving)

    lesson.page.wait_for_timeout(400)
    lesson.press("ArrowLeft")
    lesson.at_step(2)
    assert middles(lesson, ".dt-flying") == sorted_out
    lesson.page.evaluate(
        """document.getAnimations().forEach(flight => {
            flight.currentTime = flight.effect.getComputedTiming().endTime - 0.01;
        })"""
    )
    assert middles(lesson, ".dt-flying") == before
    land(lesson)
    expect(lesson.page.locator(".dt-flying")).to_have_count(0)


def test_a_key_does_not_wait_for_the_rows_to_land(lesson):
    rest_at(lesson, 2)
    lesson.press("ArrowRight")
    lesson.at_step(3)
    assert flights(lesson) >= 14
    lesson.press("ArrowRight")
    lesson.at_step(4)


def test_nothing_moves_for_one_who_asks_for_less_motion(lesson):
    lesson.page.emulate_media(reduced_motion="reduce")
    rest_at(lesson, 2)
    lesson.press("ArrowRight")
    lesson.at_step(3)
    moving = flights(lesson)
    lesson.page.emulate_media(reduced_motion="no-preference")
    assert moving == 0


def test_pointing_at_a_row_lights_it_in_the_table_and_the_pictures(lesson):
    page = lesson.page
    rest_at(lesson, 0)
    page.locator('tr[data-row="5"]').hover()
    expect(page.locator(".dt-mix .dt-pointed")).to_have_attribute("data-row", "5")
    expect(page.locator(".dt-picture path.dt-pointed")).to_have_css("stroke-width", "4px")
    for view in ("treemap", "sunburst"):  # redrawn while the pointer rests
        page.locator(f"button[data-view={view}]").dispatch_event("click")
        expect(lesson.stage).to_have_attribute("data-view", view)
        expect(page.locator(".dt-picture path.dt-pointed")).to_have_attribute("data-row", "5")
    page.locator('.dt-mix [data-row="2"]').hover()
    expect(page.locator("tr.dt-pointed")).to_contain_text("Overcast")
    page.locator(".dt-headline").hover()
    expect(page.locator(".dt-pointed")).to_have_count(0)


def test_the_toy_changes_its_mix_curve_and_formula(lesson):
    rest_at(lesson, 1)
    toy = lesson.page.locator(".dt-toy")
    result, marks = toy.locator(".dt-result"), toy.locator(".dt-mark:not(.dt-absent)")

    def height():
        land(lesson)
        return toy.locator(".dt-stem").bounding_box()["height"]

    expect(result).to_have_text("0.940")
    start = height()
    toy.get_by_label("Add one No").click(click_count=4)
    expect(result).to_have_text("1.000")
    expect(marks).to_have_count(18)
    assert height() == pytest.approx(start / 0.940, abs=1.5)
    toy.get_by_label("Remove one Yes").click(click_count=10)
    expect(result).to_have_text("0.000")
    expect(marks).to_have_count(9)
    expect(toy.locator(".dt-term:visible")).to_have_count(1)
    expect(toy.get_by_label("Remove one Yes")).to_be_disabled()
    assert height() < 1


def long_names(target):
    header = "MonthlyChargesInTheLastQuarter,a_long_name_with_many_parts,纹理和根蒂的样子,outcome"
    rows = (
        f"{i * 37 % 101 * 12.5},Married-spouse-absent {i % 5},{'清晰' if i % 3 else ''},{target(i)}"
        for i in range(120)
    )
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("watermelon", {}),
        ("golf", {"preset": "c45"}),
        (long_names(lambda i: f"alternaria-leaf-spot {i % 19}"), {}),
        (long_names(lambda i: i * 37 % 101 * 1000.5 + i), {"categories": "subset"}),
    ],
    ids=["Chinese", "gain ratio", "19 classes", "regression"],
)
def test_no_text_is_tiny_cut_or_overlaid(browser, source, settings):
    stage = stage_of(source, max_depth=1, **settings)
    with browser.new_page() as page:
        page.set_content(
            f"<!doctype html><style>{font_face()}{assets.style()}</style>"
            '<body class="dt"><div class="dt-panel"></div>'
        )
        page.evaluate("Promise.all([...document.fonts].map(font => font.load())).then(() => {})")
        panel = page.locator(".dt-panel")
        for step, width in product((1, 2, 3, 4), (510, 326)):  # beside the tree, and on a phone
            panel.evaluate(
                "(panel, [html, width]) => { panel.innerHTML = html; panel.style.width = width }",
                [stage.part(f"frame/phase/0/{step}")["panel"], f"{width}px"],
            )
            assert panel.evaluate(FAULTS) == [], (step, width)


def test_the_app_has_the_toy_in_the_first_guided_lesson(new_app):
    page = new_app("?guide=entropy&step=1").page
    page.get_by_label("Remove one No").click()
    expect(page.locator(".dt-result")).to_have_text("0.890")
