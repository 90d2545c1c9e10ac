"""The stage gives nothing away, says nothing untrue, and loses nothing."""

import json
import re

from playwright.sync_api import expect

from dtviz.teach.guides import GUIDES


def test_asking_first_gives_no_answer_away(app):
    app.choose("preset", "CART")
    expect(app.status).to_contain_text("Outlook = Overcast")
    app.press("p", "a", "PageDown", "PageDown")
    expect(app.sentence).to_contain_text("which column")
    expect(app.stage).not_to_contain_text("Outlook = Overcast")
    expect(app.stage).not_to_contain_text("✱")
    app.press("End")
    expect(app.status).to_contain_text("Outlook = Overcast")


def test_candidates_and_axes_do_not_tell_the_winner(new_app):
    app = new_app("?example=iris&detail=candidate&ask_first=true&view=regions&step=3")
    across = app.stage.get_by_label("Across").locator(":checked")
    # 0.557 of the node's 1.585 bits: the scale is not that of the winner, which is yet to come.
    expect(app.bars.locator(".dt-parted i")).to_have_attribute("style", re.compile(r"width:35\."))
    for step in range(3, 7):
        app.go(step)
        expect(app.page.locator(".dt-buttons button")).to_have_text(["Split on this"])
        expect(across).to_have_text("sepal_length")
        expect(app.page.locator(".dt-picture .dt-chart")).not_to_contain_text("petal")
    app.go(8)
    expect(app.sentence).to_contain_text("split on petal_length")
    expect(across).to_have_text("petal_length")


def test_a_manual_split_pays_the_threshold_penalty(new_app):
    app = new_app("?example=iris&preset=c45&step=2")
    bar = app.bars.filter(has_text="petal_length")
    expect(bar).to_contain_text("0.962")
    bar.click()
    app.click("Split here instead")
    expect(app.sentence).to_contain_text("gain ratio of 0.962, giving up 0.006 against petal_width")
    expect(bar).to_have_text(re.compile(r"yours\s+ratio 0\.962"))
    expect(app.pane).to_contain_text("Less penalty")


def test_a_pin_compares_the_finished_trees_of_one_table(new_app):
    app = new_app("?example=contact_lenses&step=999")
    pinned = app.page.locator(".dt-pinned")
    app.click("Pin")
    expect(pinned).to_be_visible()
    app.choose("preset", "ID3")
    expect(app.status).to_contain_text("it was a leaf (pruning cut its subtree), and now splits on")
    app.choose("example", "XOR")
    expect(app.status).to_contain_text("XOR: 4 rows")
    expect(pinned).to_be_hidden()
    app.click("Undo")
    expect(pinned).to_contain_text("Pinned: C4.5")
    app.click("Redo")
    expect(app.status).to_contain_text("XOR: 4 rows")


def test_a_pinned_tree_waits_while_the_class_is_asked(new_app):
    app = new_app("?example=playtennis&step=2")
    pinned = app.page.locator(".dt-pinned")
    app.click("Pin")
    expect(pinned).to_contain_text("Outlook")
    app.press("a")
    expect(pinned).to_be_hidden()
    expect(app.stage.get_by_role("button", name="Compare")).to_be_hidden()
    app.press("End")
    expect(pinned).to_be_visible()


def test_a_pruned_leaf_s_rule_leads_to_its_cut(new_app):
    app = new_app("?example=contact_lenses&step=999")
    app.pane.get_by_role("button").filter(has_text="soft").click()
    expect(app.sentence).to_contain_text("become one, which predicts soft")


def test_the_address_and_a_saved_file_bring_back_the_screen(new_app):
    app = new_app("?example=weather&step=2")
    app.click("Pin")
    app.choose("preset", "CART")
    app.click("Compare")
    app.bars.filter(has_text="temperature").click()
    app.click("Thresholds")
    expect(app.page).to_have_url(re.compile("tab=thresholds"))
    expect(app.status).not_to_contain_text("A link will not carry")
    from_link, from_file = new_app("?" + app.page.url.split("?")[1]), new_app()
    app.visit("Export")
    app.pick("Save")
    name, data = app.download("Save")
    assert json.loads(data)["screen"]["candidate"] == "temperature"
    from_file.upload(name, data)
    for other in (from_link, from_file):
        other.at_step(2)
        expect(other.page.get_by_label("Threshold of temperature")).to_be_visible()
        other.click("Compare")
        expect(other.page.locator(".dt-pinned")).to_contain_text("Pinned: ID3")

    from_file.upload("own.csv", "a,y\n1,p\n2,q\n")
    expect(from_file.status).to_contain_text("A link will not carry this table")


def test_a_guided_lesson_holds_through_detail_back_and_undo(new_app):
    app = new_app("?guide=multiway&step=2")
    note, first, second = app.page.locator(".dt-guide"), GUIDES["multiway"], GUIDES["binary"]
    app.click("Make a leaf")
    expect(note).to_be_hidden()
    app.click("Undo")
    expect(note).to_be_visible()
    app.go(2)
    app.detail("Splits")
    expect(app.stage).to_have_attribute("data-steps", "4")
    app.go(2)
    expect(note).to_have_text(first.notes[2])
    app.press("End", "PageDown")
    expect(note).to_have_text(second.notes[1])
    expect(app.page.get_by_label("Detail", exact=True)).to_have_value("split")
    app.press("PageUp")
    expect(note).to_have_text(first.notes[12])


def test_enter_on_a_button_keeps_the_focus(new_app):
    app = new_app("?example=playtennis&step=5")
    focused = app.page.locator(":focus")

    def enter(name):
        app.stage.get_by_role("button", name=name, exact=True).press("Enter")

    enter("Make a leaf")
    expect(focused).to_have_text("Let it choose")
    enter("Undo")
    expect(focused).to_be_disabled()
    expect(focused).to_have_text("Undo")
    enter("Root")
    app.at_step(3)
    expect(focused).to_have_text("Root")
    enter("Pin")
    expect(focused).to_have_text("Compare")
    enter("Unpin")
    expect(focused).to_have_text("Next")
