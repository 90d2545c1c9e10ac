"""The panel of each step of growth, and of the table before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from markupsafe import Markup

from dtviz.charts.palette import class_colour
from dtviz.charts.views import Views
from dtviz.explain import arithmetic, sentences, words
from dtviz.explain.conditions import SHORT, question
from dtviz.explain.steps import Step
from dtviz.learn.candidates import Candidate
from dtviz.learn.choose import RuledOut
from dtviz.learn.groups import Counts
from dtviz.learn.split import SplitKind
from dtviz.learn.tree import Stop
from dtviz.stage.panes import Panes
from dtviz.stage.rows import rows_table
from dtviz.stage.sorting.fan import fan_of
from dtviz.stage.sorting.groups import DrawnGroup, NodeRows
from dtviz.stage.sorting.meter import meter_of
from dtviz.stage.sorting.spread import short, spread_of
from dtviz.stage.sorting.templating import render
from dtviz.stage.sorting.toy import toy

ALL_DRAWN = 4  # of more candidates, only those that fit are drawn
# How many drawings fit the panel. One with a distribution counts as one and a half.
FITTING = {"marks": 6, "bars": 4.5, "dots": 4, "bins": 3}
MOST_IN_KEY, MOST_LISTED = 4, 20  # classes
WHY_NOT = {
    RuledOut.ONE_VALUE: "one value",
    RuledOut.TOO_SMALL: "too few rows",
    RuledOut.PENALTY: "penalty over gain",
    RuledOut.BELOW_AVERAGE: "gain below average",
    RuledOut.NO_AVERAGE: "too many values",
}


@dataclass(frozen=True)
class Panel:
    html: str
    candidates: tuple[tuple[str | None, str], ...] = ()  # each clickable one's column and pane
    pane: str = ""  # what is shown until one is clicked


@dataclass(frozen=True)
class Entry:
    """A line of the list of candidates."""

    label: str
    candidate: Candidate | None = None  # None until it has been scored
    pane: str = ""
    column: str | None = None
    tag: str = ""
    why_not: str = ""
    lit: bool = False
    drawn: bool = False
    made: bool = False  # it is the split that the panel shows


class Panels:
    def __init__(self, views: Views, panes: Panes):
        self.views, self.model, self.panes = views, views.model, panes
        self.terms = words.lesson_terms(self.model)
        self._recent: tuple[NodeRows, dict[int, Markup]] | None = None

    def panel(self, step: Step) -> Panel:
        model, node = self.model, step.node
        own_pane = f"pane/node/{node}"
        nothing_to_gain = (
            model.grown.stop[node] in (Stop.EMPTY, Stop.PURE) or not model.encoded.features
        )
        if step.phase == "node" or nothing_to_gain:
            return Panel(self._mix(node, leaf=step.phase == "leaf"), (), own_pane)
        if step.phase in ("ask", "candidate"):
            scored = step.index + 1 if step.phase == "candidate" else 0
            entries = self._so_far(node, scored)
            return self._list(node, entries, entries[scored - 1].pane if scored else own_pane)

        ranked = [c for c in model.candidates(node).ranked if c.ruled_out != RuledOut.ONE_VALUE]
        if step.phase == "split":
            entries = self._at_split(node, ranked)
            fan = render("fan.html", fan=fan_of(self._rows(node)), **self._about(node))
            return self._list(node, entries, entries[0].pane, fan)
        entries = [self._entry(node, candidate, decided=True) for candidate in ranked]
        if not entries:
            return Panel(self._mix(node, leaf=step.phase == "leaf"), (), own_pane)
        if step.phase == "leaf":
            pane = entries[0].pane if model.grown.searched(node) else own_pane
            return self._list(node, entries, pane, self._mix(node, leaf=True), ", had it split")
        return self._list(node, self._best_drawn(node, entries), entries[0].pane)

    def table(self) -> str:
        """The table with its target, and the mix that is to be sorted."""
        rows = rows_table(self.views.colours, 0, opening=True) if self.views.with_rows else ""
        return render(
            "opening.html",
            table=Markup(rows),
            mix=Markup(self._mix(0, measured=False)),
            target=self.model.lesson.target,
            columns=[feature.name for feature in self.model.encoded.features],
        )

    def toy(self) -> str:
        return toy(self.model)

    def groups(self, node: int, column: int) -> str:
        """The groups that a column's candidate makes."""
        rows, drawn = self._at(node)
        if column not in drawn:
            split = self.model.candidates(node).by_column[column].split
            drawn[column] = Markup(
                render(
                    "groups.html",
                    groups=rows.made_by(split),
                    spread=spread_of(rows, split),
                    form=rows.form,
                )
                if split
                else ""
            )
        return drawn[column]

    def _at(self, node: int) -> tuple[NodeRows, dict[int, Markup]]:
        """A node's steps come together, so only the last node's drawings are kept."""
        recent = self._recent
        if recent is None or recent[0].node != node:
            recent = self._recent = NodeRows(self.views.colours, node, self.views.with_rows), {}
        return recent

    def _rows(self, node: int) -> NodeRows:
        return self._at(node)[0]

    def _entry(self, node: int, candidate: Candidate, decided: bool) -> Entry:
        model, won, tag, why_not = self.model, decided and candidate.best, "", ""
        if sentences.ruled_out(model, node, candidate, decided):
            tag, why_not = "ruled out", WHY_NOT[candidate.ruled_out]
        elif won:
            tag = "tie" if len(model.candidates(node).best) > 1 else "best"
        pane = self.panes.candidate_key(node, candidate, decided)
        column = model.encoded.features[candidate.column].name
        return Entry(self._label(node, candidate), candidate, pane, column, tag, why_not, won)

    def _label(self, node: int, candidate: Candidate) -> str:
        """The groups name their categories, so only a threshold needs saying."""
        if candidate.split and candidate.split.kind == SplitKind.THRESHOLD:
            return question(self.model, self.model.grown.path(node), candidate.split, SHORT)
        return self.model.encoded.features[candidate.column].name

    def _so_far(self, node: int, scored: int) -> list[Entry]:
        """The columns in the table's order, of which only the first few have been scored."""
        features, splittable = self.model.encoded.features, sentences.splittable(self.model, node)
        entries = [self._entry(node, c, decided=False) for c in splittable[:scored]]
        if len(splittable) <= ALL_DRAWN:
            entries = self._best_drawn(node, entries)
        elif entries:  # the one to beat, and the one at hand
            best = max(range(scored), key=lambda i: (not entries[i].tag, splittable[i].score))
            entries = [replace(e, drawn=i in (best, scored - 1)) for i, e in enumerate(entries)]
        return entries + [Entry(features[c.column].name) for c in splittable[scored:]]

    def _best_drawn(self, node: int, entries: list[Entry]) -> list[Entry]:
        form = self._rows(node).form
        splits = (entry.candidate and entry.candidate.split for entry in entries)
        stacked = form in ("marks", "bars")  # beside strips, a distribution takes no height
        heights = (1.5 if stacked and s and s.kind == SplitKind.THRESHOLD else 1 for s in splits)
        return [
            replace(entry, drawn=len(entries) <= ALL_DRAWN or height <= FITTING[form])
            for entry, height in zip(entries, accumulate(heights), strict=True)
        ]

    def _at_split(self, node: int, ranked: list[Candidate]) -> list[Entry]:
        """The split that was made, then its rivals."""
        if not self.model.grown.manual[node]:
            first, *rivals = (self._entry(node, c, decided=True) for c in ranked)
            return [replace(first, made=True), *rivals]
        own = arithmetic.manual_candidate(self.model, node)
        label, pane = self._label(node, own), f"pane/manual/{node}"
        tag = self.model.imported.get(node, "yours")
        return [
            Entry(label, own, pane, tag=tag, lit=True, made=True),
            *(self._entry(node, c, True) for c in ranked if not self._same_split(node, c, own)),
        ]

    def _same_split(self, node: int, one: Candidate, other: Candidate) -> bool:
        if one.column != other.column or not (one.split and other.split):
            return False
        values = self.model.data.x[one.column, self.model.samples(node).rows]
        mine, theirs = one.split.branches(values), other.split.branches(values)
        pairs = np.unique([mine, theirs], axis=1)  # the same groups may be in another order
        return all(len(set(sides)) == len(sides) for sides in pairs.tolist())

    def _list(
        self, node: int, entries: Sequence[Entry], pane: str, above: str = "", aside: str = ""
    ) -> Panel:
        highest = max((e.candidate.score for e in entries if e.candidate), default=0)
        lines = [
            (
                entry,
                meter_of(self.model, node, c, highest) if c and c.split else None,
                self.groups(node, c.column) if c and entry.drawn else "",
            )
            for entry in entries
            for c in [entry.candidate]
        ]
        title = words.capital(self.terms.score)
        if self.terms.unit and self.model.settings.choose == "gain":
            title += f" ({self.terms.unit.strip()})"
        html = render(
            "candidates.html",
            title=title + aside,
            lines=lines,
            gain=self.terms.short_gain,
            by_ratio=any(meter and meter.split_info for _, meter, _ in lines),
            above=Markup(above),
            **self._about(node),
        )
        return Panel(html, tuple((e.column, e.pane) for e in entries if e.pane), pane)

    def _mix(self, node: int, leaf: bool = False, measured: bool = True) -> str:
        tree = self.model.grown
        return render(
            "mix.html",
            answer=words.prediction(self.model, tree, node, rounded=True) if leaf else "",
            answer_colour=self.views.colours.of_node(tree, node),
            gauge=min(tree.summary.impurity[node] / self._most_mixed, 1) if measured else None,
            **self._about(node, MOST_LISTED),
        )

    @cached_property
    def _most_mixed(self) -> float:
        """The end of the impurity's gauge: an even mix, or for numbers the whole table's."""
        model = self.model
        if not model.encoded.classes:
            return float(model.grown.summary.impurity[0]) or 1
        return max(float(model.settings.impurity(Counts(np.ones(model.data.classes)))), 0) or 1

    def _about(self, node: int, most: int = MOST_IN_KEY) -> dict[str, Any]:
        """What every drawing of a node's own rows needs."""
        model, rows = self.model, self._rows(node)
        value, weight = rows.summary.value, float(rows.summary.weight)
        codes = words.classes_in(model, value) if model.encoded.classes else []
        named = sorted(codes, key=lambda code: -value[code])[
            : most if len(codes) <= most else most - 1
        ]
        whole: DrawnGroup = rows.whole
        return {
            "node": node,
            "whole": whole,
            "form": rows.form,
            "rows": words.rows(model, weight),
            "key": [
                (
                    c,
                    class_colour(c),
                    words.class_amount(model, c, words.row_number(model, value[c])),
                    words.whole_percent(value[c] / weight),
                )
                for c in codes
                if c in named
            ],
            "unnamed": len(codes) - len(named),
            "ends": [] if model.encoded.classes else [short(end) for end in rows.span],
            "target": model.lesson.target,
            "symbol": self.terms.symbol,
            "impurity": words.figure(float(rows.summary.impurity)),
            "unit": self.terms.unit,
            "weighing": self._weighing,
        }

    @cached_property
    def _weighing(self) -> str:
        weights = self.model.data.class_weights
        if weights is None:
            return ""
        each = [
            f"{words.class_name(self.model, code)} × {weight:.3g}"
            for code, weight in enumerate(weights.tolist())
        ]
        return f"Real rows are drawn. The figures count {words.listed(each, most=3)}."
