"""One step's words and panel."""

from functools import cached_property
from typing import Any

from markupsafe import escape

from dtviz.charts.views import Views
from dtviz.explain import pruning, sentences
from dtviz.explain.conditions import SHORT, condition
from dtviz.explain.headlines import headline
from dtviz.explain.pseudocode import pseudocode
from dtviz.explain.steps import Step
from dtviz.learn.prune.cuts import Cut
from dtviz.stage import ending
from dtviz.stage.bars import Bar, bars
from dtviz.stage.markup import render
from dtviz.stage.panes import Panes, tree_before
from dtviz.stage.sorting.panels import Panel, Panels

MOST_WAITING = 6


class Frames:
    """With `toy`, the first look at the root is a mix that the user can change."""

    def __init__(self, views: Views, panes: Panes, toy: bool = False):
        self.views, self.model, self.panes, self.toy = views, views.model, panes, toy
        self.panels, self._recent = Panels(views, panes), (-1, "")

    def frame(self, step: Step) -> dict[str, Any]:
        model = self.model
        if step.phase == "done":
            kind, where, (title, sentence, panel) = "done", "The finished tree", self._ending
        elif step.growing:
            where = sentences.where(model, model.grown, step.node)
            title, sentence = headline(model, step), sentences.sentence(model, step)
            kind, panel = self._growing(step)
        else:
            cut, before = model.cuts[step.index], tree_before(model, step.index)
            kind, where = "pruning", sentences.where(model, before, cut.node)
            title, panel = headline(model, step), self._costs(cut, f"pane/cut/{step.index}")
            weighing = step.phase == "weigh"
            sentence = (
                pruning.weighing(model, cut) if weighing else pruning.cutting(model, before, cut)
            )
        return {
            "kind": kind,
            "headline": str(escape(title)),
            "sentence": render("sentence.html", where=where, sentence=sentence),
            "panel": panel.html,
            "candidates": panel.candidates,
            "pane": panel.pane,
            "code": render("code.html", lines=pseudocode(model, step), waiting=self._waiting(step)),
        }

    def split_and_leaves(self, step: Step) -> str:
        """A split's sentence, where its new leaves have no steps of their own."""
        model, node, recent = self.model, step.node, self._recent
        if recent[0] != node:  # it is wanted twice in a row: with asking first, and without
            where = sentences.where(model, model.grown, node)
            said = sentences.sentence(model, step) + sentences.new_leaves(model, node)
            recent = self._recent = node, render("sentence.html", where=where, sentence=said)
        return recent[1]

    def _growing(self, step: Step) -> tuple[str, Panel]:
        """The kind of frame, which sets the layout, and its panel."""
        node, check = step.node, self.model.checks.get(step.node)
        if step.phase == "question":
            return "question", Panel(self.panels.table(), (), "pane/node/0")
        if self.toy and step == Step("node", 0):
            return "growing", Panel(self.panels.toy(), (), "pane/node/0")
        if check and step.phase in ("validate", "leaf"):
            return "pruning", self._costs(check, f"pane/check/{node}")
        return "growing", self.panels.panel(step)

    def _costs(self, cut: Cut, pane: str) -> Panel:
        model = self.model
        costs = [
            Bar(label, cost, pruning.cost_text(model, cut, cost), "chosen" if taken else "", taken)
            for label, cost, taken in pruning.costs(cut)
        ]
        return Panel(bars(f"Pruning: {pruning.cost_name(model, cut).lower()}", costs), (), pane)

    @cached_property
    def _ending(self) -> tuple[str, str, Panel]:
        model = self.model
        panel = Panel(ending.remedy(model, self.panes.editable), (), "pane/end")
        return headline(model, Step("done")), sentences.ending(model), panel

    def _waiting(self, step: Step) -> str:
        """The nodes that exist and are still to be dealt with, next first."""
        if not step.growing:
            return ""
        order, tree = self.views.order, self.model.grown
        later = order.nodes[order.rank[step.node] + 1 :]
        waiting = later[order.rank[tree.parent[later]] < self.views.state(step).settled]
        first = waiting[:MOST_WAITING].tolist()
        names = [condition(self.model, tree.path(node), SHORT) for node in first]
        if len(waiting) > len(names):
            names.append(f"{len(waiting) - len(names):,} more")
        return "; ".join(names)
