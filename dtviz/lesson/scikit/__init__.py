"""A fitted scikit-learn tree as a lesson: its splits and leaves become choices."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats
from dtviz.lesson import BLANKS_ONLY, Choice, Lesson, Model, Turn, fit
from dtviz.lesson.scikit.encoding import (
    Encoding,
    feature_names,
    of_dummies,
    of_pipeline,
    transformed,
)
from dtviz.lesson.scikit.node_splits import (
    OTHER_ROWS,
    NodeSplit,
    encoded_splits,
    plain_splits,
    short,
)
from dtviz.tables import as_table
from dtviz.wording import count

MAX_NODES = 20_000
_CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}
_MIXED = (
    "The pipeline mixes or bends its columns, so the tree is shown on those that it makes. "
    "predict takes the pipeline's own columns; exports and saved lessons take the made ones."
)
_CROSS_FITTED = (
    "If a step gave the tree other numbers than it gives now, as TargetEncoder does, "
    "fit the tree on that step's output and pass those two."
)
_UNKNOWN = (
    "A category that the table lacks gets the answer of the node that asks about it, "
    "whatever the pipeline's encoder would do with it."
)


@dataclass(frozen=True)
class Replayed:
    model: Model
    target: "pd.Series[Any]"  # as it was given
    notes: list[str]
    prepare: Callable[[Any], Any] | None  # from the user's rows to the table's columns


def replay(fitted: Any, x: Any, y: Any, sample_weight: Any = None) -> Replayed:
    """The same tree grown here. `fitted` is a tree, or a pipeline that ends in one."""
    steps, estimator = _parted(fitted)
    _check(estimator)
    features = np.unique(estimator.tree_.feature[estimator.tree_.feature >= 0]).tolist()
    weights = _weights(estimator, sample_weight)
    native = getattr(estimator, "is_categorical_", None) is not None
    made = x if steps is None else _made(steps, x)
    if weights is not None and np.shape(made)[:1] != weights.shape:
        raise InputError(
            f"sample_weight has {count(len(weights), 'number')}. Give one for each row of X."
        )
    given, frame, target = _rows(estimator, made, y, weights)
    encoding, prepare, notes = None, None, []
    if not native:
        encoding = (
            of_dummies(frame) if steps is None else of_pipeline(steps, _own(steps, x), features)
        )
    if encoding:
        frame = _typed(encoding)
        if steps is None:
            prepare = partial(_named, list(given.columns))
        elif set(encoding.categorical) & set(encoding.source.values()):
            notes.append(_UNKNOWN)
    elif steps is not None:
        prepare, notes = partial(_made, steps), [_MIXED]

    lesson = _lesson(estimator, frame, target, weights)
    if encoding:
        names = list(lesson.table.kinds)
        lesson = replace(lesson, ignore=tuple(names[column] for column in encoding.dropped))
        splits = encoded_splits(estimator.tree_, encoding, lesson.table)
        if all(min(map(len, each.sides)) <= 1 for each in splits.values() if each.sides):
            lesson = replace(lesson, overrides={**lesson.overrides, "categories": "one_vs_rest"})
    else:
        splits = plain_splits(estimator, given, lesson.table)
    choices, order = _choices(estimator.tree_, lesson, splits)
    model = fit(replace(lesson, choices=choices))
    if not _same(estimator.tree_, order, model):
        raise InputError(OTHER_ROWS if steps is None else f"{OTHER_ROWS} {_CROSS_FITTED}")
    return Replayed(model, target, notes, prepare)


def _parted(fitted: Any) -> tuple[Any, Any]:
    """The steps before the tree, if any, and the tree."""
    if not hasattr(fitted, "named_steps"):
        return None, fitted
    return fitted[:-1] if len(fitted) > 1 else None, fitted[-1]


def _own(steps: Any, x: Any) -> pd.DataFrame:
    """X as it goes into the pipeline."""
    if isinstance(x, pd.DataFrame):
        return x.reset_index(drop=True)
    try:
        frame = pd.DataFrame(x.toarray() if hasattr(x, "toarray") else x).infer_objects()
        frame.columns = getattr(steps, "feature_names_in_", [f"x{i}" for i in frame])
    except (TypeError, ValueError):
        raise InputError("Pass rows with the columns that the pipeline was fitted on.") from None
    return frame


def _made(steps: Any, x: Any) -> pd.DataFrame:
    """X as it comes out of the pipeline's steps."""
    made = transformed(steps, _own(steps, x))
    if isinstance(made, pd.DataFrame):
        return made
    made = made.toarray() if hasattr(made, "toarray") else made
    return pd.DataFrame(
        made, columns=feature_names(steps) or [f"x{i}" for i in range(made.shape[1])]
    )


def _named(names: list[str], rows: Any) -> Any:
    """An array has the one-hot columns that the model was fitted on."""
    fits = isinstance(rows, np.ndarray) and rows.shape[1:] == (len(names),)
    return pd.DataFrame(rows, columns=names) if fits else rows


def _typed(encoding: Encoding) -> pd.DataFrame:
    frame = encoding.frame
    return frame.astype(
        {name: _dtype(frame[name], c in encoding.categorical) for c, name in enumerate(frame)}
    )


def _weights(estimator: Any, given: Any) -> Floats | None:
    tree = estimator.tree_
    if given is None:
        weighted = not np.allclose(tree.weighted_n_node_samples, tree.n_node_samples, rtol=1e-9)
        if weighted and getattr(estimator, "class_weight", None) is None:
            raise InputError(
                "The model weighs its rows. Pass the weights that it was fitted with, as "
                "from_sklearn(model, X, y, sample_weight=weights)."
            )
        return None
    try:
        return np.ravel(np.asarray(given, float))
    except (TypeError, ValueError):
        raise InputError("sample_weight must be a number for each row.") from None


