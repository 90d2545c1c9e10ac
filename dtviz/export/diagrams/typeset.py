"""SVG as PNG or PDF, by Typst, with no browser."""

import io
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal
from xml.etree import ElementTree

from dtviz.charts.figure import Size
from dtviz.errors import InputError
from dtviz.export.typeface import FONT_FILE, NAME

if TYPE_CHECKING:
    import typst

SVG = "http://www.w3.org/2000/svg"
POINTS, LONGEST_PAGE = 0.75, 14_400  # to a pixel; and the points that a PDF reader allows
# The picture comes as an input, so that the user's text is never Typst's source.
PAGE = b"""
#set page(width: float(sys.inputs.width) * 1pt, height: float(sys.inputs.height) * 1pt, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%, fit: "stretch")
"""


def to_png(svg: str, pixels: Size) -> bytes:
    return _compile(_prepared(svg), "png", *pixels)


def to_pdf(svg: str, pixels: Size) -> bytes:
    """Its shapes stay sharp, and its text can be searched."""
    scale = min(POINTS, LONGEST_PAGE / max(pixels))
    return _compile(_prepared(svg), "pdf", pixels[0] * scale, pixels[1] * scale)


@cache
def _fonts() -> tuple["typst.Fonts", TemporaryDirectory[str]]:
    """The computer's fonts, and ours, which Typst reads only unpacked and from a folder."""
    import typst
    from fontTools.ttLib import TTFont

    folder = TemporaryDirectory(prefix="dtviz-", ignore_cleanup_errors=True)
    font = TTFont(io.BytesIO(FONT_FILE.read_bytes()), recalcBBoxes=False)
    font.flavor = None
    for record in font["name"].names:
        if record.nameID in (1, 16):  # the family
            record.string = NAME
    font.save(Path(folder.name, "app.ttf"))
    return typst.Fonts(font_paths=[folder.name]), folder


def _compile(
    svg: str, format: Literal["png", "pdf"], width: float, height: float, archival: bool = False
) -> bytes:
    import typst

    fonts, folder = _fonts()
    made = typst.Compiler(root=folder.name, font_paths=fonts).compile(
        PAGE,
        format=format,
        ppi=72,
        sys_inputs={"svg": svg, "width": str(width), "height": str(height)},
        pdf_standards=["a-2b"] if archival else [],
    )
    assert isinstance(made, bytes)
    return made


def _prepared(svg: str) -> str:
    """Typst draws a variable font at its thinnest unless the weight is also given as an axis."""
    root = ElementTree.fromstring(svg)
    _check_letters(
        "".join(part for text in root.iter(f"{{{SVG}}}text") for part in text.itertext())
    )
    for element in root.iter():
        style = element.get("style", "").rstrip("; ")
        styled = re.search(r"font-weight: *(\w+)", style)
        weight = (
            styled[1] if styled else element.get("font-weight", "400" if element is root else "")
        )
        if weight := {"normal": "400", "bold": "700"}.get(weight, weight):
            axis = f"font-variation-settings: 'wght' {weight}"
            element.set("style", f"{style}; {axis}" if style else axis)
    return ElementTree.tostring(root, "unicode")


def _check_letters(text: str) -> None:
    """Typst draws a box for a letter that no font has, except in PDF/A, where it refuses."""
    import typst

    sample = ElementTree.Element("svg", {"xmlns": SVG, "font-family": NAME})
    for letter in sorted({letter for letter in text if not letter.isascii()}):
        ElementTree.SubElement(sample, "text", y="20").text = letter
    try:
        _compile(ElementTree.tostring(sample, "unicode"), "pdf", 100, 100, archival=True)
    except typst.TypstError as error:
        if lacking := re.search(r'the text `"(.+?)"`', error.message):
            raise InputError(
                f"No font on the computer that runs dtviz has “{lacking[1]}”. Install one that "
                "does, such as a Noto font, and start dtviz again; or export SVG, which uses the "
                "reader's fonts."
            ) from None
