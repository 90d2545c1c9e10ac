"""A drawing as a Plotly figure."""

from typing import Any

from dtviz.charts.figure import Figure, Trace, figure, plain
from dtviz.charts.tree.lettering import BOLD, FAMILY
from dtviz.charts.tree.shapes import CLEAR, Box, Curve, Drawing, ShapeGroup, Text, path

POSITIONS = {"start": "middle right", "middle": "middle center", "end": "middle left"}


def plotly_figure(drawing: Drawing) -> Figure:
    """One unit of its axes is one pixel of the drawing."""
    width, height = drawing.size
    hidden = {"visible": False, "fixedrange": True, "type": "linear"}
    lettered = [(g, s) for g in drawing.groups for s in g.shapes if isinstance(s, Text)]
    shapes = [s for group in drawing.groups for s in group.shapes if not isinstance(s, Text)]
    return figure(
        [_texts(lettered)],
        shapes=[_shape(shape) for shape in shapes],
        xaxis=hidden | {"range": [0, width]},
        yaxis=hidden | {"range": [height, 0]},
        width=width,
        height=height,
        margin=dict.fromkeys("lrtb", 0),
        hovermode="closest",
    )


def _texts(lettered: list[tuple[ShapeGroup, Text]]) -> Trace:
    texts = [text for _, text in lettered]
    return {
        "type": "scatter",
        "mode": "text",
        "x": [text.x for text in texts],
        "y": [text.y for text in texts],
        "text": [plain(text.text) for text in texts],
        "textposition": [POSITIONS[text.anchor] for text in texts],
        "textfont": {
            "family": FAMILY,
            "size": [text.size for text in texts],
            "color": [text.colour for text in texts],
            "weight": [BOLD if text.bold else 400 for text in texts],
        },
        "hoverinfo": ["text" if group.tooltip else "skip" for group, _ in lettered],
        "hovertext": ["<br>".join(map(plain, group.tooltip)) for group, _ in lettered],
        "customdata": [group.node for group, _ in lettered],
    }


def _shape(shape: Box | Curve) -> dict[str, Any]:
    stroked = shape.stroke != "none"
    return {
        "type": "path",
        "path": shape.path if isinstance(shape, Curve) else _outline(shape),
        "layer": "between",
        "fillcolor": CLEAR if shape.fill == "none" else shape.fill,
        "line": {
            "color": shape.stroke if stroked else CLEAR,
            "width": shape.stroke_width if stroked else 0,
            "dash": "4px,3px" if shape.dashed else "solid",
        },
    }


def _outline(box: Box) -> str:
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    r = min(box.radius, box.width / 2, box.height / 2)
    return path(
        *("M", (left + r, top), "L", (right - r, top), "Q", (right, top), (right, top + r)),
        *("L", (right, bottom - r), "Q", (right, bottom), (right - r, bottom)),
        *("L", (left + r, bottom), "Q", (left, bottom), (left, bottom - r)),
        *("L", (left, top + r), "Q", (left, top), (left + r, top), "Z"),
    )
