"""A site, and with it the offline lesson's practice and memory."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from dtviz.export.site.contents import built_in_pages
from dtviz.export.site.folder import Folder
from dtviz.export.site.pages import site_files
from dtviz.teach.questions.asking import questions_of
from tests.browser.driver import App
from tests.browser.test_access import serious_findings

PATH = "ml 101/trees"
FILES = ("guided-xor.html", "guided-xor_split.html", "example-playtennis.html", "exercise-5.html")


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def pages():
    return {page.file: page for page in built_in_pages(1) if page.file in FILES}


@pytest.fixture(scope="module")
def root(tmp_path_factory, pages):
    root = tmp_path_factory.mktemp("www")
    Folder(str(root / PATH)).write(site_files(list(pages.values())))
    return root


@pytest.fixture(scope="module")
def host(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def visit(browser):
    """Afterwards, no visitor may have met an error or asked for anything outside `base`."""
    apps = []

    def open_page(base, path, **context):
        apps.append(app := App(browser, base, **context))
        app.page.on("console", lambda line: line.type == "error" and app.faults.append(line.text))
        app.page.goto(f"{base}/{path}")
        return app

    yield open_page
    for app in apps:
        app.close()
        assert app.faults == []


def answer(page, text):
    page.get_by_label("Your answer").fill(text)
    page.get_by_label("Your answer").press("Enter")
    return page.locator(".pr-below")


def test_from_a_folder_a_guide_leads_on_and_a_reload_resumes(visit, root):
    app = visit((root / PATH).as_uri(), "index.html", offline=True)
    page = app.page
    assert serious_findings(app) == []
    page.get_by_role("link", name="XOR and greed").click()
    app.at_step(0)
    last = app.steps
    app.press("End")
    expect(page.locator(".dt-guide")).to_contain_text("Press Next to split")
    app.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("XOR and greed: splitting anyway")
    app.at_step(0)
    app.view("Tree")
    app.go(3)
    page.reload()
    app.at_step(3)
    expect(app.stage).to_have_attribute("data-view", "tree")
    app.go(0)
    app.press("ArrowLeft")
    expect(page.locator("h1")).to_have_text("XOR and greed")
    app.at_step(last)
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator("h1")).to_have_text("How a decision tree grows")


def test_practice_marks_names_mistakes_and_remembers(visit, host, pages):
    app = visit(f"{host}/ml%20101/trees", "example-playtennis.html#practise", color_scheme="dark")
    page, card = app.page, app.page.locator(".pr-question")
    expect(answer(page, "<b>two")).to_contain_text("Type a number")
    expect(answer(page, "0,652")).to_contain_text("Not 0,652. That is in base e")
    expect(answer(page, "47/50")).to_contain_text("Right: the entropy of this node is 0.940")
    page.get_by_role("button", name="Hint").click()
    expect(card).to_contain_text("weight it by the branch's share")
    for wrong in ("7", "8", "8"):
        expect(answer(page, wrong).locator(".dt-working")).to_have_count(0)
    expect(answer(page, "9").locator(".dt-working")).to_contain_text("0.247")
    assert serious_findings(app) == []

    page.reload()
    expect(card).to_contain_text("Question 2")
    answer(page, "")
    questions = list(questions_of(pages["example-playtennis.html"].model))
    for question in questions[2:]:
        if question.options:
            page.locator(".pr-options button").nth(int(question.value) - 1).click()
        else:
            answer(page, f"{question.value:.3f}")
    expect(card).to_contain_text(f"{len(questions) - 2} of {len(questions)} right first time")
    expect(page.locator("[data-topic=entropy] [data-outcome=later]")).to_have_text("1")
    expect(page.locator("[data-mistake]:visible")).to_have_text(["Another log base1"])
    page.get_by_role("button", name="Start again").click()
    expect(card).to_contain_text("Question 1")

    page.get_by_role("button", name="Lesson").click()
    app.at_step(0)
    app.go(4)
    page.get_by_role("button", name="Practise").click()
    app.press("End")  # the stage must not take it
    page.get_by_role("button", name="Lesson").click()
    app.at_step(4)


def test_in_a_frame_that_forbids_storage_and_forms(visit, host, root):
    frame = f'<iframe sandbox="allow-scripts" width=1100 height=660 src="{PATH}/"></iframe>'
    (root / "course.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    inside = visit(host, "course.html").page.frame_locator("iframe")
    inside.get_by_role("link", name="PlayTennis").click()
    expect(inside.locator(".dt-stage")).to_have_attribute("data-step", "0")
    inside.get_by_role("button", name="Next").click()
    expect(inside.locator(".dt-stage")).to_have_attribute("data-step", "1")
    inside.get_by_role("button", name="Practise").click()
    expect(answer(inside, "0.94")).to_contain_text("Right")
    expect(inside.locator(".ol-score")).to_contain_text("1 right first time")


def test_nothing_is_wider_than_a_phone(visit, host):
    size = {"width": 360, "height": 640}
    app = visit(f"{host}/ml%20101/trees", "", viewport=size, is_mobile=True, has_touch=True)
    page, width = app.page, "document.documentElement.scrollWidth"
    assert page.evaluate(width) == 360
    page.get_by_role("link", name="Exercise 5").tap()
    page.get_by_role("button", name="Show me").tap()
    expect(page.locator(".dt-working")).to_be_visible()
    assert page.evaluate(width) == 360
    page.get_by_role("button", name="Solution").tap()
    app.at_step(0)
    page.get_by_role("button", name="Last step").tap()
    app.at_step(app.steps)
    assert page.evaluate(width) == 360
