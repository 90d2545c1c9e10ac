"""Everything else that a user waits for, on a table and on one ten times its size."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.growing import seconds
from benchmarks.stepping import noisy_csv
from dtviz.evaluate.cross_validation import alpha_curve
from dtviz.evaluate.curves import full_model
from dtviz.export.formats import FORMATS
from dtviz.export.offline.lesson_page import to_html
from dtviz.export.site.contents import built_in_pages
from dtviz.export.site.pages import site_files
from dtviz.lesson import Lesson, Screen, fit
from dtviz.lesson.saved import open_saved, save
from dtviz.tables import edit, read_table, read_text
from dtviz.ui.workspace import Origin, Workspace
from tests.browser.driver import App, chromium, running_app

ROWS = 2_000


def one_edit(table):
    """From a changed cell to the first frame of the new tree."""
    work = Workspace(Lesson.of(table, max_depth=4), Screen(), Origin())
    work.settle()
    cells = table.cells()
    cells.iloc[0, 0] = "9"

    def change():
        work.change_table(edit.replace_cells(table, cells))
        work.settle()
        work.stage.opening(work.screen)

    return change


def chores(rows):
    table = read_text(noisy_csv(rows, 10, seed=31))
    cart = partial(Lesson.of, table, preset="cart")
    model = fit(cart())
    yield f"An edit, {rows // 10:,} rows", one_edit(read_text(noisy_csv(rows // 10, 10, seed=32)))
    for method in ("pessimistic", "cost_complexity", "reduced_error"):
        yield f"Growing and pruning, {method}", partial(fit, cart(prune=method))
    yield "Cross-validation, 5 folds", lambda: alpha_curve(full_model(model))
    for name, format in FORMATS.items():
        yield f"Export, {name}", partial(format.write, model)
    yield "Save and open", lambda: open_saved(save(model.lesson, Screen()))
    yield "Offline lesson, depth 4", partial(to_html, fit(cart(max_depth=4)))


def scaling():
    for (work, small), (_, large) in zip(chores(ROWS), chores(10 * ROWS), strict=True):
        yield work, seconds(small, 2), seconds(large, 2)


def publishing(real):
    """Offline lessons of real tables, and a whole site. `real` is the folder of reference data."""
    lessons = {"Penguins example": Lesson.example("penguins")}
    if real.is_dir():
        adult = read_table(real / "adult.data")
        lessons["Titanic"] = Lesson.of(read_table(real / "titanic.csv"), "Survived")
        lessons["adult"] = Lesson.of(adult, list(adult.kinds)[-1], preset="cart", max_leaves=8)
    for name, lesson in lessons.items():
        model, start = fit(lesson), time.perf_counter()
        size = len(to_html(model).encode())
        work = f"Offline lesson: {name}, {sum(1 for _ in model.grown.walk())} nodes"
        yield work, time.perf_counter() - start, size / 1e6
    start = time.perf_counter()
    size = sum(map(len, site_files(list(built_in_pages(1))).values()))
    yield "dtviz site", time.perf_counter() - start, size / 1e6


def starting():
    command = Path(sys.executable).with_name("dtviz")
    for words in (["--help"], ["tree", "--example", "playtennis"]):
        run = partial(subprocess.run, [command, *words], check=True, capture_output=True)
        yield f"dtviz {' '.join(words)}", seconds(run, 3)
    with sync_playwright() as playwright:
        browser, start = chromium(playwright), time.perf_counter()
        with running_app((command, "app", "--no-browser", "--port")) as server:
            yield "dtviz app, until it answers", time.perf_counter() - start
            yield (
                "A new tab, until step 1 is drawn",
                seconds(lambda: App(browser, server.url).open(), 3),
            )
