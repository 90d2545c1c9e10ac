"""Record the real app for the README."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, App, chromium, running_app


def scenes(app):
    """Plays a short lecture. Yields how long each picture should stay, in milliseconds."""
    for step, stay in [
        (2, 2600),
        (3, 1600),
        (4, 1000),
        (5, 2000),
        (6, 1200),
        (8, 800),
        (12, 1400),
        (15, 2000),
    ]:
        app.go(step)
        yield stay
    for view in ("Treemap", "Tree"):
        app.view(view)
        yield 1500
    app.choose("example", "Iris")
    app.view("Regions")
    app.go(6)
    app.page.locator("[data-tab=Thresholds]").click()
    yield 3000


def main():
    with running_app() as server, sync_playwright() as playwright:
        app, frames, stays = App(chromium(playwright), server.url).open(), [], []
        for stay in scenes(app):
            app.page.evaluate("document.activeElement.blur()")
            app.page.mouse.move(700, 20)
            app.page.wait_for_timeout(700)
            frames.append(Image.open(io.BytesIO(app.page.screenshot())).convert("RGB"))
            stays.append(stay)
    frames = [
        frame.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE) for frame in frames
    ]
    frames[0].save(
        ROOT / "docs" / "recording.gif",
        save_all=True,
        append_images=frames[1:],
        duration=stays,
        loop=0,
    )


if __name__ == "__main__":
    main()
