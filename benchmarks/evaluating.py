"""Time cross-validation with blanks, and the Evaluate page's sliders beside a plain rerun."""

from functools import partial

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from benchmarks.growing import REAL, seconds
from benchmarks.stepping import baseline_server, baseline_steps, summary, timed
from dtviz.evaluate.cross_validation import alpha_curve
from dtviz.evaluate.curves import full_model
from dtviz.lesson import Lesson, fit
from dtviz.tables import read_text
from tests.browser.driver import App, chromium, running_app

SLIDE = """{{
  const slider = document.querySelector('.ev-live input');
  slider.value = {};
  slider.dispatchEvent(new Event('input'));
}}"""
SHOWS = "document.querySelector('.ev-live').dataset.{} == {}"


def with_blanks():
    random = np.random.default_rng(17)
    x = random.normal(size=(10_000, 20)).round(3)
    signal = x[:, 0] + x[:, 1] * x[:, 2] + random.normal(size=len(x))
    x[random.random(x.shape) < 0.3] = np.nan
    table = pd.DataFrame(x).add_prefix("x").assign(label=np.where(signal > 0, "up", "down"))
    return read_text(table.to_csv(index=False))


def cross_validation():
    table = with_blanks()
    for preset in ("cart", "c45", "id3"):
        lesson = Lesson.of(table, preset=preset)
        ours = seconds(partial(alpha_curve, full_model(fit(lesson))), 1)
        work = f"Cross-validation, 10,000 × 20 with 30% blanks, {preset} (s)"
        yield work, "growing its tree once", ours, seconds(partial(fit, lesson), 1)


def slides(app, section, name, values):
    app.page.locator(".st-key-section").get_by_text(section, exact=True).click()
    app.page.wait_for_selector(f".ev-live[data-{name}]")
    page = app.idle().page
    return summary([timed(page, SLIDE.format(v), SHOWS.format(name, v)) for v in values])[0]


def sliders(titanic):
    with sync_playwright() as playwright:
        browser = chromium(playwright)
        with baseline_server() as server:
            plain, _ = baseline_steps(browser, server.url, 15)
        with running_app() as server:
            app = App(browser, server.url).open()
            app.upload(titanic.name, titanic.read_bytes())
            app.visit("Evaluate")
            app.click("Hold out 30% for testing")
            app.idle()
            depths = slides(app, "Overfitting", "size", range(5, 16))
            yield "The depth slider on Titanic (s)", "plain rerun", depths, plain
            cutoffs = slides(app, "Cut-off", "cutoff", [n / 10 for n in range(1, 10)])
            yield "The cut-off on Titanic (s)", "plain rerun", cutoffs, plain


def measure():
    """Rows of (work, beside what, our seconds, their seconds)."""
    yield from cross_validation()
    if (titanic := REAL / "titanic.csv").exists():
        yield from sliders(titanic)
