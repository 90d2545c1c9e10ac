"""What a worksheet and its solution say, whatever they are printed with."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from dtviz.errors import InputError
from dtviz.explain import pruning, sentences, words
from dtviz.explain.arithmetic import Worked, holding, size, work_node, work_split
from dtviz.explain.conditions import branch_label, question, rule
from dtviz.explain.steps import Order
from dtviz.export.worksheet import method
from dtviz.learn.candidates import Candidate
from dtviz.learn.prune.cuts import after
from dtviz.learn.search.subsets import prefix_is_best
from dtviz.learn.split import SplitKind
from dtviz.lesson import Model
from dtviz.lesson.keywords import AUTHOR_OPTIONS, LESSON_OPTIONS
from dtviz.teach.exercises import OPTIONS, Recipe
from dtviz.teach.questions.asking import without_manual_splits
from dtviz.teach.questions.splitting import is_worked

MOST_ROWS, MOST_COLUMNS, MOST_LEAVES = 150, 10, 40
MOST_LISTED = 30  # splits of one column
WIDEST_CELL = 60


@dataclass(frozen=True)
class Section:
    title: str
    lead: str = ""
    parts: list[Worked] = field(default_factory=list)
    verdict: str = ""


@dataclass(frozen=True)
class PrintedNode:
    """A node of the drawn tree. They come in reading order."""

    branch: str
    text: str
    holds: str
    is_leaf: bool
    closes: int  # how many of its ancestors end with it


class Worksheet:
    """One table's worksheet. `number` counts within a class set; `recipe` made the table."""

    def __init__(
        self,
        model: Model,
        story: str = "",
        number: int | None = None,
        recipe: Recipe | None = None,
    ):
        lesson = model.lesson
        _within(lesson.table.n_rows, MOST_ROWS, "rows", "Use a smaller table")
        _within(len(lesson.columns), MOST_COLUMNS, "columns", "Leave some columns out")
        self.model = model = without_manual_splits(model)
        if not recipe:  # an exercise's depth is its limit, and no seed may stop a class set
            _within(len(model.grown.leaves()), MOST_LEAVES, "leaves", "Set a depth limit")
        self.title = lesson.title or words.clip(lesson.table.name, 80)
        self.story, self.number = story, number
        self.terms, self.target = words.lesson_terms(model), lesson.target
        self.columns, self.recipe = lesson.columns, recipe
        self.rules, self.definitions = method.rules(model), method.definitions(model)

    @property
    def table(self) -> list[list[str]]:
        """The header, then the rows."""
        table, counts = self.model.lesson.table, self.model.lesson.weight_column
        names = [*self.columns, *([counts] if counts else []), self.target]
        indices = [list(table.kinds).index(name) for name in names]
        cells = table.cell_rows(np.arange(table.n_rows))
        rows = [[str(n), *(row[index] for index in indices)] for n, row in enumerate(cells, 1)]
        return [[words.clip(cell, WIDEST_CELL) for cell in row] for row in [["Row", *names], *rows]]

    @property
    def command(self) -> str:
        """Makes this sheet again. Its flags are named as the app's controls are."""
        if self.recipe:
            asked = {name: getattr(self.recipe, name) for name in OPTIONS}
            if not asked["no_ties"]:
                del asked["no_ties"]  # it has no opposite flag
            if asked["outcome"] == Recipe.outcome:
                del asked["outcome"]
            flags = _flags(asked | {"preset": self.model.lesson.preset, **self.recipe.method})
        else:
            flags = ["TABLE", *_flags(self.model.lesson.bare.keywords())]
        written = {k: v for k, v in self.model.lesson.keywords().items() if k in AUTHOR_OPTIONS}
        return shlex.join(["dtviz", "worksheet", *flags, *_flags(written)])

    @property
    def scores(self) -> list[str]:
        """The headings of the grid that is filled in for the root."""
        ratio = ["Split info", "Gain ratio"] if self.model.settings.choose == "gain_ratio" else []
        gain = self.terms.gain_symbol
        return ["Branches, and what each holds", f"{self.terms.symbol} left", gain, *ratio]

    @property
    def prunes(self) -> bool:
        settings = self.model.settings
        return settings.prune not in ("none", "pre_pruning") or settings.collapse

    @property
    def sections(self) -> list[Section]:
        nodes = Order(self.model).nodes.tolist()
        return [*(_node(self.model, node) for node in nodes), *_cuts(self.model)]

    @property
    def ending(self) -> str:
        return sentences.ending(self.model)

    @property
    def boxes(self) -> Iterator[PrintedNode]:
        model, tree = self.model, self.model.tree
        walk = list(tree.walk())
        for (node, depth), (_, following) in zip(walk, [*walk[1:], (0, 0)], strict=True):
            path, is_leaf = tree.path(node), tree.is_leaf(node)
            asks = "" if is_leaf else f"{model.encoded.features[tree.splits.column[node]].name}?"
            yield PrintedNode(
                branch_label(model, path) if path else "",
                words.clip(asks or words.prediction(model, tree, node), 40),
                words.clip(_holds(model, node), 50),
                is_leaf,
                max(depth - following, 0),
            )


