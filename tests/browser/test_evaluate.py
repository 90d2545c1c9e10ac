import csv
import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from dtviz.tables import EXAMPLES


def section(app, name):
    app.page.locator(".st-key-section").get_by_text(name, exact=True).click()
    app.idle()


def test_hold_out_rows_then_pick_trees_from_both_curves(new_app):
    app = new_app("?example=penguins")
    page = app.page
    app.visit("Evaluate")
    cards = page.locator(".ev-cards").first
    expect(cards).to_contain_text("Training accuracy")
    expect(cards).not_to_contain_text("Test")

    section(app, "Overfitting")
    app.click("Hold out 30% for testing")
    errors = page.locator("[data-slot=errors]")
    expect(errors).to_contain_text("Test error")
    page.get_by_role("slider", name="Depth").fill("1")
    expect(page.locator(".ev-live h2")).to_contain_text("Depth 1")
    training, test = re.findall(r"[\d.]+%", errors.inner_text())
    app.click("Use this tree")
    app.idle()
    expect(page.locator(".st-key-max_depth input")).to_have_value("1")

    section(app, "Cross-validation")
    expect(cards).to_contain_text(f"Test error {test}, training error {training}")
    page.locator(".st-key-point").get_by_role("combobox").focus()
    app.press("ArrowDown")
    expect(page.get_by_role("option").first).to_contain_text("1 leaf")
    app.press("Enter")
    expect(cards).to_contain_text("1 leaf")
    page.locator(".st-key-use_lowest button").click()
    expect(page.locator(".st-key-use_lowest")).to_contain_text("In use")
    app.idle()
    expect(page.locator(".st-key-max_depth input")).to_have_value("")

    section(app, "Scores")
    expect(cards).to_contain_text("of 103 rows right")
    cells = page.locator(".ev-right, .ev-wrong").all_inner_texts()
    assert sum(map(int, cells)) == 103


def test_the_size_slider_moves_every_picture_with_no_server_and_a_resample_is_compared(new_app):
    app = new_app("?guide=moons")
    page = app.page
    app.press("End")
    expect(page.locator(".dt-stage")).to_contain_text("slide the depth up")
    app.press("ArrowRight")  # the guided lesson leads on to the screen
    heading = page.locator(".ev-live header")
    expect(heading).to_contain_text("Depth 2, 4 leaves")
    assert page.locator(".ev-live").bounding_box()["height"] > 500
    expect(page.locator(".ev-live")).to_be_in_viewport(ratio=1)

    app.context.set_offline(True)
    app.press(*["ArrowRight"] * 5)
    expect(heading).to_contain_text("Depth 7, 21 leaves")
    expect(heading).to_contain_text("Overfit")
    for picture in (".ev-plane", ".ev-silhouette"):
        expect(page.locator(f"{picture} [data-leaf]")).to_have_count(21)
    expect(page.locator("[data-slot=errors]")).to_have_text(re.compile(r"1\.5%.* 15%", re.S))
    app.context.set_offline(False)

    app.click("Resample")
    expect(heading).to_contain_text(re.compile(r"Depth 7.*resample 1.*% of its test answers", re.S))
    expect(page.locator(".ev-changed")).to_be_visible()
    app.click("Original rows")
    expect(heading).to_contain_text("Depth 7, 21 leaves")
    expect(page.locator(".ev-changed")).to_be_hidden()


def test_a_tree_with_one_answer_is_mended_by_a_click_or_by_dragging_the_cutoff(new_app):
    app = new_app("?guide=fraud")
    page = app.page
    app.visit("Evaluate")
    remedy, cells = page.locator(".st-key-remedy"), page.locator(".ev-right, .ev-wrong")
    expect(remedy).to_contain_text("answers No for every row")
    remedy.get_by_role("button", name="Set the cut-off").click()
    expect(remedy).to_have_count(0)
    expect(cells).to_have_text(["191", "34", "6", "9"])

    section(app, "Cut-off")
    app.click("No cut-off")
    expect(cells).to_have_text(["0", "15", "0", "225"])
    app.idle()
    expect(page.locator(".ev-wide .ev-moved")).to_have_count(0)
    strip = page.locator(".ev-wide > svg").bounding_box()
    page.mouse.move(strip["x"] + strip["width"] / 2, strip["y"] + 80)
    page.mouse.down()
    page.mouse.move(strip["x"] + strip["width"] / 4, strip["y"] + 80, steps=3)
    expect(page.locator(".ev-wide .ev-moved")).to_have_count(1)  # while it is still held
    expect(cells).to_have_text(["9", "6", "34", "191"])
    page.mouse.up()
    app.idle()
    section(app, "Scores")
    expect(cells).to_have_text(["191", "34", "6", "9"])

    section(app, "Predict a file")
    table = EXAMPLES["fraud"].table.cells()
    file = {"name": "all.csv", "mimeType": "text/csv", "buffer": table.to_csv().encode()}
    page.locator("[data-testid=stMain] input[type=file]").set_input_files(file)
    expect(cells).to_have_text(["643", "109", "7", "41"])  # with the training rows: 75, 1 and 32
    expect(page.locator(".ev-rates")).to_contain_text("41 found ÷ 48 there")


