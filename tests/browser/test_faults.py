import pytest
from playwright.sync_api import expect

from tests.browser.driver import App, running_app, streamlit_run


@pytest.fixture(scope="module")
def faulty():
    with running_app(streamlit_run("tests/browser/faulty_app.py")) as server:
        yield server


PROVOKE = {
    "a page": lambda app: app.visit("Evaluate"),
    "a callback": lambda app: (app.visit("Practise"), app.click("Fail")),
    "growing": lambda app: app.choose("preset", "CART"),
}


@pytest.mark.parametrize("where", PROVOKE)
def test_a_fault_is_a_sentence_and_the_app_goes_on(browser, faulty, where):
    app = App(browser, faulty.url).open()
    PROVOKE[where](app)
    expect(app.page.get_by_role("alert")).to_contain_text("a fault in dtviz")
    assert "planted" not in app.idle().page.content()
    assert "RuntimeError: planted" in faulty.new_output()

    app.choose("example", "XOR")
    app.visit("Grow")
    expect(app.status).to_contain_text("XOR")
    expect(app.page.get_by_text("a fault in dtviz")).to_have_count(0)
    app.close()
    assert app.faults == []
