"""Where two finished trees differ, and why."""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from dtviz.explain import words
from dtviz.explain.conditions import question, rule
from dtviz.explain.sentences import splittable, stop_reason
from dtviz.explain.steps import Step
from dtviz.learn.arrays import Bools
from dtviz.learn.split import SplitKind
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model


@dataclass(frozen=True)
class Changes:
    sentence: str
    differs: Bools  # the new tree's nodes at which the two part; all below such a node is new


def _with_new_names(old: Model, new: Model) -> Model:
    """The old model, with each column that was only renamed called as it is now."""
    before, after = old.lesson.table, new.lesson.table
    gone = [name for name in before.columns if name not in after.kinds]
    come = [name for name in after.columns if name not in before.kinds]
    names = {
        was: now
        for was, now in zip(gone, come, strict=False)
        if before.column(was).cells().equals(after.column(now).cells())
    }
    if not names:
        return old
    features = [replace(f, name=names.get(f.name, f.name)) for f in old.encoded.features]
    return replace(old, encoded=replace(old.encoded, features=features))


def _branches(model: Model, tree: DecisionTree, node: int) -> dict[Hashable, int]:
    """A node's children, keyed by what their branch means, so that two trees can be matched."""
    if tree.is_leaf(node):
        return {}
    split = tree.splits.at(node)
    feature = model.encoded.features[split.column]
    meanings: list[Hashable]
    if split.kind == SplitKind.THRESHOLD:
        meanings = [(split.threshold, side) for side in (0, 1)]
    elif split.kind == SplitKind.MULTIWAY:
        meanings = [frozenset([label]) for label in feature.labels]
    else:
        values = model.data.x[split.column, model.samples(node).rows]
        codes = np.unique(values[~np.isnan(values)])
        sides = split.branches(codes)
        meanings = [frozenset(map(feature.text, codes[sides == side])) for side in (0, 1)]
    keys = [(feature.name, meaning) for meaning in meanings]
    return dict(zip(keys, tree.children(node), strict=True))


def _pairs(old: Model, new: Model, pruned: bool) -> Iterator[tuple[int, int, bool]]:
    """The nodes that the same path leads to, top first, and whether they do the same."""
    old_tree, new_tree = (old.tree, new.tree) if pruned else (old.grown, new.grown)
    pairs = deque([(0, 0)])
    while pairs:
        was, now = pairs.popleft()
        before, after = _branches(old, old_tree, was), _branches(new, new_tree, now)
        shared = [key for key in after if key in before]
        if before or after:  # branches that no row takes do not make a difference
            same = len(shared) > 0 and all(
                key in shared or not tree.summary.weight[child]
                for tree, branches in ((old_tree, before), (new_tree, after))
                for key, child in (branches.items() if len(branches) > len(shared) else ())
            )
        else:
            same = words.prediction(old, old_tree, was) == words.prediction(new, new_tree, now)
        yield was, now, same
        pairs.extend((before[key], after[key]) for key in shared)


def compare(old: Model, new: Model) -> Changes:
    """Of the trees as they end up, after any pruning."""
    old = _with_new_names(old, new)
    partings = [(was, now) for was, now, same in _pairs(old, new, pruned=True) if not same]
    differs = np.zeros(len(new.tree), bool)
    differs[[now for _, now in partings]] = True
    if partings:
        was, now = partings[0]
        where = words.listed(rule(new, new.tree.path(now)), most=3)
        return Changes(f"At {where or 'the root'}: {_reason(old, new, was, now)}.", differs)
    if (old.cuts or new.cuts) and not all(same for *_, same in _pairs(old, new, pruned=False)):
        return Changes("The tree grows another way, but after pruning it is the same.", differs)
    return Changes("The tree grows the same way as before.", differs)


def nearest_step(old: Model, new: Model, step: Step) -> Step:
    """The step of the new tree that is nearest to a step of the old one."""
    if step.phase == "question":
        return step
    if not step.growing:
        return step if step.phase != "done" and step.index < len(new.cuts) else Step("done")
    old, was, now = _with_new_names(old, new), 0, 0
    for child in old.grown.lineage(step.node)[1:]:
        before, after = _branches(old, old.grown, was), _branches(new, new.grown, now)
        twin = next((after.get(key) for key, node in before.items() if node == child), None)
        if twin is None:
            return Step("split", now)
        was, now = child, twin
    return Step(step.phase, now, step.index if step.phase == "candidate" else 0)


def _why_a_leaf(model: Model, node: int) -> str:
    grew_so = model.grown.is_leaf(node)
    return stop_reason(model, node) if grew_so else "pruning cut its subtree"


def _raised(model: Model, node: int) -> bool:
    """Whether pruning moved the node's split up, so that it was chosen for other rows."""
    lineage = set(model.tree.lineage(node))
    return any(cut.action == "raise" and cut.node in lineage for cut in model.cuts)


def _reason(old: Model, new: Model, was: int, now: int) -> str:
    if new.tree.is_leaf(now) and old.tree.is_leaf(was):
        answers = (words.prediction(m, m.tree, n) for m, n in ((old, was), (new, now)))
        return "the leaf's prediction goes from {} to {}".format(*answers)
    if new.tree.is_leaf(now):
        return f"it is now a leaf, because {_why_a_leaf(new, now)}"
    split = new.tree.splits.at(now)
    asked = question(new, new.tree.path(now), split)
    if new.by_hand(now):
        return f"it now takes your split on {asked}"
    if old.tree.is_leaf(was):
        return f"it was a leaf ({_why_a_leaf(old, was)}), and now splits on {asked}"
    old_split = old.tree.splits.at(was)
    old_asked = question(old, old.tree.path(was), old_split)
    loser, winner = (
        old.encoded.features[old_split.column].name,
        new.encoded.features[split.column].name,
    )
    if old.by_hand(was):
        return f"the algorithm's {asked} replaces your {old_asked}"
    swap = f"it now asks “{asked}?” in place of “{old_asked}?”"
    if loser == winner:
        return swap if old_asked != asked else f"{asked} has new branches"
    if _raised(new, now):
        return f"{swap}, after pruning raised a branch"
    if _raised(old, was):
        return f"{swap}, which pruning had raised"

    before, after = _scores(old, was), _scores(new, now)
    if loser not in after:
        gone = "ruled out" if loser in _splitters(new, now) else "no longer a candidate"
        return f"{loser} is {gone}, so {winner} now wins"
    if winner not in before:
        return f"{winner} is now a candidate, and wins {after[winner]} to {after[loser]}"
    if words.terms(old.settings) != words.terms(new.settings):
        measure = words.terms(new.settings).score
        scores = f"{winner} has {after[winner]} and {loser} {after[loser]}"
        return f"by {measure}, {scores}, so {winner} now wins"
    moves = [f"{n} {before[n]} → {after[n]}" for n in (loser, winner) if before[n] != after[n]]
    tie = " the tie" if after[loser] == after[winner] else ""
    return f"{words.listed(moves) or 'the scores are equal'}, so {winner} now wins{tie}"


def _splitters(model: Model, node: int) -> set[str]:
    return {model.encoded.features[candidate.column].name for candidate in splittable(model, node)}


def _scores(model: Model, node: int) -> dict[str, str]:
    candidates = model.candidates(node).by_column
    return {
        model.encoded.features[c.column].name: words.figure(c.score)
        for c in candidates
        if not c.ruled_out
    }
