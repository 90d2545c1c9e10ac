"""From a click to its paint on Titanic, beside a plain rerun; and a new tab, by an empty one."""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.stepping import baseline_server, baseline_steps, timed
from tests.browser.driver import App, chromium, running_app
from tests.browser.grid_driver import cell, settled

TURNS = 9
STEPS = "document.querySelector('.dt-stage[data-step]')?.dataset.steps"
ENTER = "{}.dispatchEvent(new KeyboardEvent('keydown', {{key: 'Enter', bubbles: true}}))"
# Notes when the frame that first holds `selector` has been painted, counting from the navigation.
FIRST_PAINT = """(function look() {{
  if (!document.querySelector('{}')) return requestAnimationFrame(look);
  setTimeout(() => (window.painted = performance.now()));
}})()"""


def median(results):
    return statistics.median(ms for ms, _ in results) / 1000


def settings(app):
    """A depth limit of 2 and of 3 in turn."""
    field, results = ".st-key-max_depth input", []
    for turn in range(TURNS):
        before = app.idle().steps
        app.page.locator(field).fill(str(2 + turn % 2))
        act = ENTER.format(f"document.querySelector('{field}')")
        results.append(timed(app.page, act, f"({STEPS} ?? {before}) != {before}"))
    app.type_in("max_depth", "")
    return median(results)


def sizes(app):
    """One drag, to sizes that it has not had before."""
    app.go(app.steps)
    slider = app.page.get_by_role("slider", name="Size of the tree")
    slider.evaluate("slider => { window.slider = slider }")
    results = []
    for leaves in range(9, 9 + TURNS):
        act = (
            f"slider.value = {leaves}; slider.dispatchEvent(new Event('input', {{bubbles: true}}))"
        )
        results.append(timed(app.page, act, f"{STEPS} != {app.steps}"))
    slider.fill("8")
    return median(results)


def page_switches(app):
    """Round the pages, each until its picture or its scores are drawn."""
    link = "[...document.querySelectorAll('header a')].find((a) => a.innerText.trim() == '{}')"
    drawn = {
        "Table": ".st-key-table_picture svg text",
        "Evaluate": ".ev-cards",
        "Grow": ".dt-stage[data-step]",
    }
    results = {title: [] for title in drawn}
    for _ in range(TURNS):
        for title, selector in drawn.items():
            act, done = f"{link.format(title)}.click()", f"document.querySelector('{selector}')"
            results[title].append(timed(app.idle().page, act, done))
    return {title: median(each) for title, each in results.items()}


def cell_edits(app):
    """Until Python has answered, with the tree. The cell itself shows its text at once."""
    app.visit("Table")
    act, results = ENTER.format("document.activeElement"), []
    cell(app, 0, 2).click()
    for _ in range(TURNS):  # Enter moves down a row
        app.page.keyboard.type("4")
        done = "document.querySelector('.tb-grid').dataset.pending == 0"
        results.append(timed(app.page, act, done))
        settled(app)
    return median(results)


def new_tab(browser, url, selector):
    """The first tab fills the browser's cache, and does not count."""
    context, seconds = browser.new_context(viewport={"width": 1280, "height": 720}), []
    context.add_init_script(FIRST_PAINT.format(selector))
    for _ in range(6):
        page = context.new_page()
        page.goto(url)
        seconds.append(page.wait_for_function("window.painted", timeout=60_000).json_value() / 1000)
        page.close()
    context.close()
    return statistics.median(seconds[1:])


def empty_tab(browser):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "empty.py").write_text("import streamlit as st\nst.text('Empty')\n")
        command = [sys.executable, "-m", "streamlit", "run", "empty.py", "--server.headless=true"]
        safe = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.port"]
        with running_app([*command, *safe], folder) as server:
            return new_tab(browser, server.url, "[data-testid=stText]")


def measure(titanic):
    """Rows of (work, beside what, our seconds, their seconds)."""
    with sync_playwright() as playwright:
        browser = chromium(playwright)
        empty = empty_tab(browser)
        with baseline_server() as server:
            plain, _ = baseline_steps(browser, server.url, 15)
        with running_app() as server:
            ours = new_tab(browser, f"{server.url}/?step=1", ".dt-stage[data-step]")
            yield "A new tab, to step 1 (s)", "an empty Streamlit page", ours, empty
            if not titanic.exists():
                return
            app = App(browser, server.url).open()
            app.upload("titanic.csv", titanic.read_bytes())
            yield "The size slider on Titanic (s)", "plain rerun", sizes(app), plain
            yield "A sidebar setting on Titanic (s)", "plain rerun", settings(app), plain
            for title, seconds in page_switches(app).items():
                yield f"A switch to the {title} page on Titanic (s)", "plain rerun", seconds, plain
            yield "A cell edit on Titanic (s)", "plain rerun", cell_edits(app), plain
