"""One sentence for each step of growth: what it does, and why."""

import numpy as np

from dtviz.evaluate.scores import scores
from dtviz.explain import validation, words
from dtviz.explain.arithmetic import manual_candidate, why_answer
from dtviz.explain.conditions import SHORT, branch_label, condition, question
from dtviz.explain.steps import Step
from dtviz.learn.candidates import Candidate
from dtviz.learn.choose import RuledOut
from dtviz.learn.split import SplitKind
from dtviz.learn.tree import DecisionTree, Stop, leading
from dtviz.lesson import Model


def where(model: Model, tree: DecisionTree, node: int) -> str:
    """'Outlook = Sunny (5 rows)'."""
    rows = words.rows(model, tree.summary.weight[node])
    if node:
        return f"{condition(model, tree.path(node), SHORT)} ({rows})"
    held_out = model.rows.test.count or model.rows.validation.count
    return f"{'The training set' if held_out else 'The whole table'} ({rows})"


def name(model: Model, node: int, candidate: Candidate) -> str:
    """A candidate as the question that it would ask."""
    if candidate.split is None:
        return words.clip(model.encoded.features[candidate.column].name, 40)
    return question(model, model.grown.path(node), candidate.split, SHORT)


def score(model: Model, candidate: Candidate) -> str:
    return _in_units(model, candidate.score)


def _in_units(model: Model, score: float) -> str:
    by_gain = model.settings.choose == "gain"
    return words.figure(score) + (words.lesson_terms(model).unit if by_gain else "")


def splittable(model: Model, node: int) -> list[Candidate]:
    """The columns that could split a node, in the table's order."""
    return [candidate for candidate in model.candidates(node).by_column if candidate.split]


def sentence(model: Model, step: Step) -> str:
    """What follows `where`, for a step of growth."""
    tree, node, terms = model.grown, step.node, words.lesson_terms(model)
    match step.phase:
        case "question":
            return f"{words.contents(model, tree, node, 4, rounded=True)}."
        case "node":
            impurity = words.figure(tree.summary.impurity[node]) + terms.unit
            so = "so" if tree.summary.class_weights is None else "so with the class weights"
            held = words.contents(model, tree, node, 4, rounded=True)
            return f"{held}, {so} the {terms.impurity} is {impurity}."
        case "ask":
            return f"which column will have the highest {terms.score}?"
        case "candidate":
            candidate = splittable(model, node)[step.index]
            verb = "would gain" if model.settings.choose == "gain" else "has a gain ratio of"
            said = f"{name(model, node, candidate)} {verb} {score(model, candidate)}."
            return f"{said} {ruled_out(model, node, candidate, decided=False)}".strip()
        case "compare":
            return comparison(model, node)
        case "validate":
            return validation.validating(model, node)
        case "split":
            return _manual(model, node) if tree.manual[node] else _split(model, node)
    return leaf_sentence(model, node)


def comparison(model: Model, node: int) -> str:
    """Who wins, with any tie."""
    best, terms = model.candidates(node).best, words.lesson_terms(model)
    if not best:
        return "the rules allow no split here."
    names = [name(model, node, candidate) for candidate in best]
    if len(best) > 1 and not best[0].gain:
        every = "both gains are" if len(best) == 2 else "every gain is"
        return f"{every} 0. The first column, {names[0]}, is taken, since a later split may gain."
    if len(best) > 1:
        tie = f"{words.listed(names, most=3)} tie at {score(model, best[0])}"
        return f"{tie}. A tie goes to the first column, so {names[0]} wins."
    if len(splittable(model, node)) == 1:
        return f"{names[0]} is the only candidate, with {terms.score} {score(model, best[0])}."
    verb = "gains the most" if model.settings.choose == "gain" else "has the best gain ratio"
    barred = any(
        c.ruled_out != RuledOut.NO and c.score > best[0].score for c in splittable(model, node)
    )
    among = " of those not ruled out" if barred else ""
    return f"{names[0]} {verb}{among}, {score(model, best[0])}."


def _split(model: Model, node: int) -> str:
    tree, terms = model.grown, words.lesson_terms(model)
    split, children = tree.splits.at(node), tree.children(node)
    asked = question(model, tree.path(node), split, SHORT)
    into = f" into {len(children):,} branches" if split.kind == SplitKind.MULTIWAY else ""
    best = model.candidates(node).best
    tie = ", the first of a tie" if len(best) > 1 else ""
    value = score(model, best[0]) if best else words.figure(tree.gain[node])
    return f"split on {asked}{into}, for its {terms.score} of {value}{tie}."


def given_up(model: Model, node: int) -> float:
    """How much less a manual choice scores than the algorithm's, in the measure that decides."""
    best, tree = model.candidates(node).best, model.grown
    if not best:
        return 0.0
    lost = best[0].score - (0.0 if tree.is_leaf(node) else manual_candidate(model, node).score)
    scale = tree.summary.impurity[node] if model.settings.choose == "gain" else 1
    return lost if lost > 1e-9 * scale else 0.0


def _manual(model: Model, node: int) -> str:
    own = manual_candidate(model, node)
    verb = "gains" if model.settings.choose == "gain" else "has a gain ratio of"
    whose = f"{model.imported[node]}'s" if node in model.imported else "your"
    said = f"{whose} split on {name(model, node, own)} {verb} {score(model, own)}"
    if lost := given_up(model, node):
        rival = name(model, node, model.candidates(node).best[0])
        return f"{said}, giving up {words.figure(lost)} against {rival}."
    return f"{said}, and gives up nothing."


