"""Counts, class weights, cut-offs, class names and given rows, as set in the app."""

import json
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.browser.grid_driver import enter, settled

COUNTS = "Sky,Wind,Play,Freq\nsun,low,yes,30\nsun,high,no,5\nrain,low,no,10\nrain,high,no,55\n"
SETS = "x,y,split\na,no,train\nb,yes,train\na,no,train\nb,yes,test\na,yes,test\n"


def kept(app, **expected):
    """Waits until the tab's memory has these settings; None stands for one that is not set."""
    app.page.wait_for_function(
        """expected => {
            const { settings } = JSON.parse(JSON.parse(sessionStorage["dtviz.record"]).settings);
            return Object.entries(JSON.parse(expected)).every(
                ([key, value]) => JSON.stringify(settings[key] ?? null) === JSON.stringify(value));
        }""",
        arg=json.dumps(expected),
    )


def root_rows(app, count):
    app.go(1)
    expect(app.sentence).to_contain_text(f"{count} rows")


def test_counts_and_sets_are_used_with_a_word_and_one_click_undoes_it(app):
    app.upload("counts.csv", COUNTS)
    expect(app.sidebar).to_contain_text("“Freq” is used as counts")
    root_rows(app, 100)
    app.click("Split on it instead")
    expect(app.sidebar).not_to_contain_text("“Freq”")
    root_rows(app, 4)

    app.upload("sets.csv", SETS)
    expect(app.sidebar).to_contain_text("“split” is used as the set that each row is in")
    kept(app, target="y", set_column="split")
    root_rows(app, 3)
    app.click("Split on it instead")
    expect(app.sidebar).not_to_contain_text("“split”")
    root_rows(app, 5)


def test_an_arff_file_s_row_weights_count(app):
    head = "@relation r\n@attribute x {a,b}\n@attribute y {no,yes}\n@data\n"
    app.upload("weighted.arff", head + "a,no,{3}\nb,yes,{4}\nb,no\n")
    root_rows(app, 8)


def test_bad_weights_are_named_and_lose_nothing(app):
    app.upload("counts.csv", COUNTS)
    app.unfold("rows_panel")
    app.choose("weights", "Sky")
    expect(app.page.get_by_role("alert")).to_contain_text("Row 1 of “Sky” is “sun”")
    root_rows(app, 100)
    app.visit("Table")
    enter(app, 1, 3, "-5\n")
    expect(app.page.locator(".st-key-messages")).to_contain_text("Row 2 of “Freq” is “-5”")
    enter(app, 1, 3, "6\n")
    settled(app)
    app.visit("Grow")
    root_rows(app, 101)


def test_the_classes_settings_reach_the_link_and_go_with_the_target(new_app):
    app = new_app("?example=playtennis&max_depth=0")
    app.unfold("rows_panel")
    app.choose("class_weights", "My own")
    app.type_in("class_weights_0", 3)
    app.choose("positive", "No")
    app.type_in("cutoff", 0.9)
    app.type_in("class_names_1", "Play")
    app.type_in("class_names_0", "Play")
    expect(app.page.get_by_role("alert")).to_contain_text("Two classes would be called “Play”")
    app.page.wait_for_url("**/*class_names=*")
    query = urlsplit(app.page.url).query
    wanted = {"class_weights": "No=3, Yes=1", "positive": "No", "cutoff": "0.9"}
    assert dict(parse_qsl(query)).items() >= (wanted | {"class_names": "Yes=Play"}).items()

    other = new_app(f"?{query}")
    kept(other, class_weights={"No": 3, "Yes": 1}, cutoff=0.9, class_names={"Yes": "Play"})
    other.choose("target", "Outlook")
    kept(other, target="Outlook", class_weights=None, positive=None, cutoff=None, class_names=None)
    expect(other.stage).to_be_visible()


def test_rows_are_held_out_by_number_or_click_and_follow_a_deletion(app):
    def number(row):
        return app.page.locator(f'.tb-row[data-row="{row - 1}"] .tb-number')

    app.unfold("rows_panel")
    app.type_in("test_rows", "8-9")
    app.type_in("validation_rows", "99")
    expect(app.page.get_by_role("alert")).to_contain_text("There is no row 99")
    root_rows(app, 12)
    app.visit("Table")
    for row, becomes in [(4, "validation"), (5, "validation"), (5, "test")]:
        number(row).click()
        expect(number(row)).to_contain_text(becomes)
    number(9).click()
    expect(number(9)).not_to_contain_text("test")
    number(5).get_by_role("button").click()
    settled(app)
    number(1).get_by_role("button").click()
    expect(app.sidebar.locator(".st-key-validation_rows input")).to_have_value("3")
    expect(app.sidebar.locator(".st-key-test_rows input")).to_have_value("6")


def test_work_that_cannot_be_restored_stays_in_the_tab(app):
    app.upload("counts.csv", COUNTS)
    kept(app, weights="Freq")
    good = app.page.evaluate("sessionStorage['dtviz.record']")
    bad = json.dumps(json.loads(good) | {"token": "", "settings": "{}"})
    app.page.evaluate("bad => sessionStorage['dtviz.record'] = bad", bad)
    app.page.reload()
    expect(app.page.get_by_role("alert")).to_contain_text("could not be opened")
    app.choose("example", "XOR")
    assert app.page.evaluate("sessionStorage['dtviz.record']") == bad
    assert b"rain" in app.download("Download it")[1]
    app.click("Forget it")
    app.page.wait_for_function("sessionStorage['dtviz.record'].includes('xor')")
