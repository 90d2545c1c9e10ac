"""Where two trees differ, and why."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from dtviz.explain import words
from dtviz.explain.conditions import question, rule
from dtviz.explain.sentences import stop_reason
from dtviz.explain.steps import Step
from dtviz.learn.data import Bools
from dtviz.learn.split import Kind
from dtviz.lesson import Model


@dataclass(frozen=True)
class Changes:
    sentence: str
    differs: Bools  # the new tree's nodes at which the two part; all below such a node is new
    twins: dict[int, int]  # old node -> the new node that the same path leads to


def _branches(model: Model, node: int) -> dict[Hashable, int]:
    """A node's children, keyed by what their branch means, so that two trees can be matched."""
    tree = model.grown
    if tree.is_leaf(node):
        return {}
    test = tree.splits.test(node)
    feature = model.features[test.column]
    meanings: list[Hashable]
    if test.kind == Kind.CUT:
        meanings = [(test.threshold, side) for side in (0, 1)]
    elif test.kind == Kind.EACH:
        meanings = [frozenset([label]) for label in feature.labels]
    else:
        values = model.data.x[test.column, model.entries(node).rows]
        codes = np.unique(values[~np.isnan(values)])
        sides = test.branches(codes)
        meanings = [frozenset(map(feature.text, codes[sides == side])) for side in (0, 1)]
    keys = [(feature.name, meaning) for meaning in meanings]
    return dict(zip(keys, tree.children(node), strict=True))


def compare(old: Model, new: Model) -> Changes:
    differs, twins = np.zeros(len(new.grown), bool), {}
    first: tuple[int, int] | None = None
    pairs = deque([(0, 0)])
    while pairs:
        was, now = pairs.popleft()
        twins[was] = now
        before, after = _branches(old, was), _branches(new, now)
        shared = [key for key in after if key in before]
        if before or after:  # branches that no row takes do not make a difference
            same = len(shared) > 0 and all(
                key in shared or not model.grown.summary.weight[child]
                for model, branches in ((old, before), (new, after))
                for key, child in (branches.items() if len(branches) > len(shared) else ())
            )
        else:
            same = words.prediction(old, old.grown, was) == words.prediction(new, new.grown, now)
        differs[now] = not same
        first = first or (None if same else (was, now))
        pairs.extend((before[key], after[key]) for key in shared)
    return Changes(_parting(old, new, *first) if first else _no_parting(old, new), differs, twins)


def same_place(old: Model, new: Model, changes: Changes, step: Step) -> Step:
    """The step of the new tree that is nearest to a step of the old one."""
    if not step.growing:
        return step if step.phase != "done" and step.index < len(new.cuts) else Step("done")
    kept = next(node for node in reversed(old.grown.lineage(step.node)) if node in changes.twins)
    phase = step.phase if kept == step.node else "split"
    return Step(phase, changes.twins[kept], step.index if phase == "candidate" else 0)


def _no_parting(old: Model, new: Model) -> str:
    was, now = (len(model.tree.leaves()) for model in (old, new))
    if was == now or not (old.cuts or new.cuts):  # then only an empty branch came or went
        return "The tree grows the same way as before."
    return f"The tree grows the same way, but after pruning its leaves go from {was:,} to {now:,}."


def _parting(old: Model, new: Model, was: int, now: int) -> str:
    place = words.listed(rule(new, new.grown.path(now)), most=3)
    return f"At {place or 'the root'}: {_reason(old, new, was, now)}."


def _reason(old: Model, new: Model, was: int, now: int) -> str:
    if new.grown.is_leaf(now) and old.grown.is_leaf(was):
        answers = (words.prediction(m, m.grown, n) for m, n in ((old, was), (new, now)))
        return "the leaf's prediction goes from {} to {}".format(*answers)
    if new.grown.is_leaf(now):
        return f"it is now a leaf, because {stop_reason(new, now)}"
    test = new.grown.splits.test(now)
    asked = question(new, new.grown.path(now), test)
    if new.grown.manual[now]:
        return f"it now takes your split on {asked}"
    if old.grown.is_leaf(was):
        return f"it was a leaf ({stop_reason(old, was)}), and now splits on {asked}"
    old_test = old.grown.splits.test(was)
    old_asked = question(old, old.grown.path(was), old_test)
    loser, winner = old.features[old_test.column].name, new.features[test.column].name
    if old.grown.manual[was]:
        return f"the algorithm's {asked} replaces your {old_asked}"
    if loser == winner:
        swap = f"it now asks “{asked}?” in place of “{old_asked}?”"
        return swap if old_asked != asked else f"{asked} has new branches"

    before, after = _scores(old, was), _scores(new, now)
    if loser not in after:
        return f"{loser} is no longer a candidate, so {winner} now wins"
    if winner not in before:
        return f"{winner} is now a candidate, and wins {after[winner]} to {after[loser]}"
    if words.terms(old.settings) != words.terms(new.settings):
        measure = words.terms(new.settings).score
        scores = f"{winner} has {after[winner]} and {loser} {after[loser]}"
        return f"by {measure}, {scores}, so {winner} now wins"
    moves = [f"{n} {before[n]} → {after[n]}" for n in (loser, winner) if before[n] != after[n]]
    tie = " the tie" if after[loser] == after[winner] else ""
    return f"{words.listed(moves) or 'the scores are equal'}, so {winner} now wins{tie}"


def _scores(model: Model, node: int) -> dict[str, str]:
    candidates = model.survey(node).candidates
    return {model.features[c.column].name: words.figure(c.score) for c in candidates if not c.out}