def stop_reason(model: Model, node: int) -> str:
    """Why a leaf of the grown tree stops: a clause that could follow 'because'."""
    tree, settings = model.grown, model.settings
    match Stop(tree.stop[node]):
        case Stop.EMPTY:
            return "no row comes this way"
        case Stop.PURE:
            return f"every row has the same {'value' if tree.regression else 'class'}"
        case Stop.VALIDATION:
            return "its best split does no better on the validation rows"
        case Stop.LIGHT if not model.rows.train.counted:
            return "it weighs less than the lightest row"
        case Stop.LIGHT:
            return "it holds less than one whole row"
        case Stop.FEW_ROWS:
            return f"a split needs at least {words.count(settings.rows_to_split)}"
        case Stop.DEPTH:
            return f"the depth limit of {settings.max_depth} is reached"
        case Stop.MANUAL if node in model.imported:
            return f"{model.imported[node]} stopped here"
        case Stop.MANUAL:
            measure = "" if settings.choose == "gain" else "a gain ratio of "
            return f"you stopped here, giving up {measure}{_in_units(model, given_up(model, node))}"
        case Stop.NO_CANDIDATE:
            return "no column tells these rows apart"
        case Stop.RULED_OUT:
            return "every column is ruled out"
        case Stop.ZERO_GAIN:
            return "the best gain is 0, and these settings stop at zero gain"
        case Stop.LOW_GAIN:
            here, whole = tree.summary[[node, 0]].weighted().weight
            share = here / whole
            gain = f"{words.figure(tree.gain[node])} on {words.percent(share)} of the rows"
            return f"the best gain, {gain}, counts for less than the {settings.min_gain:g} needed"
    limit = words.count(settings.max_leaves or 0, "leaf", "leaves")
    return f"growth has ended at the limit of {limit}"


def leaf_sentence(model: Model, node: int) -> str:
    tree = model.grown
    answer = words.clip(words.prediction(model, tree, node), 40)
    said = f"{stop_reason(model, node)}, so it is a leaf that predicts {answer}"
    if tree.stop[node] == Stop.EMPTY:
        return f"{said}, as its parent would."
    if tree.stop[node] == Stop.PURE:
        return f"{said}."
    if tree.regression:
        return f"{said}, the mean."
    if why := why_answer(model, node):
        return f"{said}. {why}"
    tied = [words.class_name(model, int(c)) for c in np.flatnonzero(leading(tree.answers[node]))]
    if len(tied) > 1:
        return f"{said}. {words.listed(tied, most=3)} tie, and the first class wins."
    return f"{said} ({words.contents(model, tree, node, 3, rounded=True)})."


def ruled_out(model: Model, node: int, candidate: Candidate, decided: bool = True) -> str:
    """Why a column may not win; empty if it may. The average is not told until all are scored."""
    if not decided and candidate.ruled_out == RuledOut.BELOW_AVERAGE:
        return ""
    average = words.figure(model.candidates(node).average)
    return {
        RuledOut.NO: "",
        RuledOut.ONE_VALUE: "It has only one value here, so it cannot split these rows.",
        RuledOut.TOO_SMALL: "It is ruled out: no split of it leaves enough rows in its branches.",
        RuledOut.PENALTY: "It is ruled out: the threshold penalty leaves it no gain.",
        RuledOut.BELOW_AVERAGE: f"It is ruled out: its gain, {words.figure(candidate.gain)}, "
        f"is below the average of {average}.",
        RuledOut.NO_AVERAGE: "It is ruled out: it has too many values to count in the average "
        "gain, and no other column is left to average.",
    }[candidate.ruled_out]


def ending(model: Model) -> str:
    """The finished tree's size, and how it does on the rows that grew it and on any held out."""
    tree = model.tree
    depths = [depth for node, depth in tree.walk() if tree.is_leaf(node)]
    size = f"{words.count(len(depths), 'leaf', 'leaves')}, depth {max(depths)}."
    weighed = [*model.cuts, *model.checks.values()]
    if model.settings.prune != "none" and all(cut.action == "keep" for cut in weighed):
        size += " Pruning cut nothing."
    *held_out, (_, training) = scores(model).items()
    if tree.regression:
        said = (
            f"On its training rows it is off by {words.figure(training.absolute_error)} on average"
        )
        more = [f"on {part} rows by {words.figure(s.absolute_error)}" for part, s in held_out]
    elif training.scored.counted:
        rows = words.count(training.total, "training row")
        said = f"It gets {words.weight(training.right)} of its {rows} right"
        more = [
            f"{words.weight(s.right)} of {words.count(s.total, f'{part} row')}"
            for part, s in held_out
        ]
    else:
        said = f"By weight, it gets {words.percent(training.headline)} of its training rows right"
        more = [f"{words.percent(s.headline)} of the {part} rows" for part, s in held_out]
    return f"{size} {', and '.join([said, *more[:1]])}."


def new_leaves(model: Model, node: int) -> str:
    """Why some of a split's branches stop at once, for when leaves have no steps of their own."""
    tree, by_reason = model.grown, dict[str, list[str]]()
    leaves = [child for child in tree.children(node)[:200] if tree.is_leaf(child)]
    for child in leaves:
        label = words.clip(branch_label(model, tree.path(child), SHORT), 20)
        by_reason.setdefault(stop_reason(model, child), []).append(label)
    return "".join(
        f" {words.listed(labels, most=3)} {'stops' if len(labels) == 1 else 'stop'}: {reason}."
        for reason, labels in by_reason.items()
    )
