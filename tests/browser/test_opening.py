"""How a table opens: the guessed target, a size that can be read, and the sidebar on a phone."""

import io
import re

import numpy as np
import pandas as pd
import plotly.graph_objects
from playwright.sync_api import expect

from dtviz.stage.plotly_script import TRACES
from tests.browser.driver import ROOT


def customers(rows):
    random = np.random.default_rng(3)
    spend, region = random.normal(50, 9, rows).round(1), random.choice(list("NESW"), rows)
    left = np.where(spend + random.normal(0, 9, rows) + 9 * (region == "N") > 55, "yes", "no")
    ids = [f"C{number:04}" for number in range(rows)]
    return pd.DataFrame({"CustomerID": ids, "region": region, "spend": spend, "left": left})


def test_a_large_sheet_opens_small_with_its_target_to_confirm_and_a_slider(app):
    book, size = io.BytesIO(), app.page.locator(".dt-size")
    with pd.ExcelWriter(book) as writer:
        for name, rows in {"Few": 60, "Many": 400}.items():
            customers(rows).to_excel(writer, sheet_name=name, index=False)
    app.upload("customers.xlsx", book.getvalue())
    app.choose("sheet", "Few")
    expect(app.status).to_contain_text("60 rows")
    expect(app.status).not_to_contain_text("kept to")
    app.choose("sheet", "Many")
    expect(app.status).to_contain_text("kept to 8 leaves, with two-way splits")
    app.at_step(0)
    expect(app.sidebar).to_contain_text("Columns: 2 of 3 used")
    expect(app.page.get_by_text("CustomerID").filter(visible=True)).to_have_count(0)

    guess = app.page.locator(".dt-guess")
    expect(guess.get_by_role("combobox")).to_have_value("left")
    guess.get_by_role("button").click()
    expect(guess).to_be_hidden()

    app.idle()
    track = size.get_by_role("slider").bounding_box()
    middle = track["y"] + track["height"] / 2
    app.page.mouse.move(track["x"] + track["width"] / 2, middle)
    app.page.mouse.down()
    for x, leaves in [(track["x"] + track["width"], 32), (track["x"], 2)]:
        app.page.mouse.move(x, middle, steps=4)
        expect(app.sentence).to_contain_text(f"{leaves} leaves, depth")  # before it is let go
    app.page.mouse.up()
    expect(app.sidebar.locator(".st-key-leaf_limit input").first).to_have_value("2")
    app.idle().click("Undo")
    expect(size).to_contain_text("8 leaves")

    app.choose("example", "Iris")
    expect(app.status).to_contain_text("Iris")
    expect(app.status).not_to_contain_text("kept to")
    expect(guess).to_be_hidden()


def test_on_a_phone_the_sidebar_gives_way_to_a_new_table_or_a_refusal(new_app):
    app = new_app(viewport={"width": 360, "height": 640})

    def is_open(state):
        expect(app.sidebar).to_have_attribute("data-collapsed", str(not state).lower())

    is_open(False)
    app.page.get_by_test_id("stExpandSidebarButton").click()
    app.type_in("max_depth", 1)
    is_open(True)
    app.choose("example", "XOR")
    is_open(False)
    app.page.get_by_test_id("stExpandSidebarButton").click()
    app.upload("empty.csv", "a,b\n")
    is_open(False)
    expect(app.page.get_by_role("alert")).to_be_in_viewport()


def test_plotly_starts_with_just_the_traces_that_we_draw(app):
    """After an upgrade that defeats plotly_script.py, the app is right but slow to open."""
    assert set(app.page.evaluate("Object.keys(Plotly.PlotSchema.get().traces)")) == TRACES
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "dtviz").rglob("*.py"))
    named = {name for text in sources for name in re.findall(r'"type": "(\w+)"', text)}
    traces = set(plotly.graph_objects.layout.template.Data())
    assert "bar" in named & traces <= TRACES
