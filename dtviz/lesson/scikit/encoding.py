"""How the columns that a scikit-learn tree saw follow from the user's own.

A pipeline's steps are not looked into. They are run, and their answers are watched.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats
from dtviz.wording import clip

FEW_PROBES = 100  # values of a column, enough to show how the steps treat it
LEAST_KNOWN = 0.9  # the share of rows that must have one of a group of dummies set


@dataclass(frozen=True)
class Encoding:
    """Each of the tree's features that it splits on is a function of one column of `frame`."""

    frame: pd.DataFrame
    categorical: list[int]  # positions in the frame
    source: dict[int, int]  # by feature
    encode: Callable[[pd.DataFrame, Sequence[int]], Floats]  # gives [row, asked feature]
    dropped: Sequence[int] = ()  # columns that the tree never saw, and so no rivals of its splits

    def of(self, column: int, values: Any, features: Sequence[int]) -> Floats:
        """The features of rows that have these values in one column."""
        rows = self.frame.iloc[np.zeros(len(values), int)].reset_index(drop=True)
        rows.isetitem(column, values)
        return self.encode(rows, features)

    def of_blank(self, column: int, features: Sequence[int]) -> Floats | None:
        """None if the steps refuse a blank."""
        own = self.frame.iloc[:, column].reset_index(drop=True)
        try:
            return np.asarray(self.of(column, own.reindex([-1]).to_numpy(), features)[0])
        except (ValueError, TypeError):
            return None


def transformed(steps: Any, rows: pd.DataFrame) -> Any:
    """What a pipeline's steps make of some rows."""
    try:
        named = hasattr(steps, "feature_names_in_")
        return steps.transform(rows[list(steps.feature_names_in_)] if named else rows.to_numpy())
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"The pipeline cannot transform these rows ({clip(str(error), 200)}). "
            "Fit it first, and pass rows with the columns that it was fitted on."
        ) from None


def feature_names(steps: Any) -> list[str] | None:
    try:
        return list(map(str, steps.get_feature_names_out()))
    except (AttributeError, ValueError):
        return None


def of_pipeline(steps: Any, x: pd.DataFrame, features: Sequence[int]) -> Encoding | None:
    """None if a feature mixes columns, or bends a number so that no threshold matches."""

    def encode(rows: pd.DataFrame, asked: Sequence[int]) -> Floats:
        return _dense(transformed(steps, rows), asked)

    whole, source, dropped = transformed(steps, x), dict[int, int](), []
    values = _dense(whole, features)
    for column in range(x.shape[1]):
        moved = x.copy(deep=False)
        moved.isetitem(column, x.iloc[np.roll(np.arange(len(x)), 1), column].array)
        changed = _changed(whole, transformed(steps, moved))
        if not changed:
            dropped.append(column)
        for feature in changed.intersection(features):
            if source.setdefault(feature, column) != column:
                return None
    if len(source) < len(features):
        return None

    names = feature_names(steps) or []
    categorical = [c for c in range(x.shape[1]) if _holds_categories(x.iloc[:, c], names)]
    for feature, made in zip(features, values.T, strict=True):
        if source[feature] not in categorical:
            own = x.iloc[:, source[feature]].astype(float).to_numpy()
            if not _keeps_order(made[np.argsort(own)[: np.count_nonzero(~np.isnan(own))]]):
                return None
    encoding = Encoding(x, categorical, source, encode, dropped)
    coded = [c for c in set(source.values()) - set(categorical) if _holds_codes(encoding, c)]
    return replace(encoding, categorical=categorical + coded)


def _keeps_order(made: Floats) -> bool:
    """Whether each feature only rises or only falls, down the rows."""
    rises = np.diff(made, axis=0)
    return bool(((rises >= 0).all(axis=0) | (rises <= 0).all(axis=0)).all())


def _holds_codes(encoding: Encoding, column: int) -> bool:
    """Numbers are codes if one between two of them is refused, or is not put between them."""
    known = np.unique(encoding.frame.iloc[:, column].dropna().astype(float))[:FEW_PROBES]
    tried = np.union1d(known, known[:-1] + np.diff(known) / 2)
    features = [feature for feature, own in encoding.source.items() if own == column]
    try:
        return len(known) > 1 and not _keeps_order(encoding.of(column, tried, features))
    except InputError:
        return True


