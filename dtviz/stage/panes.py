"""The tabs under the candidates.

pane/node/NODE, pane/split/NODE/COLUMN, pane/manual/NODE, pane/cut/INDEX,
pane/check/NODE, pane/end
    a list of tabs, the first one built, and the buttons that apply
pane/candidate/NODE/COLUMN    as pane/split, before the other columns have been scored
tab/rows/NODE/COLUMN, tab/curve/NODE/COLUMN, tab/groupings/NODE/COLUMN, tab/importance
tab/thresholds/NODE/COLUMN[/INDEX]    opens at the best threshold, or at this one
tab/list/NODE/COLUMN/PAGE    some of a column's splits, with their gains
tab/try/NODE/COLUMN/INDEX    the working of one of them
"""

from dataclasses import replace
from typing import Any

import numpy as np

from dtviz.charts.impurity_curve import impurity_curve
from dtviz.charts.views import Views
from dtviz.explain import arithmetic, pruning, sentences, words
from dtviz.explain.conditions import rule
from dtviz.learn.candidates import Candidate
from dtviz.learn.choose import RuledOut
from dtviz.learn.prune.cuts import Cut, after
from dtviz.learn.search.subsets import MAX_EXHAUSTIVE
from dtviz.learn.split import Split
from dtviz.learn.tree import DecisionTree, Stop
from dtviz.lesson import Choice, Model
from dtviz.lesson.choices import choice_of
from dtviz.lesson.screen import Tab
from dtviz.stage import column_splits, ending
from dtviz.stage.markup import render
from dtviz.stage.rows import rows_table

Part = dict[str, Any]
Button = tuple[str, dict[str, Any]]  # its label, and the action that it asks for
MANUAL = -1  # as a column: the user's own split


def tree_before(model: Model, index: int) -> DecisionTree:
    """The tree as it stood when a cut was weighed."""
    return after(model.grown, model.cuts[:index])


def _fractions(model: Model, node: int) -> list[str]:
    """A remark, if the node holds parts of rows."""
    said = "Counts have fractions because a row with a blank is shared among the branches."
    shared = model.rows.train.counted and model.grown.summary.weight[node].round(2) % 1
    return [said] if shared else []


def _tab(name: Tab, **content: str) -> Part:
    return {"name": name, "title": words.capital(name), **content}


