"""One step's sentence and bars."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.charts.palette import class_colour, round_ends
from dtviz.charts.views import Views
from dtviz.evaluate.importance import importance
from dtviz.explain import arithmetic, pruning, sentences, words
from dtviz.explain.conditions import condition
from dtviz.explain.distribution import histogram
from dtviz.explain.pseudocode import pseudocode
from dtviz.explain.steps import Step
from dtviz.learn.candidates import Candidate
from dtviz.learn.choose import RuledOut
from dtviz.learn.tree import Stop
from dtviz.lesson.screen import Detail
from dtviz.stage.markup import render
from dtviz.stage.panes import Panes, tree_before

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
    candidate: str | None = None  # the name of its column


@dataclass(frozen=True)
class Panel:
    html: str
    candidates: tuple[tuple[str | None, str], ...] = ()  # each clickable bar's column and pane


class Frames:
    def __init__(self, views: Views, panes: Panes):
        self.views, self.model, self.panes = views, views.model, panes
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
            "panes": [key for _, key in panel.candidates],
            "candidates": panel.candidates,
            "pane": pane,
            "code": render(
                "code.html", lines=pseudocode(self.model, step), waiting=self._waiting(step)
            ),
        }

    def _growing(self, step: Step) -> tuple[Panel, str]:
        model, node = self.model, step.node
        nothing_to_gain = (
            model.grown.stop[node] in (Stop.EMPTY, Stop.PURE) or not model.encoded.features
        )
        if step.phase == "node" or nothing_to_gain:
            return self._contents(node), f"pane/node/{node}"
        title = words.capital(self.terms.score)
        if self.terms.unit and model.settings.choose == "gain":
            title += f" ({self.terms.unit.strip()})"
        candidates, splittable = model.candidates(node), sentences.splittable(model, node)

        def unknown(candidate: Candidate) -> Bar:
            return Bar(model.encoded.features[candidate.column].name, None, "?")

        if step.phase == "ask":
            return _bars(title, [unknown(c) for c in splittable]), f"pane/node/{node}"
        if step.phase == "candidate":
            bars = [self._bar(node, c, decided=False) for c in splittable[: step.index + 1]]
            return _bars(title, [*bars, *map(unknown, splittable[len(bars) :])]), bars[-1].pane

        ranked = [c for c in candidates.ranked if c.ruled_out != RuledOut.ONE_VALUE]
        if not ranked:
            return self._contents(node), f"pane/node/{node}"
        if model.grown.manual[node] and step.phase == "split":
            own = arithmetic.manual_candidate(model, node)
            rivals = [c for c in ranked if not self._same_split(node, c, own)]
            label = sentences.name(model, node, own)
            pane = f"pane/manual/{node}"
            yours = Bar(label, own.score, words.figure(own.score), "yours", True, pane)
            return _bars(title, [yours, *(self._bar(node, c, decided=True) for c in rivals)]), pane
        bars = [self._bar(node, candidate, decided=True) for candidate in ranked]
        if step.phase == "leaf":
            pane = bars[0].pane if model.grown.searched(node) else f"pane/node/{node}"
            return _bars(f"{title}, had it split", bars), pane
        return _bars(title, bars), bars[0].pane

    def _same_split(self, node: int, one: Candidate, other: Candidate) -> bool:
        if one.column != other.column or not (one.split and other.split):
            return False
        values = self.model.data.x[one.column, self.model.samples(node).rows]
        return np.array_equal(one.split.branches(values), other.split.branches(values))

    def _bar(self, node: int, candidate: Candidate, decided: bool) -> Bar:
        model, won, tag = self.model, decided and candidate.best, ""
        if sentences.ruled_out(model, node, candidate, decided):
            tag = "ruled out"
        elif won:
            tag = "tie" if len(model.candidates(node).best) > 1 else "best"
        return Bar(
            sentences.name(model, node, candidate),
            candidate.score,
            words.figure(candidate.score) if candidate.split else "–",
            tag,
            won,
            self.panes.candidate_key(node, candidate, decided),
            candidate=model.encoded.features[candidate.column].name,
        )

    def _contents(self, node: int) -> Panel:
        """A node's rows by class, or their distribution."""
        model = self.model
        if model.encoded.classes:
            value, weight = model.grown.summary.value[node], model.grown.summary.weight[node]
            codes = [
                c for c in np.argsort(-value, kind="stable").tolist() if value[c] or len(value) <= 4
            ]
            bars = [
                Bar(
                    words.class_name(model, code),
                    value[code],
                    words.weight(value[code]),
                    words.percent(model.grown.answers[node, code]) if weight else "",
                    colour=class_colour(code),
                )
                for code in codes
            ]
            return _bars("Rows by class", bars, weight)
        middles, weights = histogram(model, node, self._target_range, HISTOGRAM_BINS)
        tallest = weights.max() or 1
        columns = [
            (weight / tallest, self.views.colours.of_number(middle), words.count(weight))
            for middle, weight in zip(middles, weights, strict=True)
        ]
        ends = [words.mean(model, end) for end in self._target_range]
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
            Bar(label, cost, pruning.cost_text(model, cut, cost), "taken" if taken else "", taken)
            for label, cost, taken in pruning.costs(cut)
        ]
        where = sentences.where(model, before, cut.node)
        return where, sentence, _bars(f"Pruning: {pruning.cost_name(model, cut).lower()}", bars)

    @cached_property
    def _ending(self) -> tuple[str, Panel]:
        bars = [
            Bar(self.model.encoded.features[column].name, share, words.percent(share), lit=True)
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
        if len(waiting) > len(names):
            names.append(f"{len(waiting) - len(names):,} more")
        return "; ".join(names)


def _bars(title: str, bars: list[Bar], top: float | None = None) -> Panel:
    top = top or max((bar.value or 0 for bar in bars), default=0) or 1
    rows = [(bar, None if bar.value is None else max(bar.value, 0) / top) for bar in bars]
    candidates = tuple((bar.candidate, bar.pane) for bar in bars if bar.pane)
    return Panel(render("bars.html", title=title, rows=rows), candidates)