def _lesson(
    estimator: Any, frame: pd.DataFrame, target: "pd.Series[Any]", weights: Floats | None
) -> Lesson:
    classes = getattr(estimator, "classes_", None)
    # A tie between classes goes to the first, so they must be in scikit-learn's order.
    column = (
        target.astype(float)
        if classes is None
        else pd.Categorical(target, pd.Index(classes, dtype=target.dtype))
    )
    columns = [frame, pd.Series(column, name=target.name)]
    if weights is not None:
        columns.append(pd.Series(weights, name="sample_weight"))
    table = as_table(pd.concat(columns, axis=1))
    target_name, *weight_name = list(table.kinds)[frame.shape[1] :]
    least = estimator.min_samples_leaf
    least = int(np.ceil(least * len(frame))) if isinstance(least, float) else least
    return Lesson.of(
        table,
        target_name,
        preset="cart",
        task="regression" if classes is None else "classification",
        keep="all",
        criterion=_CRITERIA.get(estimator.criterion, "variance"),
        # scikit-learn's limit counts lines, where ours would count their weights.
        min_rows_leaf=least if least > 1 and weights is None else None,
        weights=weight_name[0] if weight_name else "",
        class_weights=_class_weights(estimator, target, weights),
    )


def _class_weights(estimator: Any, target: "pd.Series[Any]", weights: Floats | None) -> Any:
    given = getattr(estimator, "class_weight", None)
    if given == "balanced" and weights is not None:  # its tree balances lines, not their weights
        lines = target.value_counts()
        return dict((len(target) / (len(lines) * lines[lines > 0])).items())
    if isinstance(given, dict):
        return {label: weight for label, weight in given.items() if label in estimator.classes_}
    return given


def _check(estimator: Any) -> None:
    if not hasattr(estimator, "get_n_leaves"):
        raise InputError(
            "Expected a DecisionTreeClassifier, a DecisionTreeRegressor or a pipeline that ends in "
            f"one, not {type(estimator).__name__}. From a search, pass its best_estimator_."
        )
    if not hasattr(estimator, "tree_"):
        raise InputError("The model is not fitted. Call its fit(X, y) first.")
    tree = estimator.tree_
    if tree.n_outputs > 1:
        raise InputError("The model predicts several targets. Fit a tree for each.")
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


def _rows(
    estimator: Any, x: Any, y: Any, weights: Floats | None
) -> "tuple[pd.DataFrame, pd.DataFrame, pd.Series[Any]]":
    """X as it was given, X as numbers and categories, and y."""
    rows = int(estimator.tree_.n_node_samples[0]) if weights is None else len(weights)
    shape = (rows, estimator.n_features_in_)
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


def _choices(
    tree: Any, lesson: Lesson, splits: dict[int, NodeSplit]
) -> tuple[tuple[Choice, ...], list[int]]:
    """A choice for each node, and scikit-learn's nodes in the order that ours are walked in."""
    values = cache(lambda name: np.unique(lesson.table.frame[name].dropna().to_numpy(float)))
    one_vs_rest = lesson.settings.categories == "one_vs_rest"
    choices, order = list[Choice](), list[int]()
    stack: list[tuple[int, tuple[Turn, ...]]] = [(0, ())]
    while stack:
        node, at = stack.pop()
        order.append(node)
        choice = partial(Choice, at, by="scikit-learn")
        if node not in splits:
            if np.count_nonzero(tree.value[node]) > 1 or tree.value.shape[2] == 1:
                choices.append(choice())  # a node of one class stops by itself
            continue
        split = splits[node]
        name, swapped = split.column, split.reversed
        if split.sides:
            left, right = split.sides
            # A branch for blanks alone comes second, and a category against the rest first.
            swapped = not left or (one_vs_rest and len(right) == 1 and len(left) > 1)
            above = next(
                (turn.branch for turn in reversed(at) if turn.column == name), left + right
            )
            left, right = (
                tuple(label for label in side if label in above)
                for side in ((right, left) if swapped else (left, right))
            )
            if not left:
                left, right, swapped = right, left, not swapped
            alone = one_vs_rest and len(left) == 1 and bool(right)
            choice = partial(choice, name, categories=left, others=None if alone else right)
            turns = Turn(name, left), Turn(name, right)
        else:
            threshold = split.threshold
            shown = threshold if threshold == BLANKS_ONLY else short(threshold, values(name))
            choice = partial(choice, name, threshold, shown=None if shown == threshold else shown)
            turns = Turn(name, "<=", threshold), Turn(name, ">", threshold)
        choices.append(choice(blanks="left" if split.blanks_left != swapped else "right"))
        children = [tree.children_left[node], tree.children_right[node]]
        children = children[::-1] if swapped else children
        stack += [(children[side], (*at, turns[side])) for side in (1, 0)]
    return tuple(choices), order


def _same(theirs: Any, order: list[int], model: Model) -> bool:
    """Whether both trees have the same rows and answers in every node."""
    ours = model.tree
    nodes = [node for node, _ in ours.walk()]
    answers: Floats = theirs.value[order, 0]
    return bool(
        ours.answers[nodes].shape == answers.shape
        and np.allclose(
            ours.summary.weighted().weight[nodes], theirs.weighted_n_node_samples[order], 1e-7, 0
        )
        and np.allclose(ours.answers[nodes], answers, rtol=0, atol=1e-9 * np.abs(answers).max())
    )
