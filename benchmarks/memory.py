"""Viewers who each upload 20 MB and leave: python -m benchmarks.memory [VIEWERS...]"""

import sys
import time

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import App, chromium, running_app, serves

PATIENCE = 180  # seconds, for the last viewer's rows to go
ROWS = 330_000


def table():
    dice = np.random.default_rng(0)
    frame = pd.DataFrame(dice.normal(size=(ROWS, 6)).round(4), columns=list("abcdef"))
    frame["town"] = dice.choice(["Aberdeen", "Inverness", "Stirling", "Dundee"], ROWS)
    frame["answer"] = np.where(frame.a + dice.normal(size=ROWS) > 0, "accepted", "refused")
    return frame.to_csv(index=False)


def measure(viewers):
    """MB at first, at most and at last; seconds until the rows went; uploads refused."""
    with running_app() as server, sync_playwright() as playwright:
        browser, process = chromium(playwright), psutil.Process(server.process.pid)

        def megabytes():
            return process.memory_info().rss / 1e6

        App(browser, server.url).open().close()
        text = table()
        first, most, refused = megabytes(), 0, 0
        for _ in range(viewers):
            app = App(browser, server.url).open()
            app.upload("large.csv", text)
            full = app.page.get_by_text("The server is too full")
            expect(app.status.filter(has_text="large").or_(full)).to_be_visible(timeout=120_000)
            refused += full.count()
            most, token = max(most, megabytes()), app.token
            app.close()
        left = time.monotonic()
        browser.close()
        while serves(server.url, token) and time.monotonic() < left + PATIENCE:
            time.sleep(1)
        gone = time.monotonic() - left
        time.sleep(8)
        return first, most, megabytes(), gone, refused


def report(counts=(6, 24)):
    print("\n| Viewers | MB at first | Most after an upload | At last | Gone after (s) | Refused |")
    print("|---|---|---|---|---|---|")
    for count in counts:
        cells = " | ".join(f"{figure:,.0f}" for figure in (count, *measure(count)))
        print(f"| {cells} |", flush=True)


if __name__ == "__main__":
    report([int(word) for word in sys.argv[1:]] or (6, 24))