def test_predict_a_row_and_a_file_with_awkward_names(app):
    page = app.page
    app.upload("t.csv", "![](x) R&D,y\n<b>red,yes\n<b>red,yes\nblue,=no\n")
    app.visit("Evaluate")
    expect(page.locator(".ev-importance")).to_contain_text("![](x) R&D")
    section(app, "Predict a row")
    journey, answer = page.locator(".ev-journey"), page.locator(".ev-answer")
    expect(journey).to_contain_text("![](x) R&D is <b>red.")
    app.type_in("row", 3)
    expect(answer).to_have_text("=no")
    field = page.get_by_role("combobox", name="![](x) R&D")
    field.fill("green")
    field.press("Enter")
    expect(journey).to_contain_text("“green”, which was never seen")
    expect(answer).to_have_text("yes")
    app.click("Start from blanks")
    expect(journey).to_contain_text("Blended from 2 paths")

    section(app, "Predict a file")

    def upload(data):
        file = {"name": "new.csv", "mimeType": "text/csv", "buffer": data}
        page.locator("[data-testid=stMain] input[type=file]").set_input_files(file)

    upload(b"id,other\n1,2\n")
    expect(page.locator(".dt-say-problem")).to_contain_text("no column “![](x) R&D”")
    upload(b"id,![](x) R&D\n007,blue\n008,green\n")
    with page.expect_download() as download:
        app.click("Download with predictions")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [["007", "blue", "'=no"], ["008", "green", "yes"]]


def test_a_category_is_taken_on_tab_and_completed_from_its_start(near_and_far_app):
    app, page = near_and_far_app, near_and_far_app.page
    app.upload("t.csv", "sex,age,y\n" + "male,9,yes\nmale,50,no\nfemale,9,yes\nfemale,50,ok\n" * 2)
    app.visit("Evaluate")
    section(app, "Predict a row")
    sex, answer = page.get_by_role("combobox", name="sex"), page.locator(".ev-answer")
    sex.click()
    app.press(*"female", "Tab", *"50", "Tab")  # with no pause for the server
    expect(answer).to_have_text("ok")
    expect(sex).to_have_value("female")
    page.get_by_label("All its categories").select_option("male")
    expect(answer).to_have_text("no")
    sex.fill("fem")
    sex.press("Enter")
    expect(sex).to_have_value("female")
    expect(answer).to_have_text("ok")
    expect(sex).to_be_focused()

    page.get_by_label("age", exact=True).fill("old")
    app.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“old” is not a number")
    expect(page.get_by_label("age", exact=True)).to_have_value("50")


def test_a_file_with_headers_in_another_case_is_downloaded_whole(app):
    page = app.page
    app.visit("Evaluate")
    section(app, "Predict a file")
    rows = "".join(f"{n},Sunny,High,Weak\n" for n in range(250))
    data = f"n,OUTLOOK,humidity,wind\n{rows}Total,,,\n".encode()
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": data}
    page.locator("[data-testid=stMain] input[type=file]").set_input_files(file)
    page.locator(".ev-preview").hover(position={"x": 800, "y": 10})
    main = page.get_by_test_id("stMain")
    expect(main.get_by_role("button", name=re.compile("download", re.I))).to_have_count(1)
    expect(main).to_contain_text("Keep every row")
    assert not re.search("[a-z]_[a-z]", " ".join(main.locator("p").all_inner_texts()))
    lines = app.download("Download with predictions")[1].decode("utf-8-sig").splitlines()
    assert next(csv.reader(lines))[:5] == [
        "n",
        "OUTLOOK",
        "humidity",
        "wind",
        "Predicted PlayTennis",
    ]
    assert [line.rpartition(",")[0] for line in lines[1:]] == [f"{row},No" for row in rows.split()]


def test_a_slow_curve_can_be_stopped(app):
    noise = pd.DataFrame(np.random.default_rng(0).integers(0, 1000, (60_000, 8)))
    app.upload("noise.csv", noise.add_prefix("c").to_csv(index=False))
    app.visit("Evaluate")
    expect(app.page.locator(".ev-cards").first).to_contain_text("Training RMSE")
    app.page.locator(".st-key-section").get_by_text("Cross-validation").click()
    app.page.locator(".st-key-stop_curve button").click()
    expect(app.page.get_by_role("button", name="Start again")).to_be_visible()


def test_a_link_opens_a_section(app):
    page = app.page
    page.evaluate("sessionStorage.clear()")
    page.goto(f"{app.url}/evaluate?example=fraud&max_depth=3&cutoff=0.15&section=cut-off")
    expect(page.locator(".ev-live")).to_contain_text("Cut-off 0.15 on", timeout=60_000)
    section(app, "Scores")
    expect(page.locator(".ev-cards").first).to_contain_text("Test accuracy")
