"""One real server and one real Chromium for all browser tests."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import App, chromium, running_app

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server():
    with running_app() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium(playwright)


@pytest.fixture
def new_app(browser, server):
    """Opens viewers. Afterwards, none may have met an error or asked another host for anything."""
    apps = []

    def open_one(query="", **context):
        apps.append(App(browser, server.url, **context))
        return apps[-1].open(query)

    yield open_one
    for app in apps:
        app.close()
        assert app.faults == []
    assert "Traceback" not in server.new_output()


@pytest.fixture
def app(new_app):
    return new_app()
