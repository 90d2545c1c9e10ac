"""A drawing as SVG, for the player and for files."""

from collections.abc import Mapping
from html import escape

from dtviz.charts.figure import Size
from dtviz.charts.palette import INK, PAPER, THEMED
from dtviz.charts.tree.lettering import BOLD, FAMILY
from dtviz.charts.tree.shapes import CLEAR, Box, Curve, Drawing, Point, Shape, ShapeGroup, Text

BASELINE = 0.33  # of the type size, below the middle of a line
PAGE_COLOURS = {colour: f"var({name})" for colour, name in THEMED.items()}


def stage_svg(drawing: Drawing) -> str:
    """It takes its size and its theme from the page. Nodes have tooltips and can be clicked."""
    for group in drawing.groups:
        if not group.markup:
            group.markup = _live(group)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" class="dt-tree" viewBox="0 0 {} {}" '.format(
            *drawing.size
        )
        + f'font-family="{FAMILY}" fill="{PAGE_COLOURS[INK]}">'
        + "".join(group.markup for group in drawing.groups)
        + "</svg>"
    )


def file_svg(
    drawing: Drawing,
    corner: Point,
    words: list[Text],
    size: Size,
    pixels: Size,
    colours: Mapping[str, str],
) -> str:
    """The drawing at `corner` of a sheet with `words`. `colours` replace the light theme's."""
    sheet: list[Shape] = [Box(0, 0, *size, PAPER), *words]
    groups = (  # some slide programs would paint a clear box black
        "".join(_shape(s, colours) for s in group.shapes if getattr(s, "fill", "") != CLEAR)
        for group in drawing.groups
    )
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels[0]}" height="{pixels[1]}" '
        f'viewBox="0 0 {size[0]} {size[1]}" preserveAspectRatio="none" font-family="{FAMILY}" '
        f'fill="{colours.get(INK, INK)}">',
        *(_shape(shape, colours) for shape in sheet),
        f'<g transform="translate({corner[0]} {corner[1]})">',
        *(f"<g>{group}</g>" for group in groups),
        "</g></svg>",
    ]
    return "\n".join(lines)


def _live(group: ShapeGroup) -> str:
    data = {"key": group.key, "node": group.node, "open": group.opens}
    named = "".join(f' data-{name}="{v}"' for name, v in data.items() if v not in (None, ""))
    tooltip = "<title>{}</title>".format(escape("\n".join(group.tooltip))) if group.tooltip else ""
    return f"<g{named}>{tooltip}{''.join(_shape(s, PAGE_COLOURS) for s in group.shapes)}</g>"


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _shape(shape: Shape, colours: Mapping[str, str]) -> str:
    if isinstance(shape, Text):
        return _text(shape, colours)
    paint = f'fill="{colours.get(shape.fill, shape.fill)}"'
    if shape.stroke != "none":
        paint += f' stroke="{colours.get(shape.stroke, shape.stroke)}"'
        paint += f' stroke-width="{_number(shape.stroke_width)}"'
    if shape.dashed:
        paint += ' stroke-dasharray="4 3"'
    if isinstance(shape, Curve):
        return f'<path d="{shape.path}" {paint}/>'
    return f"<rect {_frame(shape)} {paint}/>"


def _frame(box: Box) -> str:
    frame = 'x="{}" y="{}" width="{}" height="{}"'.format(*map(_number, box[:4]))
    return f'{frame} rx="{_number(box.radius)}"' if box.radius else frame


def _text(text: Text, colours: Mapping[str, str]) -> str:
    x, y = _number(text.x), _number(text.y + BASELINE * text.size)
    style = f'font-size="{text.size:g}"'
    if text.colour != INK:
        style += f' fill="{colours.get(text.colour, text.colour)}"'
    if text.anchor != "start":
        style += f' text-anchor="{text.anchor}"'
    if text.bold:
        style += f' font-weight="{BOLD}"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text.text, quote=False)}</text>'