def _holds(model: Model, node: int) -> str:
    tree = model.tree
    if tree.is_leaf(node) and words.answer_says_all(tree, node):
        return size(model, tree.summary.weight[node])
    return holding(model, tree.summary[node], 3)


def _within(count: int, limit: int, things: str, remedy: str) -> None:
    if count > limit:
        raise InputError(
            f"A worksheet or quiz has room for {limit} {things}, and this one would have "
            f"{count:,}. {remedy}, or make an exercise."
        )


def _flags(keywords: Mapping[str, Any]) -> list[str]:
    flags = []
    for name, value in keywords.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            if name in LESSON_OPTIONS:
                value = LESSON_OPTIONS[name].text(value)
            for each in value if isinstance(value, tuple) else [value]:
                flags += [f"--{flag}", "none" if each is None else str(each)]
    return flags


def _node(model: Model, node: int) -> Section:
    tree = model.grown
    title = ", ".join(rule(model, tree.path(node))) or "The root"
    rows, lead, parts = model.rows.train.numbers[model.samples(node).rows], "", []
    if node and len(rows):
        lead = f"{'Rows' if len(rows) > 1 else 'Row'} {method.numbered(rows)}."
    if is_worked(model, node) or not node:
        parts.append(replace(work_node(model, node), remarks=()))
    if is_worked(model, node):
        parts += [_candidate(model, node, each) for each in sentences.splittable(model, node)]
    if node in model.checks:
        parts.append(pruning.work_cut(model, tree, model.checks[node]))
    if tree.is_leaf(node):
        return Section(title, lead, parts, words.capital(sentences.leaf_sentence(model, node)))
    return Section(title, lead, parts, f"Decision: {sentences.comparison(model, node)}")


def _candidate(model: Model, node: int, candidate: Candidate) -> Worked:
    """A column's best split in full, and the gains of its other splits."""
    assert candidate.split
    worked = work_split(model, node, candidate.split, candidate)
    remarks = [*worked.remarks, sentences.ruled_out(model, node, candidate)]
    if (
        candidate.split.kind != SplitKind.MULTIWAY
        and len(curve := model.column_splits(node, candidate.column)) > 1
    ):
        best = np.sort(np.argsort(-curve.gains, kind="stable")[:MOST_LISTED])
        path = model.grown.path(node)
        tried = [
            f"{branch_label(model, [*path, (split, 0)])}: {words.figure(gain)}"
            if split.kind == SplitKind.THRESHOLD
            else f"{question(model, path, split)}: {words.figure(gain)}"
            for split, gain in zip(curve.at(best), curve.gains[best], strict=True)
        ]
        which = "each split" if len(best) == len(curve) else f"the best {len(best)} splits"
        remarks.append(f"The gain of {which} tried: {'; '.join(tried)}.")
        if candidate.split.kind == SplitKind.SUBSET and prefix_is_best(model.data, model.settings):
            by = "their mean" if model.settings.regression else "their share of one class"
            remarks.append(f"With the values sorted by {by}, no other grouping can beat these.")
    return replace(worked, remarks=list(filter(None, remarks)))


def _cuts(model: Model) -> Iterator[Section]:
    for index, cut in enumerate(model.cuts):
        before = after(model.grown, model.cuts[:index])
        title = f"Pruning: {', '.join(rule(model, before.path(cut.node))) or 'the root'}"
        verdict = words.capital(pruning.weighing(model, cut))
        yield Section(title, "", [pruning.work_cut(model, before, cut)], verdict)
