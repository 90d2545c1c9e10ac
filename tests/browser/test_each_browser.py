"""One short pass with real clicks and keys, the same in Chromium and in Firefox."""

import subprocess

import pytest

from tests.browser.driver import until
from tests.browser.tabs import ChromiumTab, firefox_tab
from tests.helpers import program

IDLE = "[data-test-script-state=notRunning]"


@pytest.fixture(params=["chromium", "firefox"])
def tab(request, browser, tmp_path, tmp_path_factory):
    if request.param == "chromium":
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            yield ChromiumTab(context.new_page(), tmp_path)
    else:
        with firefox_tab(program("firefox-esr"), tmp_path_factory.mktemp("fox"), tmp_path) as fox:
            yield fox


def find(tab, selector, text=""):
    """The middle of the first match that has this text and is on screen, once it is at rest."""
    script = f"""[...document.querySelectorAll({selector!r})]
      .filter((one) => one.textContent.includes({text!r}) && !one.closest("[data-stale=true]"))
      .map((one) => one.getBoundingClientRect())
      .filter((box) => box.width && box.y >= 0)
      .map((box) => [box.x + box.width / 2, box.y + box.height / 2])[0]"""
    seen = [None]

    def at_rest():
        seen.append(tab.evaluate(script))
        return seen[-1] == seen[-2] and seen[-1]

    return until(at_rest, f"{selector} {text}")


def click(tab, selector, text):
    find(tab, selector, text)
    find(tab, IDLE)
    tab.click(*find(tab, selector, text))


def download(tab, button, folder, pattern):
    def arrived():
        tab.evaluate("0")  # Playwright handles its events only during a call
        whole = [path for path in folder.glob(pattern) if path.stat().st_size]
        return not list(folder.glob("*.part")) and whole

    click(tab, "button", button)
    return until(arrived, pattern)[0]


def test_step_upload_edit_download_offline_lesson_and_print(tab, server, tmp_path):
    pdftotext = program("pdftotext")
    tab.goto(server.url)
    find(tab, ".dt-stage[data-step='0'] .dt-picture svg")
    for _ in range(3):
        tab.press("ArrowRight")
    find(tab, ".dt-stage[data-step='3'] .dt-picture svg", "Overcast")

    (tmp_path / "fruit.txt").write_text("colour,ripe\nred,yes\ngreen,no\nred,yes\ngreen,no\n")
    tab.choose_file("[data-testid=stSidebar] input[type=file]", tmp_path / "fruit.txt")
    find(tab, ".dt-status", "fruit")
    click(tab, "header a", "Table")
    click(tab, "[data-row='1'] [data-column]", "green")
    for key in [*"lime", "Enter"]:
        tab.press(key)
    table = download(tab, "Download CSV", tmp_path, "*.csv").read_text(encoding="utf-8-sig")
    assert table.splitlines() == ["colour,ripe", "red,yes", "lime,no", "red,yes", "green,no"]

    click(tab, "header a", "Export")
    click(tab, "button", "Make the lesson")
    lesson = download(tab, "Download the lesson", tmp_path, "*lesson*.html")
    click(tab, "header a", "Practise")
    click(tab, "button", "Exercises and worksheets")
    click(tab, "label", "The current table")
    sheet = download(tab, "Worksheet", tmp_path, "worksheet*.html")

    tab.goto(lesson.as_uri())
    find(tab, ".dt-stage[data-step='0'] .dt-picture svg")
    tab.press("End")
    find(tab, ".dt-picture svg", "lime")

    tab.goto(sheet.as_uri())
    printed = subprocess.run([pdftotext, "-", "-"], input=tab.pdf(), capture_output=True).stdout
    assert b"colour" in printed and b"lime" in printed
    assert tab.faults == []
    assert "Traceback" not in server.new_output()
