"""One real server and one real Chromium for all browser tests."""

from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import App, chromium, running_app
from tests.browser.relay import Relay

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server():
    with running_app() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium(playwright, "chromium-headless-shell")  # it makes no window for each tab


@pytest.fixture
def relay(server):
    """A way to the server with 100 ms of delay, there and back."""
    with closing(Relay(server.url, 0.1)) as slow:
        yield slow


@pytest.fixture
def new_app(browser, server, relay):
    """Opens viewers. Afterwards, none may have met an error or asked another host for anything."""
    apps = []

    def open_one(query="", delayed=False, **context):
        apps.append(App(browser, relay.url if delayed else server.url, **context))
        apps[-1].delay = 100 if delayed else 0
        return apps[-1].open(query)

    yield open_one
    for app in apps:
        app.close()
        assert app.faults == []
    assert "Traceback" not in server.new_output()


@pytest.fixture
def app(new_app):
    return new_app()


@pytest.fixture(params=[False, True], ids=["direct", "delayed"])
def near_and_far_app(new_app, request):
    """Runs the test twice: on this machine, and as over a network."""
    return new_app(delayed=request.param)
