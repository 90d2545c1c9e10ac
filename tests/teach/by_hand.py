"""The textbook's arithmetic on lists of dictionaries, sharing nothing with the engine."""

import math
from collections import Counter
from itertools import pairwise


def rows_of(model, **where):
    rows = model.lesson.table.frame.to_dict("records")
    return [row for row in rows if all(row[name] == value for name, value in where.items())]


def shares(rows, target):
    return [count / len(rows) for count in Counter(row[target] for row in rows).values()]


def entropy(rows, target, base=2):
    return -sum(share * math.log(share, base) for share in shares(rows, target))


def gini(rows, target):
    return 1 - sum(share**2 for share in shares(rows, target))


def groups(rows, column):
    values = dict.fromkeys(row[column] for row in rows)
    return [[row for row in rows if row[column] == value] for value in values]


def splits(rows, column):
    """Every way in which ID3 may part the rows on a column."""
    values = sorted({row[column] for row in rows})
    if isinstance(values[0], str):
        return [groups(rows, column)] * (len(values) > 1)
    return [
        [[r for r in rows if r[column] <= low], [r for r in rows if r[column] > low]]
        for low, _ in pairwise(values)
    ]


def remaining(parts, target, impurity=entropy):
    return sum(len(part) * impurity(part, target) for part in parts) / sum(map(len, parts))


def gain(parts, target, impurity=entropy):
    rows = [row for part in parts for row in part]
    return impurity(rows, target) - remaining(parts, target, impurity)
