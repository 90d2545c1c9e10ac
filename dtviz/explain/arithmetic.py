"""Counts, fractions, the formula with the numbers in, the result.

Formulas are LaTeX and hold only numbers. The user's text stays beside them, as plain text.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dtviz.explain import words
from dtviz.explain.conditions import branch_label, question
from dtviz.explain.criteria import MOST_TERMS, WORDINGS, Numbers, summed
from dtviz.learn.candidates import Candidate
from dtviz.learn.partition import Partition
from dtviz.learn.split import SHARED, Split
from dtviz.learn.summary import Summary
from dtviz.lesson import Model

MOST_BRANCHES = 60
MOST_CLASSES = 4


@dataclass(frozen=True)
class Formula:
    """name = terms = result. A line may break between terms."""

    name: str
    terms: Sequence[str]
    result: str
    role: Literal["gain", "penalty", "ratio", ""] = ""  # what it helps to work out


@dataclass(frozen=True)
class Branch:
    label: str
    contents: str
    impurity: Formula


@dataclass(frozen=True)
class Verdicts:
    """A line of a table with a column for each validation row."""

    label: str
    cells: Sequence[str]


@dataclass(frozen=True)
class Worked:
    title: str
    branches: Sequence[Branch] = ()
    formulas: Sequence[Formula] = ()
    remarks: Sequence[str] = ()
    decisive: int = -1  # the formula that the decision rests on
    verdicts: Sequence[Verdicts] = ()


def tex(number: str) -> str:
    """A number as `words` writes it, in LaTeX."""
    digits, _, power = number.replace(",", "").partition("e")
    return rf"{digits}\cdot 10^{{{int(power)}}}" if power else digits


def figure(value: float) -> str:
    return tex(words.figure(value))


def amount(model: Model | None, value: float) -> str:
    """Rows as they are counted. Weights have no scale, so they keep four digits at any size."""
    if model is None or (model.rows.train.counted and model.data.class_weights is None):
        return words.weight(value)
    if value and not 1e-4 <= value < 1e12:
        return f"{value:.4g}".replace("e-0", "e-").replace("e+", "e")
    decimals = max(2, 3 - int(np.floor(np.log10(value or 1))))
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".")


def fraction(part: float, whole: float, model: Model | None = None) -> str:
    return rf"\frac{{{tex(amount(model, part))}}}{{{tex(amount(model, whole))}}}"


def log(model: Model) -> str:
    return {2: r"\log_{2}", "e": r"\ln", 10: r"\log_{10}"}[model.settings.log_base]


def _entropy_terms(model: Model, parts: Sequence[float], whole: float) -> list[str]:
    shares = [fraction(part, whole, model) for part in parts if part > 0]
    return WORDINGS["entropy"].worked(Numbers(log(model), shares))


def impurity_formula(model: Model, of: Summary, unit: bool = True) -> Formula:
    """The impurity of one node, from its counts."""
    of = of.weighted()
    terms, weight = words.lesson_terms(model), float(of.weight)
    result = words.figure(float(of.impurity)) + (terms.unit if unit else "")
    if not weight:
        return Formula(terms.symbol, [], result)
    if model.settings.regression:
        mean = tex(words.mean(model, of.value[0]))
        deviation = f"y+{mean[1:]}" if mean.startswith("-") else f"y-{mean}"
        times = "" if model.rows.train.counted else r"\,w"
        squares = [
            rf"\Sigma{times}({deviation})^{{2}}",
            figure(of.squared_deviations(model.settings)),
        ]
        numbers = Numbers(log(model), squares=squares, rows=tex(amount(model, weight)))
    else:
        parts = of.value[words.classes_in(model, of.value)]
        shares = [fraction(part, weight, model) for part in parts]
        numbers = Numbers(log(model), shares, fraction(of.value.max(), weight, model))
    return Formula(terms.symbol, WORDINGS[model.settings.criterion].worked(numbers), result)


def holding(model: Model, of: Summary, most: int | None = 4) -> str:
    """'2 Yes, 3 No', or '5 rows, mean 35.2'."""
    if not of.weight:
        return "no rows"
    if model.settings.regression:
        return f"{size(model, float(of.weight))}, mean {words.mean(model, of.value[0])}"
    present = words.classes_in(model, of.value)
    if model.rows.train.counted or len(present) > (most or len(present)):
        return words.class_counts(model, of.value, most)
    return ", ".join(words.class_amount(model, c, amount(model, of.value[c])) for c in present)


def size(model: Model, weight: float, noun: str = "row") -> str:
    """'5 rows', or 'weight 0.3571' where the weights are not counts."""
    if model.rows.train.counted:
        return words.count(weight, noun)
    return f"weight {amount(model, weight)}"


def is_private(model: Model, of: Summary) -> bool:
    """Whether a group's mean is one row's own target, which only a lesson with rows may give."""
    if not model.settings.regression:
        return False
    return bool(0 < of.weight <= (1 if model.rows.train.counted else model.data.weights.max()))


def branch_contents(model: Model, of: Summary, with_rows: bool, most: int = 4) -> str:
    if not with_rows and is_private(model, of):
        return size(model, float(of.weight))
    contents = holding(model, of, most)
    if (
        of.class_weights is not None
        and 0 < len(present := words.classes_in(model, of.value)) <= most
    ):
        weighs = " + ".join(amount(model, part) for part in of.weighted().value[present])
        contents += f" (weight {weighs})"
    return contents


def work_branch(model: Model, label: str, of: Summary, with_rows: bool) -> Branch:
    impurity = impurity_formula(model, of, unit=False)
    if not with_rows and is_private(model, of):
        impurity = replace(impurity, terms=[])
    return Branch(label, branch_contents(model, of, with_rows), impurity)


def work_node(model: Model, node: int) -> Worked:
    """A node's impurity."""
    summary, terms = model.grown.summary[node], words.lesson_terms(model)
    meaning = WORDINGS[model.settings.criterion].meaning.format(y=f"y ({model.lesson.target})")
    title = f"{words.capital(terms.impurity)} of {holding(model, summary, 6)}"
    formulas = [*_class_totals(model, summary), impurity_formula(model, summary)]
    return Worked(title, (), formulas, [meaning, *weight_remarks(model)])


