"""What a worksheet and its solution say, whatever they are printed with."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from dtviz.errors import InputError
from dtviz.explain import pruning, sentences, words
from dtviz.explain.arithmetic import Formula, Worked, holding, log, work_node, work_split
from dtviz.explain.conditions import branch_label, question, rule
from dtviz.explain.steps import Order
from dtviz.learn.offers import prefix_is_best
from dtviz.learn.prune.cuts import after
from dtviz.learn.settings import OPTIONS, Settings
from dtviz.learn.split import Kind
from dtviz.learn.survey import Candidate
from dtviz.lesson import Model
from dtviz.teach.questions import decision, is_worked, unsteered

MOST_ROWS, MOST_COLUMNS, MOST_LEAVES = 150, 10, 40
MOST_LISTED = 30  # splits of one column
WIDEST_CELL = 60
# Settings that have no sentence of their own, and are listed if they are in use.
LISTED = (
    *("max_depth", "max_leaves", "min_rows_split", "min_rows_leaf", "min_gain"),
    *("min_rows_branch", "threshold_penalty", "average_gain", "collapse"),
)
CATEGORIES = {
    "multiway": "A column of categories gets a branch for each value. A branch without rows "
    "predicts as its parent would.",
    "one_vs_rest": "A column of categories is split in two: one value against the rest.",
    "subset": "A column of categories is split in two, by the best grouping of its values.",
    "ordered": "A column of categories is split in two, by a cut in the order of its values",
}
THRESHOLDS = {
    "midpoint": "the midpoint of two neighbouring values",
    "observed": "the lower of two neighbouring values",
    "below_midpoint": "the table's largest value up to the midpoint of two neighbouring values",
}
BLANKS = {
    "fractional": "Work a gain on the rows that have a value, and multiply it by their share. "
    "A row with a blank then goes down every branch, in proportion.",
    "best_side": "Rows with a blank go down the branch where they gain most.",
}


@dataclass(frozen=True)
class Section:
    title: str
    lead: str = ""
    parts: list[Worked] = field(default_factory=list)
    verdict: str = ""


@dataclass(frozen=True)
class Box:
    """A node of the drawn tree. They come in reading order."""

    branch: str
    text: str
    holds: str
    is_leaf: bool
    closes: int  # how many of its ancestors end with it


class Sheet:
    """One table's worksheet. `number` is its place in a class set."""

    def __init__(self, model: Model, story: str = "", number: int | None = None):
        lesson = model.lesson
        _within(lesson.table.n_rows, MOST_ROWS, "rows", "Use a smaller table")
        _within(len(lesson.columns), MOST_COLUMNS, "columns", "Leave some columns out")
        self.model = model = unsteered(model)
        _within(len(model.grown.leaves()), MOST_LEAVES, "leaves", "Set a depth limit")
        self.title, self.story, self.number = words.clip(lesson.table.name, 80), story, number
        self.terms, self.target = words.terms(model.settings), lesson.target
        self.columns = lesson.columns

    @property
    def table(self) -> list[list[str]]:
        """The header, then the rows."""
        table, names = self.model.lesson.table, [*self.columns, self.target]
        places = [list(table.kinds).index(name) for name in names]
        cells = table.cell_rows(np.arange(table.n_rows))
        rows = [[str(n), *(row[place] for place in places)] for n, row in enumerate(cells, 1)]
        return [[words.clip(cell, WIDEST_CELL) for cell in row] for row in [["Row", *names], *rows]]

    @property
    def definitions(self) -> list[Formula]:
        settings, symbol = self.model.settings, self.terms.symbol
        logarithm, share = log(self.model), r"\frac{n_{b}}{n}"
        variance = r"\Sigma(y-m)^{2}/n"
        impurity = {
            "entropy": rf"-\Sigma\,p\,{logarithm}\,p",
            "gini": r"1-\Sigma\,p^{2}",
            "error": r"1-\max\,p",
            "variance": variance,
            "std": rf"\surd({variance})",
        }[settings.criterion]
        gain = rf"\mathrm{{{symbol}}}-\Sigma\,{share}\,\mathrm{{{symbol}}}_{{b}}"
        formulas = [Formula(symbol, [impurity], ""), Formula("Gain", [gain], "")]
        if settings.choose == "gain_ratio":
            ratio = rf"\mathrm{{Gain}}/(-\Sigma\,{share}\,{logarithm}\,{share})"
            formulas.append(Formula("Gain ratio", [ratio], ""))
        return formulas

    @property
    def symbols(self) -> str:
        own = "y is a row's target, m the node's mean" if self.model.settings.regression else ""
        return f"Here {own or 'p is the share of a class'}, n a number of rows, and b a branch."

    @property
    def rules(self) -> list[str]:
        """All that it takes to arrive at the same tree."""
        return [*_splitting_rules(self.model), *_other_rules(self.model)]

    @property
    def scores(self) -> list[str]:
        """The headings of the grid that is filled in for the root."""
        ratio = ["Split info", "Gain ratio"] * (self.model.settings.choose == "gain_ratio")
        return ["Branches, and what each holds", f"{self.terms.symbol} left", "Gain", *ratio]

    @property
    def prunes(self) -> bool:
        return self.model.settings.prune != "none" or self.model.settings.collapse

    @property
    def sections(self) -> list[Section]:
        nodes = Order(self.model).nodes.tolist()
        return [*(_node(self.model, node) for node in nodes), *_cuts(self.model)]

    @property
    def ending(self) -> str:
        return sentences.ending(self.model)

    @property
    def boxes(self) -> Iterator[Box]:
        model, tree = self.model, self.model.tree
        walk = list(tree.walk())
        for (node, depth), (_, following) in zip(walk, [*walk[1:], (0, 0)], strict=True):
            path, is_leaf = tree.path(node), tree.is_leaf(node)
            asks = "" if is_leaf else f"{model.features[tree.splits.column[node]].name}?"
            yield Box(
                branch_label(model, path) if path else "",
                words.clip(asks or words.prediction(model, tree, node), 40),
                words.clip(_holds(model, node), 50),
                is_leaf,
                max(depth - following, 0),
            )


