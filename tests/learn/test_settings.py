"""Every mix of settings works, or is refused with the reason."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import dtviz
from dtviz.learn.settings import OPTIONS, PRESETS, REGRESSION_CRITERIA
from tests.learn.support import leaves_of, nodes_of, random_frame


def any_value(rng, option):
    if option.choices or option.kind is bool:
        values = list(option.choices) or [False, True]
    elif option.kind is int:
        values = [int(option.low), 2, 3, 8, int(option.high)]
    else:
        values = [option.low, min(max(0.01, option.low), option.high), option.high]
    values += [None] * option.optional
    return values[rng.integers(len(values))]


@settings(max_examples=200)
@given(st.integers(0, 2**32))
def test_any_mix_of_settings(seed):
    rng = np.random.default_rng(seed)
    chosen = {k: any_value(rng, option) for k, option in OPTIONS.items() if rng.random() < 0.25}
    regression = rng.random() < 0.3 or chosen.get("criterion") in REGRESSION_CRITERIA
    rows, blanks = rng.choice([1, 2, 5, 40, 40, 40]), rng.choice([0, 0.3, 0.9])
    frame = random_frame(seed, rows, 0 if regression else rng.integers(1, 5), blanks)
    try:
        tree = dtviz.grow(frame, "y", preset=rng.choice(list(PRESETS)), keep="all", **chosen)
    except dtviz.InputError as error:
        assert "too few rows" in str(error) or (regression and "regression" in str(error))
        return
    root = tree.to_dict(candidates=True)["root"]
    json.dumps(root, allow_nan=False)
    assert len(leaves_of(root)) <= (chosen.get("max_leaves") or np.inf)
    for node in nodes_of(root):
        assert node.get("gain", 0) >= 0
        assert sum(child["rows"] for child in node.get("children", [])) <= node["rows"] + 1e-9
    if regression:
        assert np.abs(tree.predict(frame)).max() <= frame["y"].abs().max() + 1e-9
    else:
        assert tree.predict_proba(frame).sum(axis=1).tolist() == approx([1] * len(frame))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"max_dept": 3}, "Did you mean max_depth"),
        ({"max_depth": -1}, "whole number from 0"),
        ({"max_depth": 2.5}, "whole number"),
        ({"max_depth": True}, "whole number"),
        ({"alpha": float("nan")}, "alpha must be a number"),
        ({"collapse": "yes"}, "true or false"),
        ({"preset": "c50"}, "one of id3, binary, c45, cart"),
        ({"criterion": "variance"}, "does not suit classification"),
        ({"task": "regression"}, "needs a target of numbers"),
        ({"ignore": ["nope"]}, "no column"),
    ],
)
def test_a_wrong_setting_is_explained(given, message):
    with pytest.raises(dtviz.InputError, match=message):
        dtviz.grow(random_frame(0, 10), "y", **given)


def test_none_lifts_a_presets_limit():
    frame = random_frame(0, 100)
    assert len(leaves_of(dtviz.grow(frame, "y", preset="binary").to_dict()["root"])) <= 8
    lifted = dtviz.grow(frame, "y", preset="binary", max_depth=None)
    assert len(leaves_of(lifted.to_dict()["root"])) > 8
