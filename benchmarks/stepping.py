"""From a key press to the painted step in Chromium, beside a plain Streamlit rerun."""

import statistics
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from tests.browser.driver import App, chromium, running_app

PRESSES = 28
PAUSE_MS = 600  # long enough that every step is animated

# Acts, looks once a frame until `done`, and stops the clock when that frame has been painted.
TIMED = """async ([act, done, drawn]) => {
  const frame = () => new Promise(requestAnimationFrame);
  let blank = false;
  const start = performance.now();
  eval(act);
  do {
    await frame();
    blank ||= !document.querySelector(drawn);
  } while (!eval(done));
  await new Promise((painted) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = painted;
    channel.port2.postMessage(0);
  });
  return [performance.now() - start, blank];
}"""
SECTOR = ".sunburst .slice"
MARKS = {
    "Sunburst": SECTOR,
    "Treemap": ".treemap .slice",
    "Tree": ".dt-picture [data-key]",
    "Regions": ".dt-picture .xtick",
}


def timed(page, act, done, drawn=SECTOR):
    page.wait_for_timeout(PAUSE_MS)
    return page.evaluate(TIMED, [act, done, drawn])


def summary(results):
    """The median in seconds, and how many steps showed a blank frame."""
    return statistics.median(ms for ms, _ in results) / 1000, sum(blank for _, blank in results)


@contextmanager
def baseline_server():
    """Default settings, but for those that would listen or report beyond this machine."""
    script = Path(__file__).with_name("baseline_app.py")
    safe = [
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
    ]
    command = [sys.executable, "-m", "streamlit", "run", str(script), *safe, "--server.port"]
    with tempfile.TemporaryDirectory() as elsewhere, running_app(command, elsewhere) as server:
        yield server


def baseline_steps(browser, url, nodes):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{url}/?nodes={nodes}")
    page.wait_for_selector(SECTOR, timeout=120_000)
    act = "document.querySelector('.stButton button').click()"
    shows = "[...document.querySelectorAll('{}')].some((text) => text.textContent === 'step {}')"
    results = [
        timed(
            page, act, " && ".join(shows.format(s, step) for s in ("text.slicetext", ".ytick text"))
        )
        for step in range(2, PRESSES + 2)
    ]
    page.close()
    return summary(results)


def our_steps(app, first=1, view="Sunburst"):
    """The player sets `data-step` in the same task that writes and draws all of the step."""
    app.view(view)
    results, step = [], app.steps
    for _ in range(PRESSES):
        if step == app.steps:
            app.go(step := first)
        step += 1
        act = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}))"
        done = f"document.querySelector('.dt-stage').dataset.step == {step}"
        results.append(timed(app.page, act, done, MARKS[view]))
    return summary(results)


def jumps(app):
    """With the slider, to steps that nothing has fetched ahead."""
    act = """{{ const slider = document.querySelector('.dt-slider');
        slider.value = {}; slider.dispatchEvent(new Event('input')) }}"""
    done = "document.querySelector('.dt-stage').dataset.step == {}"
    steps = range(10, app.steps, 8)[:12]
    return summary([timed(app.page, act.format(step), done.format(step)) for step in steps])


def manual_splits(app):
    """Overrules the root with each of its other columns in turn."""
    results = []
    for turn in range(12):
        app.go(3)
        app.bars.nth(1 + turn % 5).click()
        app.page.get_by_role("button", name="Split here instead").wait_for()
        done = "document.querySelector('.dt-sentence').textContent.includes('your split')"
        results.append(
            timed(app.page, "document.querySelector('.dt-buttons button').click()", done)
        )
        app.click("Reset to the algorithm")
        app.page.get_by_role("button", name="Reset to the algorithm").wait_for(state="detached")
        app.idle()
    return summary(results)


def lift(app, least_steps):
    app.click("Lift")
    app.page.wait_for_function(f"document.querySelector('.dt-stage').dataset.steps > {least_steps}")
    app.idle()


def noisy_csv(rows, columns, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, columns)).round(3)
    signal = x[:, 0] + x[:, 1] * x[:, 2] + random.normal(size=rows)
    table = pd.DataFrame(x).add_prefix("x").assign(label=np.where(signal > 0, "up", "down"))
    return table.to_csv(index=False)


def measure(titanic):
    """Rows of (work, beside what, our seconds, their seconds)."""
    with sync_playwright() as playwright:
        browser = chromium(playwright)
        with baseline_server() as server:
            plain, blanks = baseline_steps(browser, server.url, 15)
            plain_500, _ = baseline_steps(browser, server.url, 500)
        with running_app() as server:
            app = App(browser, server.url).open()

            def row(work, result, beside, theirs):
                return f"{work}, {result[1]} blank (s)", beside, result[0], theirs

            small = our_steps(app)
            yield row(
                "Key press to paint, PlayTennis", small, f"plain rerun, {blanks} blank", plain
            )
            app.upload("large.csv", noisy_csv(100_000, 20, seed=11))
            yield row(
                "The same, 100,000 rows, 8 leaves", our_steps(app), "our PlayTennis step", small[0]
            )
            app.upload("deep.csv", noisy_csv(18_000, 6, seed=12))
            lift(app, 1000)
            work = (
                f"The same, a tree of {app.steps // 2:,} nodes"  # three steps a split, one a leaf
            )
            yield row(work, our_steps(app, app.steps // 2), "plain rerun, 500 nodes", plain_500)
            if titanic.exists():
                app.upload("titanic.csv", titanic.read_bytes())
                yield row("A manual split on Titanic", manual_splits(app), "plain rerun", plain)
                lift(app, 100)
                yield row("A jump with the slider on Titanic", jumps(app), "plain rerun", plain)
            if (telco := titanic.with_name("telco-churn.csv")).exists():
                app.upload(telco.name, telco.read_bytes())
                for view in MARKS:
                    work = f"Key press to paint, Telco, {view} view"
                    yield row(work, our_steps(app, view=view), "plain rerun", plain)
