"""A figure as an SVG or PNG file. Only plotly.js can draw it, so a browser does the work."""

import base64
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files

from dtviz.charts.figure import Figure
from dtviz.errors import InputError
from dtviz.export.typeface import font_face
from dtviz.stage import assets
from dtviz.stage.stage import encode

IMAGES = ("svg", "png")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
IN_THE_APP = "The app's Export page makes pictures without it."


@cache
def script() -> str:
    """JavaScript that defines `imageOf`, for this module and for the Export page."""
    own = (files(__package__) / "templates" / "draw_image.js").read_text(encoding="utf-8")
    return f"{assets.script()}\nconst FONT_FACE = {json.dumps(font_face())};\n{own}"


def to_image(figure: Figure, format: str) -> bytes:
    # Playwright will not run in a thread that has an event loop, as a notebook's has.
    with ThreadPoolExecutor(1) as thread:
        url = thread.submit(_draw, encode(figure).decode(), format).result()
    return base64.b64decode(url.partition(",")[2])


def _draw(figure: str, format: str) -> str:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise InputError(
            'SVG and PNG need Playwright. In dtviz\'s folder, run: pip install ".[images]". '
            + IN_THE_APP
        ) from None
    with sync_playwright() as playwright:
        try:
            path = next(filter(None, map(shutil.which, BROWSERS)), None)
            browser = playwright.chromium.launch(executable_path=path)
        except Error:
            raise InputError(
                "SVG and PNG need Chromium, which did not start. To get it, run: playwright "
                f"install chromium. {IN_THE_APP}"
            ) from None
        page = browser.new_page(offline=True)
        page.add_style_tag(content=font_face() or " ")
        page.add_script_tag(path=assets.plotly_path())
        page.add_script_tag(content=script())
        draw = "([figure, format]) => imageOf(JSON.parse(figure), format)"
        return str(page.evaluate(draw, [figure, format]))
