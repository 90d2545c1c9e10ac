"""A slide as an SVG, PNG or PDF file. Only plotly.js can draw a figure, which takes a browser."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files

from dtviz.charts.figure import Size
from dtviz.errors import InputError
from dtviz.export.diagrams import typeset
from dtviz.export.diagrams.image import Slide
from dtviz.export.typeface import font_face
from dtviz.stage import assets
from dtviz.stage.stage import encode

IMAGES = ("svg", "png", "pdf")
PNG_SCALE = 3
MOST_PIXELS, LONGEST_SIDE = 64_000_000, 32_000  # of a PNG, so that a browser can make it too
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
IN_THE_APP = "The Tree view, and the app's Export page, do without it."


@cache
def script() -> str:
    """JavaScript that defines `svgOf`, for this module and for the Export page."""
    own = (files(__package__) / "templates" / "draw_image.js").read_text(encoding="utf-8")
    return f"{assets.script()}\n{own}"


def to_image(slide: Slide, format: str) -> bytes:
    if format == "png":
        pixels = png_size(slide)  # first, since it may be refused
        return typeset.to_png(_svg(slide), pixels)
    if format == "pdf":
        return typeset.to_pdf(_svg(slide), slide.pixels)
    return with_font(_svg(slide)).encode()


def with_font(svg: str) -> str:
    """An image cannot use a page's fonts, so it carries its own."""
    return f"{svg.removesuffix('</svg>')}<style>{font_face()}</style></svg>"


def png_size(slide: Slide) -> Size:
    if slide.design.size:
        return slide.design.size
    width, height = slide.size
    fitting = (MOST_PIXELS / (width * height)) ** 0.5, LONGEST_SIDE / max(width, height)
    if (scale := min(PNG_SCALE, *fitting)) < 1:
        raise InputError(
            f"At {width:,} by {height:,} pixels the picture is too large for PNG. "
            "Use SVG or PDF, or draw a part of the tree."
        )
    return round(width * scale), round(height * scale)


def _svg(slide: Slide) -> str:
    if svg := slide.svg():
        return svg
    # Playwright will not run in a thread that has an event loop, as a notebook's has.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_draw, encode(slide.figure()).decode(), slide.pixels).result()


def _draw(figure: str, pixels: Size) -> str:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise InputError(
            'This view needs Playwright. In dtviz\'s folder, run: pip install ".[images]". '
            + IN_THE_APP
        ) from None
    with sync_playwright() as playwright:
        try:
            path = next(filter(None, map(shutil.which, BROWSERS)), None)
            browser = playwright.chromium.launch(executable_path=path)
        except Error:
            raise InputError(
                "This view needs Chromium, which did not start. To get it, run: playwright "
                f"install chromium. {IN_THE_APP}"
            ) from None
        page = browser.new_page(offline=True)
        page.add_style_tag(content=font_face())
        page.add_script_tag(path=assets.plotly_path())
        page.add_script_tag(content=script())
        draw = "([figure, pixels]) => svgOf(JSON.parse(figure), pixels)"
        return str(page.evaluate(draw, [figure, list(pixels)]))
