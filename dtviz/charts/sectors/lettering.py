"""What is written on a node, and the ways to fold it into a small space."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from dtviz.charts.measure import least_width
from dtviz.charts.scene import DrawnNode, Scene, per_node
from dtviz.charts.sectors.canvas import Line, extent, wrapped
from dtviz.explain import words
from dtviz.explain.conditions import whole_condition

Wording = tuple[Line, ...]
FEW_ROWS = 60  # up to here, counts say more than a rate


@dataclass(frozen=True)
class SectorLabel:
    condition: str
    question: str = ""  # of a split
    outcome: str = ""  # of an end: what it predicts, or what is folded into it
    facts: tuple[str, ...] = ()
    folded: bool = False

    def complete(self) -> list[Wording]:
        """The wordings that leave nothing for a note to add, the best first."""
        condition, outcome = Line(self.condition, True), Line(self.outcome, True)
        spread, joined = tuple(map(Line, self.facts)), Line(" · ".join(self.facts))
        if self.outcome:
            running = Line(" · ".join([self.outcome, *self.facts]))
            return [
                (condition, outcome, *spread),
                (condition, outcome, joined),
                (condition, running),
            ]
        fullest = [] if self.question else [(condition, *spread)]
        return [*fullest, (condition, joined), (condition, *spread[:1]), (condition,)]

    def partial(self) -> list[Wording]:
        condition, outcome = Line(self.condition, True), Line(self.outcome, True)
        rated = outcome, *map(Line, self.facts[:1])
        return [(condition, outcome), (condition,), rated, (outcome,)] if self.outcome else []


def label_of(scene: Scene, drawn: DrawnNode) -> SectorLabel:
    if drawn.state == "more":
        return SectorLabel(outcome_of(scene, drawn))
    condition = scene.shortcut(drawn) or _condition(scene, drawn.node)
    condition = f"{condition} {scene.marks(drawn)}".strip()
    if drawn.state == "leaf":
        outcome = f"→ {outcome_of(scene, drawn)}"
        return SectorLabel(condition, outcome=outcome, facts=_leaf_facts(scene, drawn.node))
    question = scene.heading(drawn) if drawn.state == "split" else ""
    facts = _node_facts(scene, drawn.node)
    return SectorLabel(
        condition, question, outcome_of(scene, drawn), facts, drawn.state == "folded"
    )


def outcome_of(scene: Scene, drawn: DrawnNode) -> str:
    """What a leaf predicts, or what is folded away."""
    if drawn.state == "more":
        return f"+ {drawn.more}"
    if drawn.state == "folded":
        return f"+ {scene.leaves_below(drawn.node):,} leaves"
    return scene.heading(drawn) if drawn.state == "leaf" else ""


@per_node
def _condition(scene: Scene, node: int) -> str:
    return whole_condition(scene.model, scene.path(node)) if node else "All rows"


@per_node
def _leaf_facts(scene: Scene, node: int) -> tuple[str, ...]:
    model, tree = scene.model, scene.tree
    rows = words.rows(model, tree.summary.weight[node])
    if not tree.summary.weight[node] or (tree.regression and not tree.summary.impurity[node]):
        return (rows,)
    if not tree.regression:
        share = tree.summary.value[node, tree.predictions[node]] / tree.summary.weight[node]
        if model.positive is None or share > 1 - 1e-9:  # the class goes without saying
            return (f"{words.whole_percent(share)} of {rows}",)
    return words.rate_text(model, tree, node), rows


@per_node
def _node_facts(scene: Scene, node: int) -> tuple[str, ...]:
    model, tree = scene.model, scene.tree
    rows = words.rows(model, tree.summary.weight[node])
    if not tree.summary.weight[node]:
        return (rows,)
    if tree.regression:
        return words.contents(model, tree, node, rounded=True), rows
    if len(model.data.y) <= FEW_ROWS and len(model.encoded.classes) <= 3:
        return (words.contents(model, tree, node, rounded=True),)
    return words.rate_text(model, tree, node), rows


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
