"""What the nodes of one tree say, and the colours of their rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from dtviz.charts.palette import NEUTRAL, Colours, class_colour
from dtviz.charts.scene import DrawnNode
from dtviz.charts.tree.lettering import Lines, printable
from dtviz.explain import words
from dtviz.explain.conditions import EXACT, SHORT, Style, branch_label, condition, or_blank, rule
from dtviz.explain.headlines import highest_leaf
from dtviz.learn.split import Path
from dtviz.learn.tree import DecisionTree

MOST_BANDS = 4
FEW_ROWS = 60  # of a table that a book might print
Band = tuple[str, float, float]  # a colour, and where it starts and ends, from 0 to 1


class Captions:
    """Each text is worded once. With `splits`, only the splits that it admits are known yet."""

    def __init__(
        self,
        colours: Colours,
        tree: DecisionTree,
        marked: bool = False,
        splits: Callable[[int], bool] | None = None,
        style: Style = SHORT,
    ):
        self.style = style
        self.colours, self.model, self.tree = colours, colours.model, tree
        by_hand = any(map(self.model.by_hand, np.flatnonzero(tree.manual).tolist()))
        self.marked = marked or by_hand  # labels leave space for a mark
        self.prunable: set[int] = set()  # splits that leave space for becoming a leaf
        self.from_a_book = self.model.rows.train.count <= FEW_ROWS
        self.final = False  # no split is still to be made or undone
        self.guessing = splits is not None
        self.counted = "Rows" if self.model.rows.train.counted else "Weight"
        self.splits = splits or (lambda node: not tree.is_leaf(node))
        self._split, self._path = cache(tree.splits.at), cache(self._path_to)
        self._condition, self.bands = cache(self._whole_condition), cache(self._bands)
        self.answer, self.facts = cache(self._answer), cache(self._facts)
        self.tooltip = cache(self._tooltip)

    def _path_to(self, node: int) -> Path:
        tree = self.tree
        return [(self._split(int(tree.parent[n])), tree.branch(n)) for n in tree.lineage(node)[1:]]

    def _whole_condition(self, node: int, most: int | None) -> str:
        if not (path := self._path(node)):
            return "All rows"
        style = replace(self.style, most=most) if most else self.style
        return condition(self.model, path, style) + or_blank(self.model, path)

    def condition(self, drawn: DrawnNode, most: int | None = None) -> str:
        """The branch that leads to a node, with its column and `most` of its categories."""
        if drawn.state == "more":
            return words.count(drawn.hidden, "more branch", "more branches")
        return self._condition(drawn.node, most)

    def branch(self, drawn: DrawnNode) -> str:
        """The same under a box that names the column: 'Sunny'."""
        if not drawn.node:
            return ""
        if drawn.state == "more" or not drawn.parent:
            return self.condition(drawn)
        path = self._path(drawn.node)
        return branch_label(self.model, path, self.style) + or_blank(self.model, path)

    def part(self, top: int) -> str:
        """Which part of the tree is drawn, unless it is all."""
        where = " and ".join(rule(self.model, self._path(top), self.style))
        return where and f"The part of the tree where {where}."

    def question(self, node: int) -> str:
        name = self.model.encoded.features[self.tree.splits.column[node]].name
        return words.clip(name, 120).removesuffix("?") + "?"

    def _answer(self, node: int) -> str:
        return words.clip(words.prediction(self.model, self.tree, node, rounded=True), 120)

    def rows(self, node: int) -> str:
        return words.rows(self.model, self.tree.summary.weight[node])

    def row_number(self, weight: float) -> str:
        return words.row_number(self.model, weight)

    def holds(self, node: int) -> str:
        return f"+ {self.below[0][node]:,} leaves"

    def about_highest(self, node: int) -> list[str]:
        """At length and in short. A leaf of very few rows may be higher still."""
        model, tree, rows = self.model, self.tree, self.rows(node)
        if tree.regression:
            what, figures = f"mean {model.lesson.target}", f"{self.answer(node)}, in {rows}"
        else:
            what, figures = f"rate of {self.rated}", f"{self.facts(node)[0]} of {rows}"
        leaves = (leaf for leaf in tree.leaves() if tree.summary.weight[leaf])
        if max(map(self._level, leaves)) > self._level(node):
            return [f"Highest {what} in a large group: {figures}", "Highest large group"]
        return [f"Highest {what}: {figures}", f"Highest: {figures}", "Highest"]

    def _level(self, node: int) -> float:
        tree = self.tree
        return tree.predictions[node] if tree.regression else words.rate(self.model, tree, node)

    def contents(self, node: int, most: int = 3) -> str:
        return words.contents(self.model, self.tree, node, most, rounded=True)

    def _facts(self, node: int) -> tuple[str, str]:
        """A node's rate and its rows, as bare figures under the table's headings."""
        model, tree = self.model, self.tree
        rows = words.row_number(model, tree.summary.weight[node])
        if tree.regression or not tree.summary.weight[node]:
            return words.rate_text(model, tree, node), rows
        return words.whole_percent(words.rate(model, tree, node)), rows

    def certainty(self, node: int) -> str:
        """How far a leaf's rows bear out its prediction: '75%', or '± 3.2'."""
        tree = self.tree
        if tree.regression or not tree.summary.weight[node]:
            return self.facts(node)[0]
        right = tree.summary.value[node, tree.predictions[node]]
        return words.whole_percent(right / tree.summary.weight[node])

    @cached_property
    def rated(self) -> str:
        """The heading of the rates."""
        model = self.model
        if self.tree.regression:
            return "SD"
        if model.positive is None:
            return "Rate"
        name = words.class_name(model, model.positive)
        both = f"{model.lesson.target} = {name}"
        bare = name.casefold() in ("yes", "no", "true", "false", "y", "n", "t", "f", "是", "否")
        return words.clip(both if bare else name, 60)

    def _tooltip(self, node: int) -> Lines:
        model = self.model
        lines = rule(model, self._path(node), EXACT)[-6:] or ["All rows"]
        lines += [f"{self.rows(node)}: {self.contents(node, 4)}"]
        if not self.guessing:
            name = words.capital(words.lesson_terms(model).impurity)
            lines.append(f"{name} {words.figure(self.tree.summary.impurity[node])}")
        return tuple(printable(words.clip(line, 160)) for line in lines)

    def colour(self, node: int) -> str:
        return self.colours.of_node(self.tree, node)

    def _bands(self, node: int) -> list[Band]:
        """The node's mix, the rated class first. Of many classes, the small ones are grey."""
        tree = self.tree
        if not tree.summary.weight[node]:
            return [(NEUTRAL, 0, 1)]
        if tree.regression:
            return [(self.colour(node), 0, 1)]
        shares = tree.summary.value[node] / tree.summary.weight[node]
        first = words.rated_class(self.model, tree, node)
        others = [int(code) for code in np.argsort(-shares, kind="stable") if code != first]
        codes = [code for code in [first, *others] if shares[code] > 0]
        parts = [(class_colour(code), float(shares[code])) for code in codes]
        if len(parts) > MOST_BANDS:
            del parts[MOST_BANDS - 1 :]
            parts.append((NEUTRAL, 1 - sum(share for _, share in parts)))
        edges = np.cumsum([0, *(share for _, share in parts)]).tolist()
        return [(colour, edges[i], edges[i + 1]) for i, (colour, _) in enumerate(parts)]

    def interval(self, node: int) -> tuple[float, float, float]:
        """In regression: a mean, less and plus its SD, as shares from 0 to 1 on the scale."""
        low, high = self.colours.span
        mean, spread = (
            self.tree.predictions[node],
            self.tree.summary[node].spread(self.model.settings),
        )
        shares = (np.array([-spread, 0, spread]) + (mean - low)) / ((high - low) or 1)
        start, middle, end = np.clip(shares, 0, 1).tolist()
        return start, middle, end

    @cached_property
    def below(self) -> tuple[list[int], list[int]]:
        """For each node: how many leaves it holds, and how many levels down the nearest is."""
        tree = self.tree
        first, count = tree.splits.first_child.tolist(), tree.splits.child_count.tolist()
        leaves, nearest = [1] * len(tree), [0] * len(tree)
        for node in np.flatnonzero(count)[::-1].tolist():  # children have the higher numbers
            children = slice(first[node], first[node] + count[node])
            leaves[node], nearest[node] = sum(leaves[children]), 1 + min(nearest[children])
        return leaves, nearest

    @cached_property
    def highest(self) -> int | None:
        """The leaf with the highest rate or mean, if that is worth pointing out."""
        return None if self.from_a_book else highest_leaf(self.model)
