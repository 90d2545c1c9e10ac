"""A fitted scikit-learn tree as a lesson: its splits and leaves become manual choices."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.explain import words
from dtviz.explain.conditions import question, rule
from dtviz.learn.data import Floats
from dtviz.learn.survey import survey_all
from dtviz.lesson import BLANKS_ONLY, Choice, Lesson, Model, Turn, fit
from dtviz.tables import as_table

MAX_NODES = 20_000
MAX_NOTES = 20
_CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}


def replay(estimator: Any, x: Any, y: Any) -> "tuple[Model, pd.Series[Any], list[str]]":
    """The same tree grown here, its target column, and notes on its choices."""
    _check(estimator)
    frame, target = _rows(estimator, x, y)
    classes = getattr(estimator, "classes_", None)
    # A tie between classes goes to the first, so they must be in scikit-learn's order.
    column = target.astype(float) if classes is None else pd.Categorical(target, classes)
    table = as_table(pd.concat([frame, pd.Series(column, name=target.name)], axis=1))
    *names, target_name = table.kinds
    least = estimator.min_samples_leaf
    least = int(np.ceil(least * len(frame))) if isinstance(least, float) else least
    lesson = Lesson.of(
        table,
        target_name,
        preset="cart",
        task="regression" if classes is None else "classification",
        keep="all",
        criterion=_CRITERIA.get(estimator.criterion, "variance"),
        min_rows_leaf=least if least > 1 else None,
    )
    model = fit(replace(lesson, choices=tuple(_choices(estimator.tree_, frame, names))))
    _check_same(estimator.tree_, model)
    return model, target, _notes(model)


def _check(estimator: Any) -> None:
    if not hasattr(estimator, "get_n_leaves"):
        raise InputError(
            "Expected a single DecisionTreeClassifier or DecisionTreeRegressor, not "
            f"{type(estimator).__name__}. From a pipeline or a search, pass the tree itself, "
            "with the columns that it saw."
        )
    if not hasattr(estimator, "tree_"):
        raise InputError("The model is not fitted. Call its fit(X, y) first.")
    tree = estimator.tree_
    if tree.n_outputs > 1:
        raise InputError("The model predicts several targets. Fit a tree for each.")
    if not np.allclose(tree.weighted_n_node_samples, tree.n_node_samples, rtol=1e-9):
        raise InputError(
            "The model weighs its rows, and dtviz counts each row once. Fit it without "
            "sample_weight, class_weight or a forest's bootstrap."
        )
    if estimator.criterion == "absolute_error" or estimator.monotonic_cst is not None:
        raise InputError(
            "The model's leaves are not the means or shares of their rows. "
            "Fit it without absolute_error and monotonic_cst."
        )
    if tree.node_count > MAX_NODES:
        raise InputError(
            f"The model has {tree.node_count:,} nodes, and the limit is {MAX_NODES:,}. "
            "Fit it with max_depth or max_leaf_nodes."
        )


def _rows(estimator: Any, x: Any, y: Any) -> "tuple[pd.DataFrame, pd.Series[Any]]":
    """X as numbers, though true-or-false columns stay so; and y."""
    shape = (int(estimator.tree_.n_node_samples[0]), estimator.n_features_in_)
    names = list(getattr(estimator, "feature_names_in_", [f"x{i}" for i in range(shape[1])]))
    try:
        if not isinstance(x, pd.DataFrame):
            x = pd.DataFrame(x.toarray() if hasattr(x, "toarray") else np.asarray(x), columns=names)
        elif hasattr(estimator, "feature_names_in_"):
            x = x[names]
        frame = x.astype({name: float for name, kind in x.dtypes.items() if kind != np.bool_})
        name = y.columns[0] if isinstance(y, pd.DataFrame) else getattr(y, "name", None)
        target = pd.Series(np.ravel(y), name="target" if name is None else name)
        known = getattr(estimator, "classes_", None)
        fits = target.astype(float).notna() if known is None else target.isin(known)
        if frame.shape == shape and len(target) == shape[0] and fits.all():
            return frame.reset_index(drop=True), target
    except (KeyError, TypeError, ValueError):
        pass
    raise InputError(
        f"Pass the X and y that the model was fitted on: {words.count(shape[0])} of "
        f"{words.count(shape[1], 'number')}, and the target of each."
    )


def _choices(tree: Any, frame: pd.DataFrame, names: list[str]) -> Iterator[Choice]:
    values = frame.to_numpy(float)
    whole = np.all(np.isnan(values) | ((values % 1 == 0) & (np.abs(values) < 2**23)), axis=0)
    truths = [kind == np.bool_ for kind in frame.dtypes]
    stack: list[tuple[int, tuple[Turn, ...]]] = [(0, ())]
    while stack:
        node, at = stack.pop()
        children = tree.children_left[node], tree.children_right[node]
        if children[0] < 0:
            if np.count_nonzero(tree.value[node]) > 1 or tree.value.shape[2] == 1:
                yield Choice(at)  # a node of one class stops by itself
            continue
        column = tree.feature[node]
        name, left = names[column], tree.missing_go_to_left[node]
        if truths[column]:
            yield Choice(at, name, None, ("False",), "left" if left else "right")
            turns = Turn(name, ("False",)), Turn(name, ("True",))
        else:
            threshold = _threshold(float(tree.threshold[node]), whole[column])
            yield Choice(at, name, threshold, None, "left" if left else "right")
            turns = Turn(name, "<=", threshold), Turn(name, ">", threshold)
        stack += [(child, (*at, turn)) for child, turn in zip(children, turns, strict=True)]


def _threshold(threshold: float, whole: bool) -> float:
    """scikit-learn rounds a value to 32 bits, then compares. This is the last that goes left."""
    if threshold == np.inf:
        return BLANKS_ONLY
    below = np.float32(threshold)
    if whole and float(below) == threshold:
        return threshold  # rounding changes no whole number, so 2.5 can stay 2.5
    if float(below) > threshold:
        below = np.nextafter(below, np.float32(-np.inf))
    edge = (float(below) + float(np.nextafter(below, np.float32(np.inf)))) / 2
    return edge if np.float32(edge) == below else float(np.nextafter(edge, -np.inf))


def _check_same(theirs: Any, model: Model) -> None:
    """Both trees must have the same rows and answers in every node."""
    ours, order, stack = model.tree, [], [0]
    while stack:
        order.append(node := stack.pop())
        stack += [c for c in (theirs.children_right[node], theirs.children_left[node]) if c >= 0]
    nodes = [node for node, _ in ours.walk()]
    answers: Floats = theirs.value[order, 0]
    if not (
        np.array_equal(ours.summary.weight[nodes], theirs.n_node_samples[order])
        and ours.answers[nodes].shape == answers.shape
        and np.allclose(ours.answers[nodes], answers, rtol=0, atol=1e-9 * np.abs(answers).max())
    ):
        raise InputError(
            "These rows do not give the model's own counts. Pass the X and y that it was fitted "
            "on, with no class that reads as a blank (NA) or as another spelling of a class."
        )


def _notes(model: Model) -> list[str]:
    """The splits, from the top, that only won a tie or that were not the best."""
    tree, notes, more = model.grown, list[str](), 0
    for node, survey in survey_all(model.data, model.settings, tree):
        if tree.is_leaf(node) or not (best := survey.best):
            continue
        test = tree.splits.test(node)
        beaten = best[0].gain - tree.gain[node] > 1e-9 * tree.summary.impurity[node]
        rivals = [model.features[each.column].name for each in best if each.column != test.column]
        if not (beaten or rivals or best[0].tied > 1):
            continue
        if len(notes) == MAX_NOTES:
            more += 1
            continue
        path = tree.path(node)
        where = f"Where {words.listed(rule(model, path))}" if path else "At the root"
        took = f"{where}, scikit-learn split on {question(model, path, test)}"
        if beaten and best[0].test:
            notes.append(
                f"{took}, which gains {words.figure(tree.gain[node])}; "
                f"{question(model, path, best[0].test)} gains {words.figure(best[0].gain)}."
            )
        else:
            others = words.listed(rivals, most=4) or "another threshold"
            notes.append(f"{took}. It only broke a tie with {others}.")
    rest = f"{words.count(more, 'more split')} only broke a tie or had a better rival."
    return notes + [rest] * bool(more)
