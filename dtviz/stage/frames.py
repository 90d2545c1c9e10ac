"""One step's sentence and bars."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.charts.palette import class_colour, round_ends
from dtviz.charts.views import Views
from dtviz.evaluate.importance import importance
from dtviz.explain import pruning, sentences, words
from dtviz.explain.conditions import condition, question
from dtviz.explain.pseudocode import pseudocode
from dtviz.explain.steps import Step
from dtviz.learn.choose import Out
from dtviz.learn.survey import Candidate
from dtviz.learn.tree import Stop
from dtviz.lesson.screen import Detail
from dtviz.stage.markup import render
from dtviz.stage.panes import tree_before

MOST_WAITING = 6
HISTOGRAM_BINS = 16


@dataclass(frozen=True)
class Bar:
    label: str
    value: float | None  # None hides the bar's length
    text: str
    tag: str = ""
    lit: bool = False
    pane: str = ""  # what a click shows
    colour: str = ""


@dataclass(frozen=True)
class Panel:
    html: str
    panes: tuple[str, ...] = ()  # what clicks in it can show


class Frames:
    def __init__(self, views: Views):
        self.views, self.model = views, views.model
        self.terms = words.terms(self.model.settings)

    def frame(self, step: Step, detail: Detail) -> dict[str, Any]:
        if step.growing:
            where = sentences.where(self.model, self.model.grown, step.node)
            sentence = sentences.sentence(self.model, step)
            if detail == "split" and step.phase == "split":
                sentence += sentences.new_leaves(self.model, step.node)
            panel, pane = self._growing(step)
        elif step.phase == "done":
            where, sentence, panel, pane = "The finished tree", *self._ending, "pane/end"
        else:
            where, sentence, panel = self._pruning(step)
            pane = f"pane/cut/{step.index}"
        return {
            "sentence": render("sentence.html", where=where, sentence=sentence),
            "panel": panel.html,
            "panes": panel.panes,
            "pane": pane,
            "code": render(
                "code.html", lines=pseudocode(self.model, step), waiting=self._waiting(step)
            ),
        }

    def _growing(self, step: Step) -> tuple[Panel, str]:
        model, node = self.model, step.node
        nothing_to_gain = model.grown.stop[node] in (Stop.EMPTY, Stop.PURE) or not model.features
        if step.phase == "node" or nothing_to_gain:
            return self._contents(node), f"pane/node/{node}"
        title = words.capital(self.terms.score)
        title += f" ({self.terms.unit.strip()})" * bool(self.terms.unit and "ratio" not in title)
        survey, offered = model.survey(node), sentences.offered(model, node)

        def unknown(candidate: Candidate) -> Bar:
            return Bar(model.features[candidate.column].name, None, "?")

        if step.phase == "ask":
            return _bars(title, [unknown(c) for c in offered]), f"pane/node/{node}"
        if step.phase == "candidate":
            bars = [self._bar(node, c, decided=False) for c in offered[: step.index + 1]]
            top = max(c.score for c in offered)
            return _bars(title, [*bars, *map(unknown, offered[len(bars) :])], top), bars[-1].pane

        ranked = [c for c in survey.ranked if c.out != Out.ONE_VALUE]
        if not ranked:
            return self._contents(node), f"pane/node/{node}"
        bars = [self._bar(node, candidate, decided=True) for candidate in ranked]
        if step.phase == "leaf":
            pane = bars[0].pane if model.grown.searched(node) else f"pane/node/{node}"
            return _bars(f"{title}, had it split", bars), pane
        if model.grown.manual[node] and step.phase == "split":
            own = self._manual_bar(node)
            bars = [own, *(bar for bar in bars if (bar.label, bar.text) != (own.label, own.text))]
        return _bars(title, bars), bars[0].pane

    def _bar(self, node: int, candidate: Candidate, decided: bool) -> Bar:
        tied = len(self.model.survey(node).best) > 1
        won = decided and candidate.best
        tag = "ruled out" if candidate.out != Out.NO else ("tie" if tied else "best") * won
        text = words.figure(candidate.score) if candidate.test else "–"
        label = sentences.name(self.model, node, candidate)
        return Bar(label, candidate.score, text, tag, won, f"pane/split/{node}/{candidate.column}")

    def _manual_bar(self, node: int) -> Bar:
        model, test = self.model, self.model.grown.splits.test(node)
        working = model.working(node, test)
        by_ratio = model.settings.choose == "gain_ratio"
        score = working.gain / working.split_info if by_ratio else working.gain
        label = question(model, model.grown.path(node), test)
        return Bar(label, score, words.figure(score), "yours", True, f"pane/manual/{node}")

    def _contents(self, node: int) -> Panel:
        """A node's rows by class, or their distribution."""
        model = self.model
        if model.classes:
            value, weight = model.grown.summary.value[node], model.grown.summary.weight[node]
            codes = [
                c for c in np.argsort(-value, kind="stable").tolist() if value[c] or len(value) <= 4
            ]
            bars = [
                Bar(
                    words.class_name(model, code),
                    value[code],
                    words.weight(value[code]),
                    words.percent(value[code] / weight) if weight else "",
                    colour=class_colour(code),
                )
                for code in codes
            ]
            return _bars("Rows by class", bars, weight)
        entries, (low, high) = model.entries(node), self._target_range
        edges = np.linspace(low, high, HISTOGRAM_BINS + 1)
        bins = np.searchsorted(edges[1:-1], model.data.y[entries.rows], "right")
        rows = np.bincount(bins, entries.weights, HISTOGRAM_BINS)
        columns = [
            (
                rows[i] / (rows.max() or 1),
                self.views.colours.of_number(edges[i : i + 2].mean()),
                words.count(rows[i]),
            )
            for i in range(HISTOGRAM_BINS)
        ]
        ends = [words.mean(model, end) for end in (low, high)]
        title = f"Rows by {model.lesson.target}"
        return Panel(render("histogram.html", title=title, columns=columns, ends=ends))

    @cached_property
    def _target_range(self) -> tuple[float, float]:
        return round_ends(self.model.data.y)

    def _pruning(self, step: Step) -> tuple[str, str, Panel]:
        model, cut = self.model, self.model.cuts[step.index]
        before = tree_before(model, step.index)
        sentence = (
            pruning.weighing(model, cut)
            if step.phase == "weigh"
            else pruning.cutting(model, before, cut)
        )
        bars = [
            Bar(label, cost, pruning.cost_text(model, cut, cost), "taken" * taken, taken)
            for label, cost, taken in pruning.costs(cut)
        ]
        where = sentences.where(model, before, cut.node)
        return where, sentence, _bars(f"Pruning: {pruning.cost_name(model, cut).lower()}", bars)

    @cached_property
    def _ending(self) -> tuple[str, Panel]:
        bars = [
            Bar(self.model.features[column].name, share, words.percent(share), lit=True)
            for column, share in importance(self.model).items()
        ]
        panel = _bars("Each column's share of the gain", bars) if bars else self._contents(0)
        return sentences.ending(self.model), panel

    def _waiting(self, step: Step) -> str:
        """The nodes that exist and are still to be dealt with, next first."""
        if not step.growing:
            return ""
        order, tree = self.views.order, self.model.grown
        later = order.nodes[order.rank[step.node] + 1 :]
        waiting = later[order.rank[tree.parent[later]] < self.views.moment(step).settled]
        names = [condition(self.model, tree.path(node)) for node in waiting[:MOST_WAITING].tolist()]
        return "; ".join(
            names + [f"{len(waiting) - len(names):,} more"] * (len(waiting) > len(names))
        )


def _bars(title: str, bars: list[Bar], top: float | None = None) -> Panel:
    top = top or max((bar.value or 0 for bar in bars), default=0) or 1
    rows = [(bar, None if bar.value is None else max(bar.value, 0) / top) for bar in bars]
    panes = tuple(bar.pane for bar in bars if bar.pane)
    return Panel(render("bars.html", title=title, rows=rows), panes)
