import re

from playwright.sync_api import expect

from tests.quiz.importers import canvas
from tests.teach.by_hand import gini


def answer(app, text, then):
    """Types without a click: the box must still have the focus."""
    expect(app.page.get_by_label("Your answer")).to_be_focused()
    app.page.keyboard.type(text)
    app.press("Enter")
    expect(app.page.locator(".pr-question")).to_contain_text(then)


def test_a_whole_run_with_wrong_answers_on_the_way(app):
    app.visit("Practise")
    page = app.page
    tree = page.locator(".st-key-practice_tree [role=img]").first
    expect(page.locator(".pr-prompt")).to_contain_text("entropy of this node")
    expect(tree).to_contain_text("9 Yes, 5 No")
    figure = tree.text_content()  # with its tooltips
    assert "0.94" not in figure + page.inner_text("body") and "Outlook" not in figure

    answer(app, "0.652", "That is in base e")
    answer(app, "0,94", "gain of Outlook")
    answer(app, "0.246", "cut 0.24675 short")
    page.wait_for_function("sessionStorage['dtviz.record'].includes('0.246')")
    page.reload()
    expect(page.locator(".pr-question")).to_contain_text("Question 3")
    answer(app, "0.5", "Hint.")
    answer(app, "0.6", "0.029 bits")
    answer(app, "", "gain of Humidity")
    answer(app, "0.152", "gain of Wind")
    answer(app, "0.048", "Which split")
    answer(app, "wind", "Not Wind")
    page.locator(".pr-options button", has_text="Outlook").click()
    expect(tree).to_have_attribute("aria-label", re.compile("asks Outlook"))
    answer(app, "0.940", "the whole table")
    answer(app, "9^9^9", "too large")
    sunny = ["-(2/5)*log2(2/5)-(3/5)*log2(3/5)", "0.571", "0.971", "0.02", "hum", "no"]
    rest = [*sunny, "0.971", "0.02", "0.02", "0.971", "3"]
    for number, text in enumerate(rest, 8):
        answer(app, text, f"Question {number}")
    expect(page.locator(".pr-prompt")).to_contain_text("this new row")
    row = page.locator(".pr-evidence table").first.inner_text()
    stays_in = "High" in row if "Sunny" in row else "Strong" in row
    answer(app, "no" if stays_in else "yes", "14 of 18 right first time")
    expect(page.locator(".pr-summary")).to_contain_text("Another log base")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_make_an_exercise_print_it_and_practise_on_it(app):
    app.visit("Practise")
    page = app.page
    page.get_by_text("Exercises and worksheets").click()
    app.choose("exercise_theme", "Approving a loan")
    app.type_in("exercise_depth", 4)
    expect(page.get_by_role("alert")).to_contain_text("needs 4 columns")
    app.type_in("exercise_depth", 2)
    page.locator(".st-key-sheet_count input").fill("2")  # the click itself commits it
    with page.expect_download() as download:
        app.click("Solution")
    assert "Approving a loan (seed 2)" in download.value.path().read_text(encoding="utf-8")
    app.click("Practise on it")
    expect(page.locator(".pr-evidence")).to_contain_text("Approved")


def test_rounded_terms_are_right_and_a_wrong_answer_counts(app):
    app.visit("Practise")
    answer(app, "0.941", "Right: the entropy of this node is 0.940.")
    answer(app, "0.5", "Not 0.5")
    app.click("Finish")
    expect(app.page.locator(".pr-summary")).to_contain_text("1 of 2 right first time")


def test_a_double_click_is_one_try(near_and_far_app):
    app, card = near_and_far_app, near_and_far_app.page.locator(".pr-question")
    app.visit("Practise")
    for number, text in enumerate(["0.94", "0.247", "0.029", "0.152", "0.048"], 2):
        answer(app, text, f"Question {number}")
    card.get_by_role("button", name="Wind").dblclick(delay=60)
    expect(card).to_contain_text("Not Wind")
    app.idle()
    expect(card).not_to_contain_text("Here is the working")
    card.get_by_role("button", name="Humidity").dblclick(delay=60)
    app.idle()
    expect(card).to_contain_text("Not Humidity. Here is the working")


def test_each_method_keeps_its_run_over_a_reload(app):
    page, card = app.page, app.page.locator(".pr-question")
    app.visit("Practise")
    answer(app, "0.94", "Question 2")
    app.choose("preset", "CART")
    expect(card).to_contain_text("Gini impurity of this node")
    page.get_by_label("Your answer").focus()
    answer(app, "0.459", "Question 2")
    page.wait_for_function("sessionStorage['dtviz.record'].includes('0.459')")
    page.reload()
    expect(card).to_contain_text("Right: the Gini impurity")
    app.choose("preset", "ID3")
    expect(card).to_contain_text("Right: the entropy")
    app.click("Start again")
    expect(card).to_contain_text("Question 1")


def test_a_solution_made_after_a_reload_is_that_of_the_worksheet(app):
    app.visit("Practise")
    app.page.get_by_text("Exercises and worksheets").click()
    app.choose("exercise_preset", "C4.5 (Weka J48)")
    app.type_in("exercise_rows", 16)
    app.type_in("exercise_number_columns", 1)
    sheet = app.download("Worksheet")[1].decode()
    app.page.reload()
    solution = app.download("Solution")[1].decode()
    tables = [
        re.findall('<table class="data">.*?</table>', page, re.S) for page in (sheet, solution)
    ]
    assert tables[0] == tables[1] != []
    for said in ("--rows 16", "--number-columns 1", "--preset c45", "Less penalty", "z = 0.6745"):
        assert said in sheet and said in solution


def test_an_exercise_has_a_link_and_a_quiz(app):
    page = app.page
    app.visit("Practise")
    app.pick("Exercises and worksheets")
    app.choose("exercise_outcome", "Three classes")
    app.choose("exercise_criterion", "Gini")
    page.get_by_text("Canvas quiz").click()
    app.idle().type_in("sheet_count", 3)
    name, data = app.download("Quiz")
    group = canvas(data)["Gini impurity"]
    assert (name, len(group)) == ("quiz-seed-1.zip", 3)
    app.click("Link")
    page.goto(page.get_by_test_id("stCode").inner_text().strip())
    expect(page.locator(".pr-prompt")).to_contain_text("Gini impurity of this node")
    targets = page.locator(".pr-evidence td:nth-child(2)").all_inner_texts()
    assert targets == [row["Walk"] for row in group[0].rows]
    answer(app, f"{gini(group[0].rows, 'Walk'):.3f}", "Question 2")
    page.wait_for_function("sessionStorage['dtviz.record'].includes('answer')")
    page.reload()
    expect(page.locator(".pr-question")).to_contain_text("Question 2")


def test_the_question_stays_put_on_a_phone_when_the_score_appears(new_app):
    app = new_app(viewport={"width": 360, "height": 700})
    app.page.goto(f"{app.url}/practise")
    card = app.page.locator(".pr-question")
    expect(card).to_contain_text("Question 1")
    app.idle()
    top = card.bounding_box()["y"]
    answer(app, "0.94", "Question 2")
    expect(app.page.get_by_text("1 of 1 right first time")).to_be_visible()
    assert card.bounding_box()["y"] == top
