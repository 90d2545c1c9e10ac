"""The rules and formulas on a worksheet: all that it takes to arrive at the same tree."""

from collections.abc import Iterable, Iterator
from statistics import NormalDist

import numpy as np

from dtviz.explain import words
from dtviz.explain.arithmetic import Formula, log
from dtviz.explain.criteria import WORDINGS
from dtviz.learn.choose import AVERAGE_SLACK, MANY_VALUES
from dtviz.learn.prune.pessimistic import SLACK
from dtviz.learn.settings import OPTIONS
from dtviz.lesson import Model
from dtviz.teach.questions.evidence import class_weights
from dtviz.teach.questions.splitting import THRESHOLDS

# Settings whose help says it all.
LIMITS = ("max_depth", "max_leaves", "min_rows_split", "min_rows_leaf", "min_gain")
CATEGORIES = {
    "multiway": "A column of categories gets a branch for each value. A branch without rows "
    "predicts as its parent would.",
    "one_vs_rest": "A column of categories is split in two: one value against the rest.",
    "subset": "A column of categories is split in two, by the best grouping of its values.",
    "ordered": "A column of categories is split in two, by a cut in the order of its values: {}.",
}
BLANKS = {
    "fractional": "Work a gain on the rows that have a value, and multiply it by their share. "
    "A row with a blank then goes down every branch, in proportion.",
    "best_side": "Rows with a blank go down the branch where they gain most.",
}


def rules(model: Model) -> list[str]:
    return [*_splitting(model), *_ruling_out(model), *_stopping(model), *_pruning(model)]


def definitions(model: Model) -> list[tuple[Formula, str]]:
    """Each formula that the solution uses, with what its new letters stand for."""
    return [*_growing_formulas(model), *_pruning_formulas(model)]


def numbered(rows: Iterable[int]) -> str:
    return ", ".join(str(row + 1) for row in sorted(rows))


def _has_numbers(model: Model) -> bool:
    return any(feature.kind != "category" for feature in model.encoded.features)


def _is_penalised(model: Model) -> bool:
    settings = model.settings
    return settings.threshold_penalty and settings.criterion == "entropy" and _has_numbers(model)


def _splitting(model: Model) -> Iterator[str]:
    settings, counts = model.settings, model.lesson.weight_column
    if model.rows.test.count:
        test = numbered(model.rows.test.numbers)
        yield f"Leave out these rows, which are kept for testing: {test}."
    if model.rows.train.count + model.rows.validation.count + model.rows.test.count < len(
        model.encoded.y
    ):
        yield f"Leave out the rows that have no target{', or count as 0' if counts else ''}."
    if counts:
        yield f"Each row counts as the number of rows under “{words.clip(counts, 40)}”."
    if weighted := class_weights(model):
        yield weighted
    yield (
        f"Split each node on the column with the highest {words.lesson_terms(model).score}. "
        "A tie goes to the column further left, then to the lower threshold."
    )
    if categories := [feature for feature in model.encoded.features if feature.kind == "category"]:
        orders = "; ".join(words.clip(", ".join(f.labels), 200) for f in categories)
        yield CATEGORIES[settings.categories].format(orders)
    if _has_numbers(model):
        yield (
            f"A column of numbers is split in two, at {THRESHOLDS[settings.threshold]}. Try every "
            "such threshold, and take the one of highest gain. The column may be used again."
        )
    if any(model.has_blanks):
        yield BLANKS[settings.missing]


def _ruling_out(model: Model) -> Iterator[str]:
    settings = model.settings
    if least := settings.min_rows_branch:
        yield f"A split must give at least {words.count(least)} each to two of its branches."
        per_row = 10 * max(len(model.encoded.classes), 1)
        if _has_numbers(model) and model.rows.train.count > per_row * least:
            yield (
                f"Each side of a threshold also needs 1/{per_row} of the node's rows that have a "
                "value, or 25 rows if that is fewer."
            )
    gaps = (np.diff(np.unique(values)) for values in model.data.x[model.data.categories == 0])
    if any((gap <= settings.min_gap).any() for gap in gaps):
        yield f"No threshold falls between values within {settings.min_gap:g} of each other."
    if _is_penalised(model):
        yield (
            "Threshold penalty. A column of numbers goes on with its gain less the penalty, "
            "and is ruled out if that is 0 or less."
        )
    if settings.average_gain:
        yield (
            f"Average the gains of the columns that can still split the node. One that is over "
            f"{AVERAGE_SLACK} below the average is ruled out."
        )
        many = model.data.categories >= MANY_VALUES * len(model.data.y) - settings.slack
        if many.any() and not many.all():
            names = words.listed(
                [model.encoded.features[column].name for column in np.flatnonzero(many)]
            )
            yield (
                f"Leave {names} out of the average, for having so many values. "
                "If that leaves nothing to average, every column is ruled out."
            )


