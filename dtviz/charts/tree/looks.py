"""How a node looks at one state, and what the layouts draw alike."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from dtviz.charts.palette import ACCENT, INK, PAPER, SOFT_INK, text_on, tint
from dtviz.charts.scene import DrawnNode, State
from dtviz.charts.tree.shapes import Shape, Text, disc

SMALLEST = 15  # type size, so that it is still 14 pixels where the stage shrinks it a little
BADGE = 10  # radius


class NodeLook(NamedTuple):
    state: State
    at_hand: bool = False
    on_way: bool = False  # to the node at hand
    strength: float = 1  # of the branch's colours
    faint: bool = False  # others are lit
    mark: str = ""
    holds: str = ""  # what a folded node says

    @property
    def ink(self) -> str:
        return SOFT_INK if self.faint else INK

    def answer_colours(self, colour: str) -> tuple[str, str]:
        """The fill of a prediction, and its text's colour."""
        return (tint(colour, 0.16), SOFT_INK) if self.faint else (colour, text_on(colour))


class Layout(Protocol):
    """Where the nodes of one window go. They stay there, whatever their looks."""

    needs: tuple[float, float]  # the least width and height
    size: tuple[int, int]

    def arrange(self) -> None:
        """Spread the nodes over `size`. It is not worth doing for a layout that is only tried."""

    def heading(self) -> Iterator[Shape]: ...

    def draw(self, drawn: DrawnNode, look: NodeLook) -> Iterator[Shape]: ...


def badge(x: float, y: float, mark: str) -> Iterator[Shape]:
    if mark:
        yield disc(x, y, BADGE, PAPER, ACCENT, 1.5)
        yield Text(x, y, mark, SMALLEST, ACCENT, "middle")
