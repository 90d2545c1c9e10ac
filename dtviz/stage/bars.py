"""A few figures as labelled bars."""

from dataclasses import dataclass

from dtviz.stage.markup import render


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    text: str
    tag: str = ""
    lit: bool = False


def bars(title: str, figures: list[Bar]) -> str:
    top = max((bar.value for bar in figures), default=0) or 1
    rows = [(bar, max(bar.value, 0) / top) for bar in figures]
    return render("bars.html", title=title, rows=rows)
