"""What each step's picture shows, in a few plain words. `sentences.py` adds the numbers."""

import numpy as np

from dtviz.evaluate.cutoffs import only_answer
from dtviz.explain import sentences, words
from dtviz.explain.conditions import SHORT, branch_label, question, rule
from dtviz.explain.steps import Step
from dtviz.learn.candidates import Candidate
from dtviz.learn.split import Split
from dtviz.learn.summary import Summary
from dtviz.learn.tree import Stop
from dtviz.lesson import Model
from dtviz.tables.examples import example_of

# In characters. What is longer is left to the sentence and the pictures, which wrap.
LONGEST_NAME, LONGEST_PHRASE = 32, 50
LONGEST_FINDING = 88  # one line
LEAST_SHARE = 0.01  # a smaller leaf is too slight to be the tree's main finding


def headline(model: Model, step: Step) -> str:
    tree, node = model.grown, step.node
    match step.phase:
        case "question":
            return _question(model)
        case "node":
            return _mix(model, node)
        case "ask":
            return "Which question sorts these rows best?"
        case "candidate":
            candidate = sentences.splittable(model, node)[step.index]
            return f"Suppose we ask {_asked(model, node, candidate.split)}"
        case "compare":
            return _winner(model, node, model.candidates(node).best)
        case "validate":
            return "Does the split help on rows that the tree has not seen?"
        case "split":
            asked = _asked(model, node, tree.splits.at(node))
            return f"Ask {asked}, and each row goes down its branch."
        case "leaf":
            return _leaf(model, node)
        case "weigh":
            return "Is this subtree worth keeping?"
        case "cut" if model.cuts[step.index].action == "raise":
            return "The largest branch takes this subtree's place."
        case "cut":
            return "The subtree is cut back to a leaf."
    return _finding(model)


def _target(model: Model, unnamed: str = "the target") -> str:
    return model.lesson.target if len(model.lesson.target) <= LONGEST_NAME else unnamed


def _question(model: Model) -> str:
    example = example_of(model.lesson.table)
    if example and example.question and example.target == model.lesson.target:
        return example.question
    names = [feature.name for feature in model.encoded.features]
    if not names:
        return f"Can we predict {_target(model)} with no other column to go on?"
    clues = words.listed(names)
    if len(clues) > 50:
        clues = words.count(len(names), "other column")
    return f"Can we predict {_target(model)} from {clues}?"


def _mix(model: Model, node: int) -> str:
    if model.grown.stop[node] == Stop.PURE:
        return "These rows all agree, so there is nothing to ask."
    if model.grown.regression:
        return (
            f"These rows differ in {_target(model)}. A good question brings like values together."
        )
    return "These rows are mixed. A good question sorts them."


def _asked(model: Model, node: int, split: Split | None, unnamed: str = "this question") -> str:
    assert split
    asked = question(model, model.grown.path(node), split, SHORT)
    return f"“{asked}?”" if len(asked) <= LONGEST_PHRASE else unnamed


def _winner(model: Model, node: int, best: list[Candidate]) -> str:
    if not best or not best[0].split:
        return "No question is allowed here."
    if not best[0].gain:
        return "No question helps on its own."
    if len(best) > 1:
        return f"{len(best):,} questions sort these rows equally well."
    split, path = best[0].split, model.grown.path(node)
    said = f"{_asked(model, node, split, 'One question')} sorts these rows best"
    groups = model.partition(node, split).branches
    filled = np.flatnonzero(groups.weight)
    pure = [int(branch) for branch in filled if not groups.impurity[branch]]
    if model.grown.regression or not pure:
        contrast = _contrast(model, groups[filled])
        return f"{said}: {contrast}." if contrast else f"{said}."
    if len(pure) == len(filled):
        return f"{said}: no group is left mixed."
    branch = max(pure, key=lambda branch: groups.weight[branch])
    label = branch_label(model, [*path, (split, branch)], SHORT)
    name = words.class_name(model, int(groups.value[branch].argmax()))
    if max(len(label), len(name)) > LONGEST_NAME:
        return f"{said}: one group comes out unmixed."
    return f"{said}: {label} comes out all {name}."


def _contrast(model: Model, groups: Summary) -> str:
    """How far apart a split's groups are, where one figure describes each."""
    if model.grown.regression:
        values = groups.value[:, 0]
    elif model.positive is not None:
        values = groups.value[:, model.positive] / groups.weight
    else:
        return ""
    # Of two, the first answers yes to the question, so it is named first.
    ends = values.tolist() if len(values) == 2 else [float(values.max()), float(values.min())]
    if model.positive is None:
        first, second = (words.short_mean(model, end) for end in ends)
        said = f"{_target(model)} {first}"
    else:
        first, second = map(words.whole_percent, ends)
        said = words.class_amount(model, model.positive, first)
    return f"{said} against {second}" if first != second else ""


def _leaf(model: Model, node: int) -> str:
    answer = words.prediction(model, model.grown, node, rounded=True)
    if len(answer) > LONGEST_PHRASE:
        return "We stop asking here, and this group gets its answer."
    if model.grown.stop[node] == Stop.EMPTY:
        return f"This branch is empty, so it borrows an answer: {answer}."
    if model.grown.stop[node] == Stop.PURE:
        return f"This group is finished: every row is {answer}."
    return f"We stop asking here, and answer {answer}."


def highest_leaf(model: Model) -> int | None:
    """The leaf with the highest mean or rate, where leaves differ by degree."""
    tree, weight = model.tree, model.tree.summary.weight
    leaves = [leaf for leaf in tree.leaves() if weight[leaf]]
    if len(leaves) < 2 or not tree.summary.impurity[leaves].any():
        return None
    if tree.regression:
        top = max(leaves, key=lambda leaf: tree.predictions[leaf])
    elif model.positive is not None:
        top = max(leaves, key=lambda leaf: (words.rate(model, tree, leaf), weight[leaf]))
    else:
        return None
    return top if weight[top] >= LEAST_SHARE * weight[0] else None


def _finding(model: Model) -> str:
    """The leaf that stands out, or else what the tree amounts to."""
    tree, weight = model.tree, model.tree.summary.weight
    if (code := only_answer(model)) is not None:
        name = words.class_name(model, code)
        said = name if len(name) <= LONGEST_PHRASE else "the same"
        return f"This tree answers {said} for every row."
    if (top := highest_leaf(model)) is None:
        rules = words.count(int(np.count_nonzero(weight[tree.leaves()])), "rule")
        return f"The tree is {rules} for predicting {_target(model)}."
    rows = words.rows(model, weight[top])
    if model.positive is None:
        claim = f"{_target(model, 'The target')} is highest"
        own, overall = (words.prediction(model, tree, node, rounded=True) for node in (top, 0))
        figure = f"{own} on average over {rows}"
    else:
        name = words.class_of_target(model, model.positive)
        claim = f"{name} is likeliest" if len(name) <= LONGEST_PHRASE else "The rate is highest"
        own, overall = (words.whole_percent(words.rate(model, tree, node)) for node in (top, 0))
        figure = f"{own} of {rows}"
    found = f"{claim} where {words.listed(rule(model, tree.path(top), SHORT))}: {figure}."
    if len(found) <= LONGEST_FINDING:
        return found
    return f"{claim} in one group: {figure}, against {overall} overall."
