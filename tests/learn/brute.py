"""A splitter that tries every split in plain Python, as one would on paper."""

import math
from itertools import combinations


def impurity(rows, criterion):
    """Rows are (value, target, weight)."""
    total = weight(rows)
    if criterion in ("variance", "std"):
        if len({y for _, y, _ in rows}) < 2:
            return 0
        mean = sum(y * w for _, y, w in rows) / total
        variance = sum(w * (y - mean) ** 2 for _, y, w in rows) / total
        return variance if criterion == "variance" else math.sqrt(variance)
    shares = [sum(w for _, y, w in rows if y == k) / total for k in {y for _, y, _ in rows}]
    if criterion == "entropy":
        return entropy(shares)
    return 1 - (sum(p * p for p in shares) if criterion == "gini" else max(shares))


def entropy(shares):
    return -sum(p * math.log2(p) for p in shares if p)


def weight(rows):
    return sum(w for _, _, w in rows)


def groupings(values, mode):
    """Each way to share the sorted, distinct values among branches."""
    if len(values) < 2:
        return []
    if mode == "multiway":
        return [[[value] for value in values]]
    if mode in ("ordered", "number"):
        lefts = [values[:i] for i in range(1, len(values))]
    elif mode == "one_vs_rest":
        lefts = [[value] for value in values[: 1 if len(values) == 2 else None]]
    else:
        others = (c for n in range(len(values) - 1) for c in combinations(values[1:], n))
        lefts = [[values[0], *rest] for rest in others]
    return [[left, [value for value in values if value not in left]] for left in lefts]


def placements(branches, blanks):
    for side in range(len(branches)):
        yield [rows + blanks if i == side else rows for i, rows in enumerate(branches)]


def splits(rows, mode, settings, classes):
    """The (gain, split information) of every allowed split, from the lowest threshold up."""
    known = [row for row in rows if not math.isnan(row[0])]
    blanks = [row for row in rows if math.isnan(row[0])]
    shared, least = settings.missing == "fractional", (settings.min_rows_leaf or 0) - 1e-9
    scored, found = known if shared else rows, []

    per_branch = settings.min_rows_branch or 0
    if per_branch and mode == "number":
        per_branch = max(per_branch, min(25, 0.1 * weight(known) / max(classes, 1)))

    def figures(branches):
        after = sum(weight(b) * impurity(b, settings.criterion) for b in branches)
        gain = (weight(scored) * impurity(scored, settings.criterion) - after) / weight(rows)
        parts = [*branches, blanks] if shared else branches
        return gain, entropy([weight(part) / weight(rows) for part in parts])

    def large_enough(branches):
        return all(weight(b) * weight(rows) / weight(scored) >= least for b in branches)

    for groups in groupings(sorted({row[0] for row in known}), mode):
        branches = [[row for row in known if row[0] in group] for group in groups]
        if sum(weight(b) >= per_branch - 1e-9 for b in branches) >= 2:
            ways = [branches] if shared else placements(branches, blanks)
            found += sorted(map(figures, filter(large_enough, ways)))[-1:]
    parts_blanks = known and blanks and not shared and mode != "multiway"
    if parts_blanks and not settings.min_rows_branch and large_enough([known, blanks]):
        found.append(figures([known, blanks]))
    return found
