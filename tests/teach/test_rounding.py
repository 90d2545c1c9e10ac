"""Students' arithmetic in decimals, rounded wherever one of them would round."""

from decimal import ROUND_HALF_UP, Decimal
from itertools import product

import pytest

from dtviz.teach.practice import Practice
from tests.helpers import model_of

COUNTS = [(few, rows - few) for rows in range(2, 21) for few in range(1, rows // 2 + 1)]
EITHER = (False, True)


def rough(value, decimals, rounded=True):
    return value.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP) if rounded else value


def entropy(counts, decimals, shares=False, logs=None, terms=False):
    total = Decimal(0)
    for count in filter(None, counts):
        p = rough(Decimal(count) / sum(counts), decimals, shares)
        key = Decimal.log10 if logs == "log" else Decimal.ln
        top, bottom = (rough(key(n), decimals, logs in ("log", "ln")) for n in (p, Decimal(2)))
        total += rough(p * rough(-top / bottom, decimals, bool(logs)), decimals, terms)
    return total


def entropies(counts, decimals):
    keys = ("log2", "log", "ln") if decimals > 2 else ("log2",)
    ways = product(EITHER, (None, *keys), EITHER)
    return {rough(entropy(counts, decimals, *way), decimals) for way in ways}


def ginis(counts, decimals):
    for shares, terms in product(EITHER, EITHER):
        own = [rough(Decimal(count) / sum(counts), decimals, shares) for count in counts]
        yield rough(1 - sum(rough(p * p, decimals, terms) for p in own), decimals)


def refused(model, answers, before=()):
    assert answers
    runs = {str(a): Practice(model, [("answer", str(t)) for t in (*before, a)]) for a in answers}
    return [answer for answer, run in runs.items() if run.feedback.tone != "right"]


def model_with(counts, **settings):
    rows = " / ".join(f"k,{name}" for name in "a" * counts[0] + "b" * counts[1])
    return model_of(f"x,y / {rows}", **settings)


@pytest.mark.parametrize("counts", COUNTS, ids=str)
def test_every_two_class_count_up_to_20_rows(counts):
    model = model_with(counts)
    assert refused(model, set().union(*(entropies(counts, d) for d in (2, 3, 4)))) == []
    far = [str(rough(entropy(counts, 3) + Decimal(off), 3)) for off in ("-0.006", "0.006")]
    far = [text for text in far if not text.endswith("0")]
    assert refused(model, far) == far
    model = model_with(counts, criterion="gini")
    assert refused(model, {*ginis(counts, 3), *ginis(counts, 4)}) == []


def test_playtennis_from_rounded_terms():
    model = model_of("playtennis")
    assert refused(model, ["0.941", "0.944", "0.95", "0.93"]) == ["0.944", "0.95", "0.93"]
    assert refused(model, ["0.247", "0.244", "0.27"], ["0.94"]) == ["0.244", "0.27"]


@pytest.mark.parametrize("sides", [[(2, 3), (4, 0), (3, 2)], [(1, 6), (5, 1)], [(1, 2), (7, 4)]])
def test_a_gain_and_its_ratio(sides):
    rows = [f"v{i},{name}" for i, (a, b) in enumerate(sides) for name in "a" * a + "b" * b]
    model = model_of(f"x,y / {' / '.join(rows)}", choose="gain_ratio")
    root, sizes = [sum(own) for own in zip(*sides, strict=True)], [sum(side) for side in sides]
    shown, gains = rough(entropy(root, 3), 3), set()
    for *way, weights in product(EITHER, (None, "log2"), EITHER, EITHER):
        shares = [rough(Decimal(size) / len(rows), 3, weights) for size in sizes]
        own = [rough(entropy(side, 3, *way), 3) for side in sides]
        after = sum(rough(share * each, 3) for share, each in zip(shares, own, strict=True))
        gains |= {shown - after, rough(entropy(root, 3, *way), 3) - after}
    assert refused(model, gains, [shown]) == []
    gain = rough(Decimal(model.grown.gain[0]), 3)
    assert refused(model, {rough(gain / h, 3) for h in entropies(sizes, 3)}, [shown, gain]) == []
