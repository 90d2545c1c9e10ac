"""What Python and the commands say about a tree, besides the tree itself."""

from dtviz.evaluate.cutoffs import only_answer, parting_cutoff
from dtviz.evaluate.scores import scores
from dtviz.explain import words
from dtviz.explain.conditions import question, rule
from dtviz.learn.candidates import all_candidates
from dtviz.learn.tree import Stop, leading
from dtviz.lesson import Model

MAX_NOTES = 20
# What would let a tree grow on, by why its leaves stopped.
_WAYS_ON = (
    ({Stop.PRUNED, Stop.VALIDATION}, "less pruning"),
    ({*Stop} - {Stop.EMPTY, Stop.PURE, Stop.LIGHT, Stop.NO_CANDIDATE}, "a larger tree"),
)


def tree_notes(model: Model) -> list[str]:
    """What was guessed or left out, and whether the tree has only one answer."""
    return [*model.notes, *one_answer_note(model)]


def one_answer_note(model: Model) -> list[str]:
    """That the tree answers one class everywhere, if it does, and what may help."""
    answer = only_answer(model)
    if answer is None or model.settings.max_depth == 0 or not model.encoded.features:
        return []
    shares = model.tree.answers[0]
    remedies = [] if leading(shares[shares > 0]).all() else ["balanced class weights"]
    if (cutoff := parting_cutoff(model, scores(model)["training"])) is not None:
        remedies.append(f"a cut-off of {cutoff:g}")
    else:
        stops = set(model.tree.stop[model.tree.leaves()].tolist())
        remedies.append(next((way for why, way in _WAYS_ON if stops & why), "more columns"))
    return [
        f"This tree answers {words.class_name(model, answer)} for every row. "
        f"To find the others, try {words.listed(remedies, 'or')}."
    ]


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
