"""What Python and the commands say about a tree, besides the tree itself."""

from dtviz.evaluate.cutoffs import only_answer
from dtviz.explain import words
from dtviz.explain.conditions import question, rule
from dtviz.learn.candidates import all_candidates
from dtviz.lesson import Model

MAX_NOTES = 20


def tree_notes(model: Model) -> list[str]:
    """What was guessed or left out, and whether the tree has only one answer."""
    if (answer := only_answer(model)) is None or model.tree.is_leaf(0):
        return model.notes
    remedy = (
        "balanced class weights"
        if model.positive is None
        else "balanced class weights or a cut-off"
    )
    said = f"Every leaf answers {words.class_name(model, answer)}."
    return [*model.notes, f"{said} To find the other rows, try {remedy}."]


def rival_notes(model: Model) -> list[str]:
    """scikit-learn's splits, from the top, that only won a tie or that were not the best."""
    tree, notes, more = model.grown, list[str](), 0
    for node, candidates in all_candidates(model.data, model.settings, tree):
        if tree.is_leaf(node) or not (best := candidates.best):
            continue
        split = tree.splits.at(node)
        beaten = best[0].gain - tree.gain[node] > 1e-9 * tree.summary.impurity[node]
        rivals = [
            model.encoded.features[each.column].name for each in best if each.column != split.column
        ]
        if not (beaten or rivals or best[0].tied > 1):
            continue
        if len(notes) == MAX_NOTES:
            more += 1
            continue
        path = tree.path(node)
        where = f"Where {words.listed(rule(model, path))}" if path else "At the root"
        took = f"{where}, scikit-learn split on {question(model, path, split)}"
        if beaten and best[0].split:
            notes.append(
                f"{took}, which gains {words.figure(tree.gain[node])}; "
                f"{question(model, path, best[0].split)} gains {words.figure(best[0].gain)}."
            )
        else:
            others = words.listed(rivals, most=4) or "another threshold"
            notes.append(f"{took}. It only broke a tie with {others}.")
    if more:
        notes.append(f"{words.count(more, 'more split')} only broke a tie or had a better rival.")
    return notes