def _class_totals(model: Model, of: Summary) -> list[Formula]:
    """Each class's rows times its class weight."""
    if of.class_weights is None:
        return []
    formulas = []
    for code in words.classes_in(model, of.value)[:MOST_CLASSES]:
        rows, each = (tex(amount(model, factor[code])) for factor in (of.value, of.class_weights))
        name = f"Weight of {words.clip(words.class_name(model, code), 20)}"
        total = amount(model, of.weighted().value[code])
        formulas.append(Formula(name, [rf"{rows}\times {each}"], total))
    return formulas


def weight_remarks(model: Model) -> list[str]:
    """Why the fractions are not plain counts of rows."""
    remarks = []
    if not model.rows.train.counted:
        remarks.append(f"Each row counts as its weight w, from “{model.lesson.weight_column}”.")
    if (weights := model.data.class_weights) is not None:
        codes = words.classes_in(model, model.grown.summary.value[0])
        each = [f"{words.class_name(model, c)} × {amount(model, weights[c])}" for c in codes]
        listed = words.listed(each, most=MOST_CLASSES)
        remarks.append(f"The fractions have the class weights in them: {listed}.")
    return remarks


def how_it_decides(model: Model) -> list[str]:
    """Why a leaf may not answer with the class that most of its rows have."""
    said = []
    if (weights := model.data.class_weights) is not None:
        pairs = zip(model.class_names, weights, strict=True)
        each = ", ".join(f"{name} x {amount(model, weight)}" for name, weight in pairs)
        said.append(f"Rows are counted as they are; gains and answers use class weights: {each}.")
    if model.tree.cutoff:
        positive, least = model.tree.cutoff
        name = words.class_name(model, positive)
        said.append(f"The answer is {name} where its probability is at least {least:g}.")
    return said


def why_answer(model: Model, node: int) -> str:
    """Why a node may not predict the class with most rows; empty if it simply does."""
    tree = model.grown
    weighted = model.data.class_weights is not None
    if not (tree.cutoff or weighted) or np.count_nonzero(tree.summary.value[node]) < 2:
        return ""
    code = tree.cutoff[0] if tree.cutoff else int(tree.predictions[node])
    share = words.percent(tree.answers[node, code])
    how = " with the class weights" if weighted else ""
    said = f"{words.class_name(model, code)} has {share}{how}"
    if not tree.cutoff:
        return f"{said}."
    side = "at least" if tree.predictions[node] == code else "under"
    return f"{said}, {side} the cut-off of {words.percent(tree.cutoff[1])}."


def manual_candidate(model: Model, node: int) -> Candidate:
    """The user's own split, scored by the rules that score the algorithm's."""
    split = model.grown.splits.at(node)
    of_column = model.candidates(node).by_column[split.column]
    return of_column.instead(model.partition(node, split), model.settings)


def _as_printed(value: float) -> float:
    return float(words.figure(value).replace(",", ""))


