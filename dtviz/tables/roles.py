"""Guess which column is the target, and which columns no tree should split on."""

import re
from itertools import takewhile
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
# What pandas, R and dtviz call a saved index that had no name.
_INDEX_NAME = re.compile(r"(?:Unnamed: \d+|X)(?:\.\d+)*|\.\.\.1|level_0|Column 1|__index_level_0__")
_OWNER = (
    "emp|employee|staff|personnel|personal|payroll|badge|worker|mitarbeiter|member|user|person"
    "|cust|customer|client|kunden|patient|subject|respondent|participant|student|roll|matrikel"
    "|passenger|account|order|invoice|ticket|policy|loan|transaction|record|row|line|case|serial"
)
_NUMBER_NAME = re.compile(
    rf"(?:.* )?(?:{_OWNER}) ?(?:id|no|nr|num|number|nummer|code|key|ref|#)|.* (?:no|nr|#)"
    r"|row ?names?|row ?index|s ?n|s[lr] ?no|ssn|mrn|matricule|工号|学号"
)
_COUNT_NAME = re.compile(r"freq|frequency|count|n")
_SHARE_NAME = re.compile(r"(?:w|d|(?:sample |row )?weights?) ?\d*")
_COUNTER_NAME = re.compile(r"day|case|sample|record|patient|customer|student|person|item|column 1")
_PERSON_NAME = re.compile(r"(?:^|.* )(?:name|email|姓名)$")
_FEW_VALUES = 20
_ID, _TEXT = "looks like an ID", "looks like free text"
_DECLARED = {
    "weight": "holds the file's row weights",
    "ignore": "is marked in the file as no input",
}
_reasons: WeakKeyDictionary[Table, dict[str, str]] = WeakKeyDictionary()


def declared_target(table: Table) -> str | None:
    return next((name for name, each in table.columns.items() if each.rules.role == "target"), None)


def guess_target(table: Table) -> str:
    """The column that the file declares; else one with a usual name; else the last usable one."""
    if declared := declared_target(table):
        return declared
    names = [name for name in reversed(list(table.columns)) if name not in _unfit(table)]
    usable = [name for name in names if _can_be_target(table.columns[name])]
    for pattern in _TARGET_NAMES:
        for name in usable:
            if re.fullmatch(pattern, _words(name)):
                return name
    # In a table of categories and their counts, the counts are not what is predicted.
    counts = [name for name in usable if table.kinds[name] == "number"]
    if len(counts) == 1 and len(usable) > 2 and _COUNT_NAME.fullmatch(_words(counts[0])):
        usable.remove(counts[0])
    if len(usable) > 2 and _holds_shares(usable[0], table.columns[usable[0]]):
        usable.pop(0)
    return (usable or names or list(table.columns)[::-1])[0]


def set_aside(table: Table, target: str) -> dict[str, str]:
    """The columns that look like IDs or free text, each with its reason; never the last usable."""
    reasons = {name: reason for name, reason in _unfit(table).items() if name != target}
    if reasons and all(name in reasons or name == target for name in table.columns):
        reasons.popitem()
    return reasons


def _words(name: str) -> str:
    """'PassengerId' and 'passenger_id' are both 'passenger id'."""
    return " ".join(re.findall(r"[^\W_]+|[#№]", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _can_be_target(column: Column) -> bool:
    if isinstance(column.values, pd.Categorical):
        return 1 < int(np.count_nonzero(_uses(column.values.codes))) <= MAX_CLASSES
    values = pd.Series(column.values, copy=False)
    return column.kind == "number" and bool(values.min() < values.max())


def _holds_shares(name: str, column: Column) -> bool:
    """Whether these are row weights that sum to 1, as in boosting."""
    named = column.kind == "number" and _SHARE_NAME.fullmatch(_words(name))
    return bool(named and np.isclose(np.asarray(column.values).sum(), 1, atol=0.01))


def _uses(codes: Array) -> Array:
    return np.bincount(codes[codes >= 0])


def _unfit(table: Table) -> dict[str, str]:
    if table not in _reasons:
        _reasons[table] = {name: why for name in table.columns if (why := _reason(table, name))}
    return _reasons[table]


def _reason(table: Table, name: str) -> str | None:
    column = table.columns[name]
    if column.rules.role:
        return _DECLARED.get(column.rules.role)
    if table.edition > 1 and _is_row_label(table, name):
        return _ID
    if isinstance(column.values, pd.Categorical):
        return _text_reason(_words(name), column, table.edition)
    return _ID if column.kind == "number" and _is_numeric_id(_words(name), column.values) else None


def _is_row_label(table: Table, name: str) -> bool:
    """Whether this is a saved index or a personnel number, which may have a few repeats."""
    column, words = table.columns[name], _words(name)
    index = _is_index_name(name, list(table.columns))
    if not (index or _ID_NAME.match(words) or _NUMBER_NAME.fullmatch(words)):
        return False
    values = pd.Series(column.values).dropna()
    if column.kind == "date" or (column.kind == "number" and (values % 1).any()):
        return False
    if index and column.kind != "number":
        return False
    different = values.nunique()
    if name.startswith("X") and index:  # also the name of a coordinate, which does not count rows
        in_order = values.is_monotonic_increasing or values.max() == different
        return different == len(values) > 3 and values.min() == 1 and in_order
    return different >= max(3, (0.5 if index else 0.7) * len(values))


def _is_index_name(name: str, names: list[str]) -> bool:
    """An index comes first, and “Column 1” is none in a file with no header."""
    leading = takewhile(_INDEX_NAME.fullmatch, names)
    return name in leading and not {"Column 2", "Y"} & set(names)


def _is_numeric_id(name: str, values: Array) -> bool:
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


def _text_reason(name: str, column: Column, edition: int) -> str | None:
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
        people = re.fullmatch(f"(?:{_OWNER}|(?:sur|first|last) ?name|person|player)s?", name)
        unique = edition > 1 and different == filled and (different >= 10 or bool(people))
        unfit = bool(named or serial or sentences or unique)
    if not unfit:
        return None
    if not named and matches(labels, r"^[-+]?\d*[.,]\d+$").mean() > 0.5:
        return "mixes numbers with other text"
    return _TEXT if matches(labels, r"\pL.* .*\pL").mean() > 0.5 else _ID
