"""Guess which column is the target, and which columns no tree should split on."""

import re
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from dtviz.tables.column import Column
from dtviz.tables.limits import MAX_CLASSES
from dtviz.tables.table import Table
from dtviz.tables.values.cells import Array, matches, sample
from dtviz.tables.values.labels import labels_of

# Surest first: Titanic tables have both "survived" and a "class" of travel.
_TARGET_NAMES = (
    "target|label|survived|churn|outcome",
    "class|species|decision|diagnosis|play|类别|标签",
)
_ID_NAME = re.compile(
    r"(?:^|.* )(?:id|uuid|guid)$|^id .*|^(?:[rpsu]id|rowid|index|idx|#|no|nr|s no|key|row|rownames"
    r"|(?:row|case|record|serial|sample|obs) (?:no|number|num)|example|instance|obs"
    r"|unnamed 0|编号|序号|番号|번호|№)$"
)
_COUNTER_NAME = re.compile(r"day|case|sample|record|patient|customer|student|person|item|column 1")
_PERSON_NAME = re.compile(r"(?:^|.* )(?:name|email|姓名)$")
_FEW_VALUES = 20
_ID, _TEXT = "looks like an ID", "looks like free text"
_reasons: WeakKeyDictionary[Table, dict[str, str]] = WeakKeyDictionary()


def guess_target(table: Table) -> str:
    """A column with a usual name; else the last usable one with few values, text first."""
    unfit = _unfit(table)
    usable = [name for name in table.columns if name not in unfit] or list(table.columns)
    usable.reverse()
    values = cache(lambda name: _count_values(table.columns[name]))
    for pattern in _TARGET_NAMES:
        for name in usable:
            if re.fullmatch(pattern, _words(name)) and values(name) > 1:
                return name
    for kind, most in (
        ("category", _FEW_VALUES),
        ("number", _FEW_VALUES),
        ("category", MAX_CLASSES),
    ):
        for name in usable:
            if table.kinds[name] == kind and 1 < values(name) <= most:
                return name
    return next((name for name in usable if table.kinds[name] == "number"), usable[0])


def set_aside(table: Table, target: str) -> dict[str, str]:
    """The columns that look like IDs or free text, each with its reason; never the last usable."""
    reasons = {name: reason for name, reason in _unfit(table).items() if name != target}
    if reasons and all(name in reasons or name == target for name in table.columns):
        reasons.popitem()
    return reasons


def _words(name: str) -> str:
    """'PassengerId' and 'passenger_id' are both 'passenger id'."""
    return " ".join(re.findall(r"[^\W_]+|[#№]", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _count_values(column: Column) -> int:
    """How many different values there are; exact only up to MAX_CLASSES."""
    if isinstance(column.values, pd.Categorical):
        return int(np.count_nonzero(_uses(column.values.codes)))
    early = pd.Series(column.values[:5000]).nunique()
    return early if early > MAX_CLASSES else pd.Series(column.values).nunique()


def _uses(codes: Array) -> Array:
    return np.bincount(codes[codes >= 0])


def _unfit(table: Table) -> dict[str, str]:
    if table not in _reasons:
        found = {name: _reason(_words(name), column) for name, column in table.columns.items()}
        _reasons[table] = {name: reason for name, reason in found.items() if reason}
    return _reasons[table]


def _reason(name: str, column: Column) -> str | None:
    if isinstance(column.values, pd.Categorical):
        return _text_reason(name, column)
    return _ID if column.kind == "number" and _numbers_rows(name, column.values) else None


def _numbers_rows(name: str, values: Array) -> bool:
    """A measurement can be unique too, so a number is an ID only by its name or by counting."""
    named = _ID_NAME.match(name)
    early = values[:1000][~np.isnan(values[:1000])]
    if len(early) < 2 or (early != np.floor(early)).any():
        return False
    if named:
        filled = pd.Series(values).dropna()
        different = filled.nunique()
        return different > MAX_CLASSES or different >= 0.9 * len(filled)
    counts = early[0] in (0, 1) and (np.diff(early) == 1).mean() >= 0.8
    return bool(counts and _COUNTER_NAME.fullmatch(name) and pd.Series(values).dropna().is_unique)


def _text_reason(name: str, column: Column) -> str | None:
    uses = _uses(column.categories.codes)
    filled, different = int(uses.sum()), int(np.count_nonzero(uses))
    if different < 2:
        return None
    labels = sample(labels_of(column.categories))
    named = _ID_NAME.match(name) or _PERSON_NAME.match(name)
    if different > _FEW_VALUES:
        unfit = different > filled / 2 or (bool(named) and different > MAX_CLASSES)
    elif different < 0.9 * filled:
        unfit = False
    else:
        # In a small table an ordinary column can be unique by chance, so look for more signs.
        stems = {re.sub(r"\d+$", "", label) for label in labels.to_pylist()}
        serial = len(stems) == 1 and (different >= 6 or bool(_COUNTER_NAME.fullmatch(name)))
        sentences = different >= 4 and matches(labels, r"(?:\S+ ){4}").mean() > 0.5
        unfit = bool(named or serial or sentences)
    if not unfit:
        return None
    return _TEXT if matches(labels, r"\pL.* .*\pL").mean() > 0.5 else _ID
