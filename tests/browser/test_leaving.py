"""Viewers who leave, and a server that is full. `benchmarks/memory.py` has the megabytes."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App, running_app, serves, until
from tests.browser.relay import Relay

OWN = "colour,ripe\nred,yes\ngreen,no\nred,yes\n"


@pytest.fixture(scope="module")
def small():
    """It keeps a viewer for two sweeps, and takes an upload only from someone who is alone."""
    with running_app(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="4", DTVIZ_MEMORY_MB="1") as server:
        yield server
        assert "Traceback" not in server.new_output()


def wait_until_forgotten(server, token):
    until(lambda: not serves(server.url, token), "the viewer's work to leave the server")


def test_a_full_server_refuses_kindly_until_a_viewer_has_left(browser, small):
    first = App(browser, small.url).open()
    first.upload("first.csv", OWN)
    expect(first.status).to_contain_text("first")
    second = App(browser, small.url).open()
    second.upload("second.csv", OWN)
    expect(second.page.get_by_role("alert")).to_contain_text("The server is too full")
    expect(second.status).to_contain_text("PlayTennis")

    first.visit("Export")
    first.pick("Save")
    first.download("Save")
    tokens = first.token, second.token
    assert serves(small.url, tokens[0])
    first.close()
    wait_until_forgotten(small, tokens[0])  # with no other visit, and no click
    second.upload("second.csv", OWN)
    expect(second.status).to_contain_text("second")
    second.close()
    wait_until_forgotten(small, tokens[1])


def test_a_laptop_that_slept_has_its_work_and_its_step(browser, small):
    with closing(Relay(small.url, 0)) as relay:
        app = App(browser, relay.url).open()
        app.upload("fruit.csv", OWN)
        app.page.wait_for_function("sessionStorage['dtviz.table']")
        app.go(2)
        token = app.token
        with relay.asleep():
            wait_until_forgotten(small, token)
        app.page.wait_for_function(
            "old => !sessionStorage['dtviz.version'].startsWith(old)", arg=token, timeout=60_000
        )
        app.idle().at_step(2)
        expect(app.status).to_contain_text("fruit")
        app.press("End")
        app.at_step(app.steps)
        token = app.token
        app.close()
    wait_until_forgotten(small, token)
    assert app.faults == []
