"""The page stays open while the server, or the way to it, goes and comes back."""

from playwright.sync_api import expect

from dtviz.lesson.saved import open_saved
from tests.browser.driver import App, free_port, running_app

OWN = "colour,ripe\nred,yes\ngreen,no\nred,yes\n"


def test_a_download_gives_its_file_after_a_restart(browser):
    port = free_port()
    with running_app(port=port) as server:
        app = App(browser, server.url).open()
        app.upload("fruit.csv", OWN)
        app.page.wait_for_function("sessionStorage['dtviz.table']")
        app.visit("Export")
        app.pick("Save")
        other = App(browser, server.url).open()
        other.visit("Export")
        other.click("Make the lesson")
        expect(other.page.get_by_text("Download the lesson")).to_be_visible()
        other.idle()
    with running_app(port=port) as server:
        _, data = app.download("Save")
        assert other.download("Download the lesson")[1].startswith(b"<!doctype html>")
        assert "Traceback" not in server.new_output()
    assert list(open_saved(data)[0].table.kinds) == ["colour", "ripe"]
    app.close()
    other.close()
    assert app.faults + other.faults == []


def test_a_download_that_would_wait_for_ever_gives_up_with_a_message(app):
    app.visit("Export")
    app.pick("Save")
    app.page.clock.install()
    app.page.evaluate("""async () => {
      const { alsoWaitFor } = await import("/dtviz/modules/ui/host/web/bridge.js");
      alsoWaitFor("stuck", () => true);
    }""")
    app.page.get_by_test_id("stDownloadButton").get_by_role("button").click()
    app.page.clock.fast_forward(31_000)
    expect(app.page.get_by_role("alert")).to_contain_text("Nothing was downloaded")


def test_a_download_has_what_was_just_typed_however_late_the_server_answers(new_app, relay):
    app = new_app(delayed=True)
    app.visit("Practise")
    app.pick("Exercises and worksheets")
    students = app.page.locator(".st-key-sheet_count input")
    expect(app.page.get_by_role("button", name="Solution")).to_be_visible()
    app.idle()
    relay.round_trip = 1
    students.fill("2")  # the click itself commits it
    assert b"(seed 2)" in app.download("Solution")[1]


def test_the_relay_delays_the_app_and_it_still_steps(new_app):
    app = new_app(delayed=True)
    timed = """async () => {
      const start = performance.now();
      await fetch("_stcore/health");
      return performance.now() - start;
    }"""
    assert app.page.evaluate(timed) >= 99
    app.choose("example", "XOR")
    expect(app.status).to_contain_text("XOR")
    app.go(2)