class Panes:
    def __init__(self, views: Views, editable: bool):
        self.views, self.model, self.editable = views, views.model, editable

    def part(self, key: str, best_only: bool = False) -> Part:
        """With `best_only`, a tab of thresholds or groupings leads to no other split."""
        area, name, *rest = key.split("/")
        model = self.model
        match [area, name, *map(int, rest)]:
            case ["pane", "node", int(node)]:
                return self._node(node)
            case ["pane", "split" | "candidate", int(node), int(column)]:
                return self._split(node, model.candidates(node).by_column[column], name == "split")
            case ["pane", "manual", int(node)]:
                split, own = self._split_of(node, MANUAL), arithmetic.manual_candidate(model, node)
                worked = arithmetic.work_split(model, node, split, own)
                return self._pane(worked, self._tabs(node, MANUAL), self._node_buttons(node))
            case ["pane", "cut", int(index)]:
                return self._cut(tree_before(model, index), model.cuts[index])
            case ["pane", "check", int(node)]:
                return self._cut(model.grown, model.checks[node])
            case ["pane", "end"]:
                return self._ending()
            case ["tab", "importance"]:
                return {"html": ending.importances(model)}
            case ["tab", "rows", int(node), int(column)] if self.views.with_rows:
                tried = model.candidates(node).by_column[column].split if column >= 0 else None
                return {"html": rows_table(self.views.colours, node, column, tried)}
            case ["tab", "curve", int(node), int(column)]:
                partition = model.partition(node, self._split_of(node, column))
                figure = impurity_curve(model, node, partition)
                return {
                    "html": render("curve.html", terms=words.lesson_terms(model)),
                    "figure": figure,
                }
            case ["tab", "thresholds", int(node), int(column), *_] if self.views.with_rows:
                at = int(rest[2]) if len(rest) > 2 else None
                return column_splits.thresholds(
                    self.views, node, column, self.editable, at, best_only
                )
            case ["tab", "groupings", int(node), int(column)]:
                return {
                    "html": column_splits.groupings(
                        self.views, node, column, self.editable, best_only
                    )
                }
            case ["tab", "list", int(node), int(column), int(page)]:
                return {"html": column_splits.listing(model, node, column, page)}
            case ["tab", "try", int(node), int(column), int(index)]:
                return column_splits.trial(self.views, node, column, index, self.editable)
        raise KeyError(key)

    def candidate_key(self, node: int, candidate: Candidate, decided: bool) -> str:
        """Only its buttons and the average gain tell of the others; without them one pane does."""
        telling = self.editable or candidate.ruled_out == RuledOut.BELOW_AVERAGE
        return (
            f"pane/{'candidate' if telling and not decided else 'split'}/{node}/{candidate.column}"
        )

    def _split_of(self, node: int, column: int) -> Split:
        if column == MANUAL:
            return self.model.grown.splits.at(node)
        if split := self.model.candidates(node).by_column[column].split:
            return split
        raise KeyError(column)

    def _pane(
        self,
        worked: arithmetic.Worked,
        tabs: dict[Tab, str] | None = None,
        buttons: list[Button] | None = None,
    ) -> Part:
        first = _tab("working", html=render("working.html", worked=worked))
        return {
            "tabs": [first, *(_tab(name, key=key) for name, key in (tabs or {}).items())],
            "buttons": render("buttons.html", buttons=buttons) if buttons and self.editable else "",
        }

    def _tabs(self, node: int, column: int) -> dict[Tab, str]:
        """The tabs of a split, besides its working."""
        model, tabs = self.model, dict[Tab, str]()
        split = self._split_of(node, column)
        tested = split.column
        if model.encoded.features[tested].kind != "category":
            key = f"tab/thresholds/{node}/{tested}"
            if column == MANUAL:  # open at the user's own threshold
                below = np.count_nonzero(model.column_splits(node, tested).lows <= split.threshold)
                key += f"/{max(below - 1, 0)}"
            if self.views.with_rows:
                tabs["thresholds"] = key
        elif column_splits.has_groupings(model, node, tested, self.editable):
            tabs["groupings"] = f"tab/groupings/{node}/{tested}"
        if len(model.encoded.classes) == 2:
            tabs["curve"] = f"tab/curve/{node}/{column}"
        return tabs | self._rows_tab(node, tested)

    def _rows_tab(self, node: int, column: int = -1) -> dict[Tab, str]:
        return {"rows": f"tab/rows/{node}/{column}"} if self.views.with_rows else {}

    def _node(self, node: int) -> Part:
        tree = self.model.grown
        worked = arithmetic.work_node(self.model, node)
        if tree.stop[node] == Stop.EMPTY:
            remark = "The table has this value, but none of the parent's rows do. A new row might."
            worked = arithmetic.Worked("An empty branch", remarks=[remark])
        elif node:
            conditions = words.listed(rule(self.model, tree.path(node)))
            remarks = [
                f"The rows where {conditions}.",
                *worked.remarks,
                *_fractions(self.model, node),
            ]
            worked = replace(worked, remarks=remarks)
        return self._pane(
            worked,
            self._rows_tab(node),
            self._node_buttons(node) if self.model.by_hand(node) else [],
        )

    def _split(self, node: int, candidate: Candidate, decided: bool) -> Part:
        model, column = self.model, candidate.column
        reason = sentences.ruled_out(model, node, candidate, decided)
        remarks = [reason] if reason else []
        buttons = self._split_buttons(node, candidate, decided)
        if candidate.split is None:
            worked = arithmetic.Worked(model.encoded.features[column].name, remarks=remarks)
            return self._pane(worked, self._rows_tab(node, column), buttons)
        if candidate.tied > 1:
            first = "first" if model.encoded.features[column].labels else "lowest threshold"
            remarks.append(f"{candidate.tied:,} splits of this column tie; the {first} is taken.")
        if candidate.approximate:
            remarks.append(
                f"With over {MAX_EXHAUSTIVE} categories not every subset is tried, only the cuts "
                "of one ordering, so a better one may exist."
            )
        worked = arithmetic.work_split(
            model, node, candidate.split, candidate, self.views.with_rows
        )
        remarks += [*worked.remarks, *_fractions(model, node)]
        worked = replace(worked, remarks=remarks)
        return self._pane(worked, self._tabs(node, column), buttons)

    def _node_buttons(self, node: int) -> list[Button]:
        tree = self.model.grown
        buttons: list[Button] = []
        if not tree.is_leaf(node):
            buttons.append(("Make a leaf", column_splits.choosing(node, Choice())))
        if self.model.by_hand(node):
            buttons.append(("Let it choose", {"do": "release", "node": node}))
        return buttons

    def _split_buttons(self, node: int, candidate: Candidate, decided: bool) -> list[Button]:
        model, tree = self.model, self.model.grown
        features = model.encoded.features
        split = column_splits.choosing(node, Choice((), features[candidate.column].name))
        if not decided:  # the same for every column, or it would name the winner
            return [("Split on this", split)]
        if tree.is_leaf(node):
            return [("Split here anyway", split), *self._node_buttons(node)]
        if tree.manual[node] or tree.splits.column[node] != candidate.column:
            return [("Split here instead", split)]
        others = [c.column for c in model.candidates(node).best if c.column != candidate.column]
        if others:
            rival = Choice((), features[others[0]].name)
        elif candidate.tied > 1:
            splits = model.column_splits(node, candidate.column)
            rival = choice_of(features, (), splits.at(np.flatnonzero(splits.best)[-1:])[0])
        else:
            return self._node_buttons(node)
        return [("Flip the tie", column_splits.choosing(node, rival)), *self._node_buttons(node)]

    def _cut(self, tree: DecisionTree, cut: Cut) -> Part:
        return self._pane(pruning.work_cut(self.model, tree, cut, self.views.with_rows))

    def _ending(self) -> Part:
        tabs = [_tab("working", title="Rules", html=ending.rules(self.views.colours))]
        if not self.model.tree.is_leaf(0):
            tabs.append(_tab("importance", key="tab/importance"))
        return {"tabs": tabs, "buttons": ""}