def _stopping(model: Model) -> Iterator[str]:
    settings = model.settings
    stop = "no split gains anything" if settings.zero_gain == "stop" else "no column parts its rows"
    first = words.clip(words.listed(model.encoded.classes, "then", 6), 120)
    answer = "their mean" if settings.regression else f"its largest class (in a tie, {first})"
    if cutoff := model.tree.cutoff:
        name = words.class_name(model, cutoff[0])
        answer = f"{name} if that class's share is {cutoff[1]:g} or more, and else the other"
    yield (
        f"A node is a leaf if its rows agree on the target, if the rules allow no split, "
        f"or if {stop}. It predicts {answer}."
    )
    for name in LIMITS:
        if (value := getattr(settings, name)) is not None:
            yield f"{OPTIONS[name].label}: {value:g}. {OPTIONS[name].help}"
    if settings.max_leaves:
        yield f"Order of growth: {OPTIONS['order'].choices[settings.growth_order].lower()}."


def _pruning(model: Model) -> Iterator[str]:
    settings = model.settings
    if settings.collapse:
        yield (
            "Collapse the grown tree from the root down: a subtree becomes a leaf unless it gets "
            "fewer of its rows wrong than that leaf would."
        )
    error = "less squared error" if settings.regression else "fewer errors"
    held_out = numbered(model.rows.validation.numbers)
    match settings.prune:
        case "pessimistic":
            yield (
                "Prune from the leaves up. A subtree becomes a leaf if the leaf's estimated errors "
                f"are at most {SLACK} above the sum of those of its own leaves."
            )
            if settings.subtree_raising:
                yield (
                    "If the node's heaviest branch (in a tie, the last) is a subtree, also send it "
                    f"all the node's rows. The leaf may be at most {SLACK} above that estimate "
                    f"too. Failing that, if the branch is at most {SLACK} above the whole subtree, "
                    "it replaces the node and is pruned again."
                )
        case "cost_complexity":
            yield (
                "Prune: make a leaf of the subtree with the least rise per leaf, and repeat while "
                f"that rise is at most alpha = {settings.alpha:g}."
            )
        case "reduced_error":
            yield (
                f"Rows {held_out} do not grow the tree, but prune it from the leaves up: a "
                f"subtree stays only if it makes {error} on them than a leaf would."
            )
        case "pre_pruning":
            yield (
                f"Rows {held_out} do not grow the tree, but judge each split: it is made only if, "
                f"with its branches as leaves, it makes {error} on them than the node would."
            )


def _defined(name: str, tex: str, letters: str = "") -> tuple[Formula, str]:
    return Formula(name, [tex], ""), letters


def _growing_formulas(model: Model) -> Iterator[tuple[Formula, str]]:
    settings, terms, logarithm = model.settings, words.lesson_terms(model), log(model)
    symbol, gain = terms.symbol, terms.gain_symbol
    share, own = r"\frac{n_{b}}{n}", rf"\mathrm{{{symbol}}}"
    impurity = WORDINGS[settings.criterion].definition.replace("{log}", logarithm)
    letters = "y: a row's target; m: their mean" if settings.regression else "p: a class's share"
    yield _defined(symbol, impurity, letters)
    letters = "n: a number of rows; b: a branch"
    yield _defined(f"{symbol} left", rf"\Sigma\,{share}\,{own}_{{b}}", letters)
    yield _defined(gain, rf"{own}-{own}\;\mathrm{{left}}")
    if _is_penalised(model):
        penalty = rf"\mathrm{{{gain}}}-\frac{{{logarithm}\,t}}{{n}}"
        yield _defined("Less penalty", penalty, "t: the thresholds that the rules allow")
    if settings.choose == "gain_ratio":
        shared = any(model.has_blanks) and settings.missing == "fractional"
        blanks = "blanks count as one more branch" if shared else ""
        yield _defined("Split info", rf"-\Sigma\,{share}\,{logarithm}\,{share}", blanks)
        yield _defined("Gain ratio", rf"\mathrm{{{gain}}}/\mathrm{{Split}}\;\mathrm{{info}}")


def _pruning_formulas(model: Model) -> Iterator[tuple[Formula, str]]:
    settings = model.settings
    if settings.prune == "pessimistic":
        confidence, z = f"{settings.confidence:g}", NormalDist().inv_cdf(1 - settings.confidence)
        root = r"z\,\surd(f(1-f)/n+z^{2}/(4n^{2}))"
        yield _defined("Estimated errors", r"n\times U", "for a leaf that gets e of n rows wrong")
        yield _defined("U", rf"1-{confidence}^{{1/n}}", "if e = 0")
        letters = f"if e ≥ 1, with f = (e + 0.5)/n and z = {z:.4f}; U is 1 if f ≥ 1"
        yield _defined("U", rf"(f+z^{{2}}/(2n)+{root})/(1+z^{{2}}/n)", letters)
        if any(model.has_blanks):
            yield _defined("U", r"(1-e)\,U_{0}+e\,U_{1}", "if e is between 0 and 1")
    elif settings.prune == "cost_complexity":
        risk = rf"\frac{{n}}{{N}}\,\mathrm{{{words.lesson_terms(model).symbol}}}"
        yield _defined("Risk", risk, "of a leaf; N: the root's rows")
        letters = "r: the risk as a leaf; R: the sum over the subtree's L leaves"
        yield _defined("Rise per leaf", r"\frac{r-R}{L-1}", letters)
