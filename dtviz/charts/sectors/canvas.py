"""Labels and outlines at exact pixels, over a Plotly figure.

Plotly would shrink a label without limit, or hide it. Here each is measured and put where it fits.
A figure that stands alone gets them as annotations and shapes. The stage gets them as one SVG to
lay over the figure, since Plotly takes longer than a display frame to draw thirty annotations.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple

from dtviz.charts.figure import Figure, Size, Trace, figure, plain
from dtviz.charts.measure import LEAST_FONT, text_width, wrap
from dtviz.charts.palette import INK, PAPER
from dtviz.charts.sectors.outlines import Outline, Rectangle, circle
from dtviz.charts.tree.lettering import BOLD
from dtviz.charts.tree.to_svg import BASELINE, PAGE_COLOURS

CLEAR = "rgba(0,0,0,0)"
BADGE = 10.5  # its radius
LEADING = 1.2  # ems
SVG_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# The steps to try from a badge's own spot, if that is taken.
NEARBY = sorted((complex(x, y) * 12 for x in range(-12, 13) for y in range(-12, 13)), key=abs)


class Line(NamedTuple):
    text: str
    bold: bool = False


class Paragraph(NamedTuple):
    lines: Sequence[Line]
    at: complex  # halfway down the lines, at their anchor
    colour: str = INK
    font: float = LEAST_FONT
    anchor: str = "center"
    turn: complex = 1  # the direction of writing
    around: complex | None = None  # the centre that the lines curve about

    def middles(self) -> Iterator[tuple[Line, complex]]:
        down = 1j * self.turn * LEADING * self.font
        for index, line in enumerate(self.lines):
            yield line, self.at + (index - (len(self.lines) - 1) / 2) * down


class Shape(NamedTuple):
    outline: Outline
    fill: str = CLEAR
    edge: str = PAPER
    width: float = 0
    dashed: bool = False
    data: tuple[str, int] | None = None  # for the player: ("row", 3), ("node", 5) or ("open", 5)


def wrapped(lines: Iterable[Line], width: float, font: float = LEAST_FONT) -> tuple[Line, ...]:
    return tuple(
        Line(part.removesuffix(" ·"), bold)  # the break parts them well enough
        for text, bold in lines
        for part in wrap(text, width, font, bold)
    )


def extent(lines: Sequence[Line], font: float = LEAST_FONT) -> tuple[float, float]:
    widest = max((text_width(text, font, bold) for text, bold in lines), default=0)
    return widest, LEADING * font * len(lines)


class Canvas:
    def __init__(self, size: Size):
        self.size = size
        self.texts: list[Paragraph] = []
        self.shapes: list[Shape] = []

    def text(self, text: Paragraph) -> None:
        if text.lines:
            self.texts.append(text)

    def paint(self, shape: Shape) -> None:
        if shape.outline:
            self.shapes.append(shape)

    def badges(self, signs: Sequence[tuple[str, complex]]) -> None:
        """What ties parts of a picture to lines of text: a rule's number, or a note's letter."""
        self.paint(Shape([step for _, at in signs for step in circle(at, BADGE)], INK, PAPER, 1))
        for sign, at in signs:
            font = LEAST_FONT * min(2.3 / len(sign), 1)  # only an export counts past 99
            self.text(Paragraph([Line(sign, True)], at, PAPER, font))

    def _paper(self, point: complex) -> tuple[float, float]:
        return round(point.real / self.size[0], 4), round(1 - point.imag / self.size[1], 4)

    def domain(self, box: Rectangle) -> dict[str, list[float]]:
        left, top = self._paper(complex(box.left, box.top))
        right, bottom = self._paper(complex(box.right, box.bottom))
        return {"x": [left, right], "y": [bottom, top]}

    def figure(self, traces: Sequence[Trace], **layout: Any) -> Figure:
        """The traces alone, to go under `overlay`."""
        width, height = self.size
        return figure(traces, width=width, height=height, margin=dict.fromkeys("lrtb", 0), **layout)

    def annotated_figure(self, traces: Sequence[Trace]) -> Figure:
        notes = [note for text in self.texts for note in self._annotations(text)]
        shapes = [self._plotly_shape(shape) for shape in self.shapes if _is_seen(shape)]
        return self.figure(traces, annotations=notes, shapes=shapes)

    def _annotations(self, text: Paragraph) -> Iterator[dict[str, Any]]:
        for (said, bold), middle in text.middles():
            x, y = self._paper(middle)
            font = {"color": text.colour, "size": text.font, "weight": BOLD if bold else 400}
            yield (
                {"text": plain(said), "font": font, "showarrow": False, "borderpad": 0}
                | {"x": x, "xref": "paper", "xanchor": text.anchor}
                | {"y": y, "yref": "paper", "yanchor": "middle"}
                | {"textangle": _degrees(text.turn)}
            )

    def _plotly_shape(self, shape: Shape) -> dict[str, Any]:
        path = "".join(
            command + " ".join("{:.4f},{:.4f}".format(*self._paper(point)) for point in points)
            for command, points in shape.outline
        )
        dash = "5px,4px" if shape.dashed else "solid"
        line = {"color": shape.edge, "width": shape.width, "dash": dash}
        on_paper = {"type": "path", "xref": "paper", "yref": "paper"}
        return on_paper | {"path": path, "fillcolor": shape.fill, "line": line}

    def overlay(self) -> str:
        inside = "".join([*map(_svg_shape, self.shapes), *map(_svg_text, self.texts)])
        return '<svg class="dt-overlay" viewBox="0 0 {} {}">{}</svg>'.format(*self.size, inside)


def _is_seen(shape: Shape) -> bool:
    return shape.fill != CLEAR or shape.width > 0


def _degrees(turn: complex) -> float:
    return round(math.degrees(cmath.phase(turn)), 1)


def _themed(colour: str) -> str:
    return PAGE_COLOURS.get(colour, colour)


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def _svg_shape(shape: Shape) -> str:
    path = "".join([command + " ".join(map(_xy, points)) for command, points in shape.outline])
    more = f' stroke="{_themed(shape.edge)}" stroke-width="{shape.width}"' if shape.width else ""
    if shape.dashed:
        more += ' stroke-dasharray="5 4"'
    if shape.data:
        more += ' data-{}="{}"'.format(*shape.data)
    return f'<path d="{path}" fill="{_themed(shape.fill)}"{more}/>'


def _svg_text(text: Paragraph) -> str:
    paths, lines = "", ""
    for (said, bold), middle in text.middles():
        weight = f' font-weight="{BOLD}"' if bold else ""
        span = f'<tspan dy="{BASELINE * text.font:.1f}"{weight}'
        if text.around is None:
            at = text.at + (middle - text.at) / text.turn
            lines += f'{span} x="{at.real:.1f}" y="{at.imag:.1f}">{escape(said)} </tspan>'
        else:
            # Through the letters' middles, which a tight curve would otherwise squeeze together.
            path = _ring_through(middle, text.around, text.turn)
            name = "dt" + path.replace(" ", "_")  # so that it means one thing on the whole page
            paths += f'<path id="{name}" d="{path}" fill="none"/>'
            lines += f'<textPath href="#{name}" startOffset="50%">'
            lines += f"{span}>{escape(said)} </tspan></textPath>"
    style = f'font-size="{text.font}" fill="{_themed(text.colour)}"'
    if text.turn != 1 and text.around is None:
        style += f' transform="rotate({_degrees(text.turn)} {_xy(text.at)})"'
    return f'{paths}<text {style} text-anchor="{SVG_ANCHORS[text.anchor]}">{lines}</text>'


def _ring_through(point: complex, centre: complex, turn: complex) -> str:
    """Three quarters of a circle, which pass `point` halfway, heading in the direction `turn`."""
    spoke = point - centre
    clockwise = (turn / spoke).imag > 0
    half = cmath.rect(1, 0.75 * math.pi if clockwise else -0.75 * math.pi)
    radius = f"{abs(spoke):.1f}"
    start, end = _xy(centre + spoke / half), _xy(centre + spoke * half)
    return f"M{start}A{radius} {radius} 0 1 {clockwise:d} {end}"
