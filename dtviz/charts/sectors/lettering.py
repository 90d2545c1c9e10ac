"""What is written on a node, and the ways to fold it into a small space."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from dtviz.charts.canvas import Line, extent, wrapped
from dtviz.charts.measure import least_width
from dtviz.charts.scene import DrawnNode, Scene
from dtviz.explain import words
from dtviz.explain.conditions import whole_condition

Wording = tuple[Line, ...]
FEW_ROWS = 60  # up to here, counts say more than a rate


@dataclass(frozen=True)
class Label:
    condition: str
    answer: str = ""  # the condition without its column
    question: str = ""  # of a split
    outcome: str = ""  # of an end: what it predicts, or what is folded into it
    facts: tuple[str, ...] = ()

    def complete(self) -> list[Wording]:
        """The wordings that leave nothing for the list to add, the best first."""
        condition, outcome = Line(self.condition, True), Line(self.outcome, True)
        if self.question:
            return [(condition, Line(f"then {self.question}")), (condition,)]
        spread, joined = tuple(map(Line, self.facts)), Line(" · ".join(self.facts))
        return [(condition, outcome, *spread), (condition, outcome, joined)]

    def partial(self) -> list[Wording]:
        condition, outcome = Line(self.condition, True), Line(self.outcome, True)
        return [] if self.question else [(condition, outcome), (condition,)]


def label_of(scene: Scene, drawn: DrawnNode) -> Label:
    model, tree, node = scene.model, scene.tree, drawn.node
    if drawn.state == "more":
        return Label(f"+ {words.count(drawn.hidden, 'more branch', 'more branches')}")
    condition = whole_condition(model, scene.path(node)) if node else "All rows"
    condition = f"{condition} {scene.marks(drawn)}".strip()
    rows = words.rows(model, drawn.weight)
    facts = (words.rate_text(model, tree, node), rows) if drawn.weight else (rows,)
    if drawn.state != "leaf" and drawn.weight:
        if tree.regression:
            facts = words.contents(model, tree, node, rounded=True), rows
        elif len(model.data.y) <= FEW_ROWS and len(model.encoded.classes) <= 3:
            facts = (words.contents(model, tree, node, rounded=True),)
    if drawn.state == "split":
        answer = f"{scene.branch(drawn)} {scene.marks(drawn)}".strip()
        return Label(condition, answer, scene.heading(drawn), facts=facts)
    return Label(condition, outcome=outcome_of(scene, drawn), facts=facts)


def outcome_of(scene: Scene, drawn: DrawnNode) -> str:
    if drawn.state == "leaf":
        return f"→ {scene.heading(drawn)}"
    return "+ more splits" if drawn.state == "folded" else ""


@lru_cache(1 << 12)
def foldings(wording: Wording, font: float) -> list[Wording]:
    """The wording in ever narrower lines, with every word whole."""
    return list(dict.fromkeys(_narrower(wording, font)))


def _narrower(wording: Wording, font: float) -> Iterator[Wording]:
    least = max(least_width(text, font, bold) for text, bold in wording)
    width = min(extent(wording, font)[0], max(least, 420))
    while True:
        yield (lines := wrapped(wording, max(width, least), font))
        if (widest := extent(lines, font)[0]) <= least:
            return
        width = 0.85 * widest
