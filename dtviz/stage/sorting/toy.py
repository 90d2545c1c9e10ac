"""Entropy to play with: every mix of two classes up to a dozen each, worked out ahead."""

from itertools import product

import numpy as np

from dtviz.charts.palette import class_colour
from dtviz.explain import arithmetic, words
from dtviz.learn.groups import Counts
from dtviz.lesson import Model
from dtviz.stage.sorting.templating import percent, render

MOST = 12  # marks of each class


def toy(model: Model) -> str:
    """It starts at the root's own mix, or as near as it has marks for."""
    entropy, root = model.settings.entropy, model.grown.summary.value[0]
    codes = np.argsort(-root, kind="stable")[:2].tolist()
    names = [words.class_name(model, code) for code in codes]
    top = float(entropy(Counts([1, 1])))

    def state(a: int, b: int) -> dict[str, str]:
        value = max(float(entropy(Counts([a, b]))), 0) if a and b else 0.0
        return {
            "a": str(a),
            "b": str(b),
            "n": str(a + b),
            "entropy": words.figure(value),
            "verdict": _verdict(a, b, names),
            "x": percent(a / (a + b)),
            "y": percent(value / top),
        }

    counts = product(range(MOST + 1), repeat=2)
    states = {f"{a},{b}": state(a, b) for a, b in counts if a + b}
    start = np.rint(root[codes] * min(MOST / root.max(), 1)).astype(int).tolist()
    shares = np.linspace(0, 1, 81)
    heights = np.maximum(entropy(Counts([shares, 1 - shares])), 0) / top
    return render(
        "toy.html",
        classes=list(zip("ab", codes, map(class_colour, codes), names, start, strict=True)),
        most=MOST,
        states=states,
        now=states["{},{}".format(*start)],
        curve=" ".join(
            f"{percent(x)},{percent(1 - y)}" for x, y in zip(shares, heights, strict=True)
        ),
        top=f"{top:.3g}",
        symbol=words.lesson_terms(model).symbol,
        log=arithmetic.log(model),
        unit=words.information_unit(model.settings),
    )


def _verdict(a: int, b: int, names: list[str]) -> str:
    if not (a and b):
        return f"All {names[0] if a else names[1]}: no doubt at all"
    if a == b:
        return "An even mix: the most doubt"
    leader = names[0] if a > b else names[1]
    return f"Mostly {leader}: {'little' if min(a, b) * 5 <= a + b else 'much'} doubt"
