"""Use the Table page as a person would."""

from pathlib import Path

from playwright.sync_api import expect


def cell(app, row, column):
    return app.page.locator(f'[data-row="{row}"] [data-column="{column}"]')


def settled(app):
    expect(app.page.locator(".tb-grid")).to_have_attribute("data-pending", "0")
    app.idle()


def enter(app, row, column, keys):
    cell(app, row, column).click()
    for key in keys:
        app.press("Tab") if key == "\t" else app.page.keyboard.type(key)


def paste(app, row, column, text):
    cell(app, row, column).click()
    app.page.locator(".tb-cursor input").evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )
    settled(app)


def downloaded(app):
    with app.page.expect_download() as download:
        app.click("Download CSV")
    return Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()


def panel(app, name):
    app.page.get_by_role("radio", name=name, exact=True).click()
    app.idle()


def has_names(app, *names):
    expect(app.page.locator(".tb-head b")).to_have_text(list(names))