def _holds(model: Model, node: int) -> str:
    """Under a leaf's answer, the same class or mean again would only confuse."""
    tree = model.tree
    if tree.is_leaf(node) and (tree.regression or not tree.summary.impurity[node]):
        return words.count(tree.summary.weight[node])
    return holding(model, tree.summary[node], 3)


def _within(count: int, limit: int, things: str, remedy: str) -> None:
    if count > limit:
        raise InputError(
            f"A worksheet has room for {limit} {things}, and this one would have {count:,}. "
            f"{remedy}, or make an exercise."
        )


def _numbered(rows: Iterable[int]) -> str:
    return ", ".join(str(row + 1) for row in sorted(rows))


def _splitting_rules(model: Model) -> Iterator[str]:
    settings = model.settings
    yield (
        f"Split each node on the column with the highest {words.terms(settings).score}. "
        "A tie goes to the column further left, then to the lower threshold."
    )
    categories = [feature for feature in model.features if feature.kind == "category"]
    if categories:
        orders = "; ".join(words.clip(", ".join(f.labels), 200) for f in categories)
        yield CATEGORIES[settings.categories] + f": {orders}." * (settings.categories == "ordered")
    if len(categories) < len(model.features):
        yield (
            f"A column of numbers is split in two, at {THRESHOLDS[settings.threshold]}. "
            "Try every such threshold. The column may be used again further down."
        )
    if any(model.has_blanks):
        yield BLANKS[settings.missing]
    stop = "no split gains anything" if settings.zero_gain == "stop" else "no column parts its rows"
    first = words.clip(words.listed(model.classes, "then", 6), 120)
    answer = "their mean" if settings.regression else f"its largest class (in a tie, {first})"
    yield f"A node is a leaf if its rows agree on the target, or {stop}. It predicts {answer}."


def _other_rules(model: Model) -> Iterator[str]:
    settings = model.settings
    for name in LISTED:
        if (value := getattr(settings, name)) != getattr(Settings(), name):
            shown = "" if value is True else f": {value:g}"
            yield f"{OPTIONS[name].label}{shown}. {OPTIONS[name].help}"
    if settings.max_leaves:
        yield f"Order of growth: {OPTIONS['order'].choices[settings.growth_order].lower()}."
    if len(model.rows.test):
        yield f"Leave out these rows, which are kept for testing: {_numbered(model.rows.test)}."
    if len(model.rows.train) + len(model.rows.prune) + len(model.rows.test) < len(model.y):
        yield "Leave out the rows that have no target."
    if settings.prune != "none":
        detail = {
            "pessimistic": f"at confidence {settings.confidence:g}"
            + ", with subtree raising" * settings.subtree_raising,
            "cost_complexity": f"with alpha = {settings.alpha:g}",
            "reduced_error": f"on rows {_numbered(model.rows.prune)}, which do not grow the tree",
        }[settings.prune]
        yield f"Pruning: {OPTIONS['prune'].choices[settings.prune].lower()}, {detail}."


def _node(model: Model, node: int) -> Section:
    tree = model.grown
    title = ", ".join(rule(model, tree.path(node))) or "The root"
    rows = _numbered(model.rows.train[model.entries(node).rows]) if node else ""
    lead = f"{'Rows' if ',' in rows else 'Row'} {rows}." if rows else ""
    parts = [replace(work_node(model, node), remarks=())] * (is_worked(model, node) or not node)
    if is_worked(model, node):
        parts += [_candidate(model, node, each) for each in sentences.offered(model, node)]
    return Section(title, lead, parts, decision(model, node))


def _candidate(model: Model, node: int, candidate: Candidate) -> Worked:
    """A column's best split in full, and the gains of its other splits."""
    assert candidate.test
    worked = work_split(model, node, candidate.test, candidate)
    remarks = [*worked.remarks, sentences.ruled_out(model, node, candidate)]
    if candidate.test.kind != Kind.EACH and len(curve := model.curve(node, candidate.column)) > 1:
        best = np.sort(np.argsort(-curve.gains, kind="stable")[:MOST_LISTED])
        path = model.grown.path(node)
        tried = [
            f"{branch_label(model, [*path, (test, 0)])}: {words.figure(gain)}"
            if test.kind == Kind.CUT
            else f"{question(model, path, test)}: {words.figure(gain)}"
            for test, gain in zip(curve.tests(best), curve.gains[best], strict=True)
        ]
        which = "each split" if len(best) == len(curve) else f"the best {len(best)} splits"
        remarks.append(f"The gain of {which} tried: {'; '.join(tried)}.")
        if candidate.test.kind == Kind.SUBSET and prefix_is_best(model.data, model.settings):
            by = "their mean" if model.settings.regression else "their share of one class"
            remarks.append(f"With the values sorted by {by}, no other grouping can beat these.")
    return replace(worked, remarks=list(filter(None, remarks)))


def _cuts(model: Model) -> Iterator[Section]:
    for index, cut in enumerate(model.cuts):
        before = after(model.grown, model.cuts[:index])
        title = f"Pruning: {', '.join(rule(model, before.path(cut.node))) or 'the root'}"
        verdict = words.capital(pruning.weighing(model, cut))
        yield Section(title, "", [pruning.work_cut(model, before, cut)], verdict)
