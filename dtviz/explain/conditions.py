"""Branches and paths in words, with the user's own values."""

import re
from dataclasses import dataclass

import numpy as np

from dtviz.explain.words import clip, listed
from dtviz.learn.split import Kind, Path, Test, reaching
from dtviz.lesson import Feature, Model


@dataclass(frozen=True)
class Style:
    at_most: str
    most: int | None  # categories named in full
    width: int | None  # of one name


SCREEN = Style("≤", 4, 40)
PLAIN = Style("<=", None, None)  # for files: ASCII signs, and nothing cut short


# Floating point's leavings, as in 4.8500001 and 2.4499999.
_IDLE_DIGITS = r"0{3,}$|(?<=[1-9])0{4}\d$|(?<=99)9+$"


def _name(text: str, style: Style) -> str:
    return clip(text, style.width) if style.width else text


def threshold_text(feature: Feature, threshold: float, style: Style = SCREEN) -> str:
    """On screen a long tail of decimals gives way to an ellipsis; it is never rounded."""
    text = feature.text(threshold)
    whole, point, decimals = text.partition(".")
    room = max(8 - len(whole), 3) + len(decimals) - len(decimals.lstrip("0"))
    if style.width and decimals.isdigit() and len(decimals) > room + 2:
        kept = re.sub(_IDLE_DIGITS, "", decimals[:room]) or "0"
        return f"{whole}{point}{kept}…"
    return text


def _values(model: Model, path: Path, column: int, style: Style) -> tuple[str, str]:
    """What a path demands of one column, as a verb and the rest: ('is', 'over 11, up to 18')."""
    feature = model.features[column]
    turns = [(test, branch) for test, branch in path if test.column == column]
    if any(test.parts_blanks and branch for test, branch in turns):
        return "is", "blank"
    turns = [(test, branch) for test, branch in turns if not test.parts_blanks]
    if not turns:
        return "is", "not blank"

    if feature.kind != "category":
        low = max((test.threshold for test, branch in turns if branch), default=None)
        high = min((test.threshold for test, branch in turns if not branch), default=None)
        above, below = (t is not None and threshold_text(feature, t, style) for t in (low, high))
        if above and below:
            return "is", f"{'after' if feature.kind == 'date' else 'over'} {above}, up to {below}"
        return (">", above) if above else (style.at_most, str(below))

    codes = reaching(turns, column, model.data.categories)
    if len(codes) > 2 and all(test.kind == Kind.ONE for test, _ in turns):
        others = [_name(feature.text(test.threshold), style) for test, _ in turns]
        return "is", f"not {listed(others, 'or', style.most)}"
    shown = codes if style.most is None or len(codes) <= style.most else codes[: style.most - 1]
    labels = [_name(feature.labels[code], style) for code in shown]
    labels += [f"{len(codes) - len(shown):,} more"] * (len(shown) < len(codes))
    return "=" if len(codes) == 1 else "is", listed(labels, "or") or "blank"


def _last(model: Model, path: Path, style: Style) -> tuple[str, str]:
    """What the last branch alone asks. Categories that cannot get there go unmentioned."""
    test = path[-1][0]
    alone = test.kind in (Kind.CUT, Kind.EACH) or test.parts_blanks
    return _values(model, path[-1:] if alone else path, test.column, style)


def branch_label(model: Model, path: Path, style: Style = SCREEN) -> str:
    """The last branch of a path without its column: 'Sunny', '≤ 75'."""
    verb, rest = _last(model, path, style)
    return rest if verb in ("=", "is") else f"{verb} {rest}"


def condition(model: Model, path: Path, style: Style = SCREEN) -> str:
    """The last branch of a path: 'Outlook = Sunny', 'Humidity ≤ 75'."""
    name = _name(model.features[path[-1][0].column].name, style)
    return " ".join([name, *_last(model, path, style)])


def rule(model: Model, path: Path, style: Style = SCREEN) -> list[str]:
    """A whole path, one condition for each column: ['Sex = male', 'Fare is over 11, up to 18']."""
    parts = []
    for column in dict.fromkeys(test.column for test, _ in path):
        verb, rest = _values(model, path, column, style)
        if rest != "blank" and takes_blanks(model, path, column):
            rest += " or blank"
        parts.append(f"{_name(model.features[column].name, style)} {verb} {rest}")
    return parts


def or_blank(model: Model, path: Path) -> str:
    """' or blank', if the last branch is the one that the table's blanks take."""
    test = path[-1][0]
    return " or blank" * (not test.parts_blanks and takes_blanks(model, path[-1:], test.column))


def takes_blanks(model: Model, path: Path, column: int) -> bool:
    """Whether the table has blanks in a column, and they all follow this path's tests on it."""
    follows = all(test.blank == branch for test, branch in path if test.column == column)
    return follows and bool(model.has_blanks[column])


def question(model: Model, path: Path, test: Test, style: Style = SCREEN) -> str:
    """A split at the end of a path: 'Outlook', 'Humidity ≤ 75', 'Outlook = Sunny'."""
    if test.kind == Kind.EACH:
        return _name(model.features[test.column].name, style)
    sides = [len(group) for group in test.groups] or [0]
    return condition(model, [*path, (test, int(np.argmin(sides)))], style)