def _dense(made: Any, features: Sequence[int]) -> Floats:
    if hasattr(made, "tocsc"):
        return np.asarray(made.tocsc()[:, list(features)].toarray(), float)
    return np.asarray(pd.DataFrame(made).iloc[:, list(features)].astype(float))


def _changed(before: Any, after: Any) -> set[int]:
    """The features in which two outputs of a pipeline's steps differ."""
    if hasattr(before, "tocsc"):
        rows, features = (before != after).nonzero()
        if not len(rows):
            return set()
        old, new = (np.ravel(each.tocsr()[rows, features]) for each in (before, after))
        return set(features[~(np.isnan(old) & np.isnan(new))].tolist())
    old, new = (_dense(each, range(before.shape[1])) for each in (before, after))
    differs = ~np.isclose(old, new, 0, 0, equal_nan=True)
    return set(np.flatnonzero(differs.any(axis=0)).tolist())


def _holds_categories(column: "pd.Series[Any]", features: Sequence[str]) -> bool:
    """Numbers do if a feature is named after one of them, as Pclass_3 is."""
    if not pd.api.types.is_numeric_dtype(column.infer_objects()) or pd.api.types.is_bool_dtype(
        column
    ):
        return True
    tails = {name.rpartition("__")[2] for name in features}
    values = column.dropna().unique()[:FEW_PROBES]  # an imputer turns 3 into 3.0
    return any(f"{column.name}_{form}" in tails for v in values for form in (v, float(v)))


def of_dummies(x: pd.DataFrame) -> Encoding | None:
    """For columns that `pandas.get_dummies` made, such as Wind_Weak and Wind_Strong.

    A row with none of its group's columns set has a blank.
    """
    truths = [name for name in x if x[name].isin([0, 1]).all() and x[name].any()]
    groups: dict[str, dict[str, Any]] = defaultdict(dict)
    for name in truths:
        stem, _, label = str(name).rpartition("_")
        if stem and label and stem not in x:
            groups[stem][label] = name
    groups = {stem: g for stem, g in groups.items() if _is_one_hot(x[list(g.values())])}
    if not groups:
        return None
    origin = {name: (stem, label) for stem, g in groups.items() for label, name in g.items()}
    stems = [origin[name][0] if name in origin else name for name in x]
    frame = with_categories(x, {stem: list(g) for stem, g in groups.items()})
    frame = frame[list(dict.fromkeys(stems))]

    def encode(rows: pd.DataFrame, asked: Sequence[int]) -> Floats:
        made = (
            rows[origin[name][0]] == origin[name][1] if name in origin else rows[name]
            for name in x.columns[list(asked)]
        )
        return np.column_stack([column.astype(float) for column in made])

    categorical = [c for c, name in enumerate(frame) if _holds_categories(frame[name], [])]
    source = {feature: list(frame).index(stem) for feature, stem in enumerate(stems)}
    return Encoding(frame, categorical, source, encode)


def _is_one_hot(columns: pd.DataFrame) -> bool:
    """If many rows have none set, these may be unrelated flags that happen never to meet."""
    hot = columns.sum(axis=1)
    return bool(columns.shape[1] > 1 and hot.max() == 1 and hot.mean() >= LEAST_KNOWN)


def with_categories(rows: pd.DataFrame, labels: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """The rows, with any of these columns that they hold only as one-hot columns."""
    for stem, own in labels.items():
        names = [f"{stem}_{label}" for label in own] if stem not in rows else []
        if len(names) > 1 and set(names) <= set(rows.columns):
            hot = rows[names].eq(1).fillna(False).to_numpy(bool)
            codes = np.where(hot.sum(axis=1) == 1, hot.argmax(axis=1), -1)
            rows = rows.assign(**{stem: pd.Categorical.from_codes(codes, pd.Index(own))})
    return rows
