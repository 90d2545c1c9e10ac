"""A fitted scikit-learn tree as a lesson: its splits and leaves become manual choices."""

from dataclasses import replace
from functools import cache
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats, Ints
from dtviz.lesson import BLANKS_ONLY, Choice, Lesson, Model, Turn, fit
from dtviz.tables import Table, as_table
from dtviz.wording import count

MAX_NODES = 20_000
MOST_PROBES = 2_000_000  # cells in one call of the model; see `_category_sides`
OTHER_ROWS = (
    "These rows do not give the model's own counts. Pass the X and y that it was fitted "
    "on, with no class or category that reads as a blank (NA) or as another's spelling."
)
_CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}


def replay(estimator: Any, x: Any, y: Any) -> "tuple[Model, pd.Series[Any]]":
    """The same tree grown here, and its target column."""
    _check(estimator)
    given, frame, target = _rows(estimator, x, y)
    classes = getattr(estimator, "classes_", None)
    # A tie between classes goes to the first, so they must be in scikit-learn's order.
    column = (
        target.astype(float)
        if classes is None
        else pd.Categorical(target, pd.Index(classes, dtype=target.dtype))
    )
    table = as_table(pd.concat([frame, pd.Series(column, name=target.name)], axis=1))
    *_, target_name = table.kinds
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
    choices, order = _choices(estimator.tree_, table, _category_sides(estimator, given, table))
    model = fit(replace(lesson, choices=choices))
    _check_same(estimator.tree_, order, model)
    return model, target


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


def _rows(estimator: Any, x: Any, y: Any) -> "tuple[pd.DataFrame, pd.DataFrame, pd.Series[Any]]":
    """X as it was given, X as numbers and categories, and y."""
    shape = (int(estimator.tree_.n_node_samples[0]), estimator.n_features_in_)
    names = list(getattr(estimator, "feature_names_in_", [f"x{i}" for i in range(shape[1])]))
    try:
        if not isinstance(x, pd.DataFrame):
            x = pd.DataFrame(x.toarray() if hasattr(x, "toarray") else np.asarray(x), columns=names)
        elif hasattr(estimator, "feature_names_in_"):
            x = x[names]
        declared = getattr(estimator, "is_categorical_", None)  # since scikit-learn 1.10
        categorical = np.zeros(shape[1], bool) if declared is None else declared
        frame = x.astype(
            {name: _dtype(x[name], each) for name, each in zip(x, categorical, strict=True)}
        )
        name = y.columns[0] if isinstance(y, pd.DataFrame) else getattr(y, "name", None)
        target = pd.Series(np.ravel(y), name="target" if name is None else name)
        known = getattr(estimator, "classes_", None)
        fits = target.astype(float).notna() if known is None else target.isin(known)
        if frame.shape == shape and len(target) == shape[0] and fits.all():
            return x, frame.reset_index(drop=True), target
    except (KeyError, TypeError, ValueError):
        pass
    raise InputError(
        f"Pass the X and y that the model was fitted on: {count(shape[0], 'row')} of "
        f"{count(shape[1], 'value')}, and the target of each."
    )


def _dtype(column: "pd.Series[Any]", categorical: bool) -> str:
    if pd.api.types.infer_dtype(column) == "boolean":
        return "boolean"
    return "category" if categorical else "float"


Sides = tuple[tuple[str, ...], tuple[str, ...]]


def _category_sides(estimator: Any, x: pd.DataFrame, table: Table) -> dict[int, Sides]:
    """For each split on categories, those that go left and those that go right.

    scikit-learn keeps them private, so the model is asked: a row of the node is given each
    category in turn, and followed.
    """

    def paths(rows: pd.DataFrame) -> Any:
        named = hasattr(estimator, "feature_names_in_")
        return estimator.decision_path(rows if named else rows.to_numpy()).tocsc()

    def visitors(paths: Any, node: int) -> Ints:
        return np.asarray(paths.indices[paths.indptr[node] : paths.indptr[node + 1]])

    tree, names, sides = estimator.tree_, list(table.kinds), dict[int, Sides]()
    columns = [c for c in np.unique(tree.feature) if c >= 0 and table.kinds[names[c]] == "category"]
    trained = paths(x) if columns else None
    for column in columns:
        cells = pd.Series(table.categories(names[column])).dropna().drop_duplicates()
        labels, nodes = cells.to_numpy(), np.flatnonzero(tree.feature == column)
        size = max(1, MOST_PROBES // (len(labels) * x.shape[1] or 1))
        for batch in np.split(nodes, range(size, len(nodes), size)):
            if not all(len(visitors(trained, node)) for node in batch):
                raise InputError(OTHER_ROWS)
            probes = x.iloc[np.repeat([visitors(trained, n)[0] for n in batch], len(labels))]
            probes.isetitem(column, x.iloc[np.tile(cells.index, len(batch)), column].array)
            probed = paths(probes)
            for i, node in enumerate(batch):
                children = tree.children_left[node], tree.children_right[node]
                arrived = (visitors(probed, child) for child in children)
                left, right = (rows[rows // len(labels) == i] % len(labels) for rows in arrived)
                sides[node] = tuple(labels[left]), tuple(labels[right])
    return sides


def _choices(
    tree: Any, table: Table, sides: dict[int, Sides]
) -> tuple[tuple[Choice, ...], list[int]]:
    """A choice for each node, and scikit-learn's nodes in the order that ours are walked in."""
    names = list(table.kinds)
    whole = cache(lambda name: _whole(table.frame[name].to_numpy(float)))
    choices, order = list[Choice](), list[int]()
    stack: list[tuple[int, tuple[Turn, ...]]] = [(0, ())]
    while stack:
        node, at = stack.pop()
        order.append(node)
        children = [tree.children_left[node], tree.children_right[node]]
        if children[0] < 0:
            if np.count_nonzero(tree.value[node]) > 1 or tree.value.shape[2] == 1:
                choices.append(Choice(at))  # a node of one class stops by itself
            continue
        name, blanks_left = names[tree.feature[node]], bool(tree.missing_go_to_left[node])
        if node in sides:
            left, right = sides[node]
            if not left:  # a branch for blanks alone comes second
                left, right, children, blanks_left = right, left, children[::-1], not blanks_left
            choice = Choice(at, name, categories=left, others=right)
            turns = Turn(name, left), Turn(name, right)
        else:
            threshold = _threshold(float(tree.threshold[node]), whole(name))
            choice = Choice(at, name, threshold)
            turns = Turn(name, "<=", threshold), Turn(name, ">", threshold)
        choices.append(msgspec.structs.replace(choice, blanks="left" if blanks_left else "right"))
        stack += [(children[side], (*at, turns[side])) for side in (1, 0)]
    return tuple(choices), order


def _whole(values: Floats) -> bool:
    """Whether 32 bits hold all of these as whole numbers."""
    return bool(np.all(np.isnan(values) | ((values % 1 == 0) & (np.abs(values) < 2**23))))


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


def _check_same(theirs: Any, order: list[int], model: Model) -> None:
    """Both trees must have the same rows and answers in every node."""
    ours = model.tree
    nodes = [node for node, _ in ours.walk()]
    answers: Floats = theirs.value[order, 0]
    if not (
        np.array_equal(ours.summary.weight[nodes], theirs.n_node_samples[order])
        and ours.answers[nodes].shape == answers.shape
        and np.allclose(ours.answers[nodes], answers, rtol=0, atol=1e-9 * np.abs(answers).max())
    ):
        raise InputError(OTHER_ROWS)
