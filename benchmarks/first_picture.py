"""From a table to the first picture, beside dtreeviz; and memory after many uploads."""

import io
import logging
import statistics
import warnings

import dtreeviz
import pandas as pd
import psutil
from playwright.sync_api import sync_playwright
from sklearn.tree import DecisionTreeClassifier

import dtviz
from benchmarks.growing import seconds
from benchmarks.stepping import noisy_csv, timed
from tests.browser.driver import App, chromium, running_app

UPLOAD = """{
  const files = new DataTransfer();
  files.items.add(new File([window.csv], "NAME"));
  const field = document.querySelector("[data-testid=stSidebar] input[type=file]");
  field.files = files.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}"""


def with_dtreeviz(frame):
    x, y = frame.drop(columns="label"), (frame["label"] == "up").astype(int)
    tree = DecisionTreeClassifier(max_depth=4, criterion="entropy").fit(x.to_numpy(), y)
    names = {"feature_names": list(x), "target_name": "label", "class_names": ["down", "up"]}
    with warnings.catch_warnings(action="ignore"):
        return dtreeviz.model(tree, x, y, **names).view().svg()


def upload(app, name, csv):
    """Seconds from choosing the file until its tree is painted."""
    app.idle().page.evaluate("csv => { window.csv = csv }", csv)
    done = f"""document.querySelector('.dt-crumbs').innerText
        && document.querySelector('.dt-status').innerText.includes('{name}')"""
    return timed(app.page, UPLOAD.replace("NAME", name), done)[0] / 1000


def measure():
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    csv = noisy_csv(10_000, 10, seed=21)
    frame = pd.read_csv(io.StringIO(csv))
    theirs, beside = seconds(lambda: with_dtreeviz(frame), 3), "dtreeviz, fitting and drawing"
    ours = seconds(lambda: dtviz.grow(frame, "label", max_depth=4).figure().to_json(), 3)
    yield "DataFrame to Plotly figure, 10,000 × 10, depth 4 (s)", beside, ours, theirs

    with running_app() as server, sync_playwright() as playwright:
        app = App(chromium(playwright), server.url).open()
        ours = statistics.median(upload(app, f"small{turn}.csv", csv) for turn in range(5))
        yield "Upload to painted picture, the same table (s)", beside, ours, theirs

        csv, held = noisy_csv(200_000, 20, seed=22), []
        for turn in range(20):
            upload(app, f"large{turn}.csv", csv)
            held.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
        work = "Server memory, median after uploads 16 to 20 of 26 MB (MB)"
        yield work, "after uploads 3 to 7", *map(statistics.median, (held[-5:], held[2:7]))
