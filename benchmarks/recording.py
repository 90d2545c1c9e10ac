"""Record the real app for the README."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, App, chromium, running_app


def scenes(app):
    """Plays a short lecture. Yields how long each picture should stay, in milliseconds."""
    yield 2400
    for step, stay in [(1, 1400), (2, 3200), (3, 2000), (5, 2200), (6, 1400), (15, 2200)]:
        app.go(step)
        yield stay
    app.view("Tree")
    yield 2000
    app.choose("example", "Penguins")
    app.view("Sunburst")
    app.go(2)
    yield 2800
    app.view("Regions")
    app.go(3)
    app.click("Add tree")
    yield 1400
    app.go(app.steps)
    yield 3200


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
        frame.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE) for frame in frames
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