def work_split(
    model: Model,
    node: int,
    split: Split,
    candidate: Candidate | None = None,
    with_rows: bool = True,
) -> Worked:
    """A split's gain. With its `candidate`, also any penalty that the search charged."""
    partition, path = model.partition(node, split), model.grown.path(node)
    count = len(partition.shares)
    listed = np.arange(count) if count <= 12 else np.flatnonzero(partition.shares)
    branches = [
        work_branch(
            model, branch_label(model, [*path, (split, side)]), partition.branches[side], with_rows
        )
        for side in listed[:MOST_BRANCHES].tolist()
    ]
    formulas = gain_formulas(model, node, partition)
    remarks = [*_blank_remarks(model, node, partition), *weight_remarks(model)]
    if len(listed) > MOST_BRANCHES:
        remarks.append(f"The first {MOST_BRANCHES} of {len(listed):,} branches are listed.")
    shown = _as_printed(partition.scored.impurity[0]) - _as_printed(partition.after)
    if partition.gain > 0.001 and words.figure(shown * partition.known_share) != words.figure(
        partition.gain
    ):
        remarks.append(f"Nothing is rounded on the way: the gain is {partition.gain:,.5f}.")

    gain, ratio = partition.gain, partition.gain / (partition.split_info or np.inf)
    if candidate and candidate.penalty:
        gain, ratio = candidate.gain, candidate.ratio
        rows = tex(amount(model, float(model.grown.summary[node].in_rows(model.data).weight)))
        charge = rf"-\frac{{{log(model)}{candidate.tried}}}{{{rows}}}"
        formulas.append(
            Formula("Less penalty", [figure(partition.gain), charge], words.figure(gain), "penalty")
        )
        remarks.append(f"The penalty pays for trying {words.count(candidate.tried, 'threshold')}.")
    if model.settings.choose == "gain_ratio":
        whole = float(model.grown.summary[node].weighted().weight)
        sizes = partition.branches.weighted().weight.tolist()
        parts = [*sizes, whole * (1 - partition.known_share)]
        information = words.figure(partition.split_info) + words.information_unit(model.settings)
        quotient = rf"\frac{{{figure(gain)}}}{{{figure(partition.split_info)}}}"
        formulas.append(
            Formula("Split info", _entropy_terms(model, parts, whole), information, "ratio")
        )
        formulas.append(Formula("Gain ratio", [quotient], words.figure(ratio), "ratio"))
    return Worked(question(model, path, split), branches, formulas, remarks)


def gain_formulas(model: Model, node: int, partition: Partition) -> list[Formula]:
    """The impurity that a split leaves, and its gain."""
    terms, branches = words.lesson_terms(model), partition.branches.weighted()
    scored = float(partition.scored.weighted().weight[0])
    sides = np.flatnonzero(partition.shares)
    sides = np.append(sides[:MOST_TERMS], sides[MOST_TERMS:][-1:])
    products = [
        rf"{fraction(branches.weight[side], scored, model)}\times {figure(branches.impurity[side])}"
        for side in sides
    ]
    formulas = [Formula(f"{terms.symbol} left", summed(products), words.figure(partition.after))]
    difference = f"{figure(partition.scored.impurity[0])}-{figure(partition.after)}"
    if partition.known_share < 1:
        known = impurity_formula(model, partition.scored[0], unit=False)
        formulas.insert(0, Formula("Known rows", known.terms, known.result))
        whole = float(model.grown.summary[node].weighted().weight)
        difference = rf"{fraction(scored, whole, model)}\times ({difference})"
    return [
        *formulas,
        Formula(
            terms.gain_symbol,
            [difference],
            words.figure(partition.gain) + terms.unit,
            "gain",
        ),
    ]


def _blank_remarks(model: Model, node: int, partition: Partition) -> list[str]:
    split = partition.split
    if not partition.blanks or split.parts_blanks:
        return []
    blanks = f"Blank in {size(model, partition.blanks)}"
    if split.blank == SHARED:
        return [
            f"{blanks}: the gain is worked on the others and scaled by their share. "
            "A blank then goes down every branch, in part."
        ]
    side = branch_label(model, [*model.grown.path(node), (split, split.blank)])
    return [f"{blanks}, counted in the branch “{side}”, where blanks gain most."]


def gain_in_one_line(model: Model, node: int, partition: Partition) -> Formula:
    """The gain of a two-way split, with the impurity that it leaves written into it."""
    *_, left, gain = gain_formulas(model, node, partition)
    if partition.known_share < 1:
        return gain
    terms = [figure(partition.scored.impurity[0]), *(f"-{term.lstrip('+')}" for term in left.terms)]
    return Formula(gain.name, terms, words.figure(partition.gain))
