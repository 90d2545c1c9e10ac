"""Branches and paths in words, with the user's own values."""

import math
import re
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from dtviz.explain.short_thresholds import BOOK_ROWS, as_in_a_book, is_whole, short_threshold
from dtviz.explain.words import clip, listed
from dtviz.learn.split import Path, Split, SplitKind, reaching
from dtviz.lesson import Feature, Model


@dataclass(frozen=True)
class Style:
    at_most: str
    most: int | None  # categories named in full
    width: int | None  # of one name
    short: bool = False  # thresholds lose the digits that make no difference to the node's rows


@dataclass(frozen=True)
class Phrase:
    verb: str
    rest: str
    is_bound: bool = False  # a branch's label needs the verb: '> 5', but 'Sunny'

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}".lstrip()


_BLANK = Phrase("is", "blank")
SCREEN = Style("≤", 4, 40)  # for the working, and wherever a new row is tested
SHORT = Style("≤", 4, 120, short=True)  # for pictures and sentences
EXACT = Style("≤", 12, None)  # for hover
PLAIN = Style("<=", None, None)  # for files: ASCII signs, and nothing cut short
FEW_NUMBERS = 4  # a column with no more whole numbers than this has them named: 'Pclass 1 or 2'

MOST_REMEMBERED = 1000
_phrases: WeakKeyDictionary[Model, dict[tuple[Path, Style], Phrase]] = WeakKeyDictionary()

# Floating point's leavings, as in 4.8500001 and 2.4499999.
_IDLE_DIGITS = r"0{3,}$|(?<=[1-9])0{4}\d$|(?<=99)9+$"


def _name(text: str, style: Style) -> str:
    return clip(text, style.width) if style.width else text


def threshold_text(feature: Feature, threshold: float, style: Style = SCREEN) -> str:
    """On screen a long tail of decimals gives way to an ellipsis; it is never rounded."""
    text = feature.text(threshold)
    whole, point, decimals = text.partition(".")
    most = max(8 - len(whole), 3) + len(decimals) - len(decimals.lstrip("0"))
    if style.width and decimals.isdigit() and len(decimals) > most + 2:
        kept = re.sub(_IDLE_DIGITS, "", decimals[:most]) or "0"
        return f"{whole}{point}{kept}…"
    return text


def _values(model: Model, path: Path, column: int, style: Style, start: int = 0) -> Phrase:
    """What a path, from `start` on, demands of one column."""
    feature = model.encoded.features[column]
    taken = [(split, branch) for split, branch in path[start:] if split.column == column]
    if any(split.parts_blanks and branch for split, branch in taken):
        return _BLANK
    taken = [(split, branch) for split, branch in taken if not split.parts_blanks]
    if not taken:
        return Phrase("is", "not blank")

    if feature.kind != "category":
        low = max((split.threshold for split, branch in taken if branch), default=-math.inf)
        high = min((split.threshold for split, branch in taken if not branch), default=math.inf)
        if style.short and _is_number(feature):
            return _short_interval(model, path, column, low, high)
        return interval(feature, low, high, style)

    codes = reaching(taken, column, model.data.categories)
    if not len(codes):
        return _BLANK
    if len(codes) > 2 and all(split.kind == SplitKind.ONE_VS_REST for split, _ in taken):
        others = [_name(feature.text(split.threshold), style) for split, _ in taken]
        return Phrase("is", f"not {listed(others, 'or', style.most)}")
    named = codes if style.most is None or len(codes) <= style.most else codes[: style.most - 1]
    labels = [_name(feature.labels[code], style) for code in named]
    if len(named) < len(codes):
        labels.append(f"{len(codes) - len(named):,} more")
    return Phrase("=" if len(codes) == 1 else "is", listed(labels, "or"))


def interval(feature: Feature, low: float, high: float, style: Style) -> Phrase:
    """low < value <= high, where one bound may be infinite."""
    if math.isinf(high):
        return Phrase(">", threshold_text(feature, low, style), is_bound=True)
    up_to = threshold_text(feature, high, style)
    if math.isinf(low):
        return Phrase(style.at_most, up_to, is_bound=True)
    over = "after" if feature.kind == "date" else "over"
    return Phrase("is", f"{over} {threshold_text(feature, low, style)}, up to {up_to}")


def _is_number(feature: Feature) -> bool:
    return feature.kind not in ("category", "date") and not feature.duration


def _has_few_numbers(model: Model, column: int) -> bool:
    few = model.data.ranks.counts[column] <= FEW_NUMBERS and len(model.encoded.y) > BOOK_ROWS
    return bool(few and _is_number(model.encoded.features[column]) and is_whole(model, column))


def _short_interval(model: Model, path: Path, column: int, low: float, high: float) -> Phrase:
    """The same rows as `interval`, as a person would say it: '1 or 2', '≥ 3', '≤ 26.3'."""
    feature, bounds = model.encoded.features[column], list(filter(math.isfinite, (low, high)))
    if _has_few_numbers(model, column):
        values = [feature.text(v) for v in model.data.ranks.distinct(column) if low < v <= high]
        if values:
            return Phrase("=" if len(values) == 1 else "", listed(values, "or"))
    if is_whole(model, column) and not all(as_in_a_book(model, bound) for bound in bounds):
        first, last = feature.text(np.floor(low) + 1), feature.text(np.floor(high))
        if len(bounds) == 2:
            return Phrase("=", last) if first == last else Phrase("", f"{first} to {last}")
        return Phrase("≥", first, True) if math.isinf(high) else Phrase("≤", last, True)

    def short(bound: float) -> float:
        if math.isinf(bound):
            return bound
        tests = [(split.column, split.threshold) for split, _ in path]
        return short_threshold(model, path[: tests.index((column, bound)) + 1])

    return interval(feature, short(low), short(high), SHORT)


def _last(model: Model, path: Path, style: Style) -> Phrase:
    """Every step words the same branches again, so they are remembered."""
    known, key = _phrases.setdefault(model, {}), (tuple(path), style)
    if (phrase := known.get(key)) is None:
        if len(known) > MOST_REMEMBERED:
            known.clear()
        phrase = known[key] = _word_last(model, path, style)
    return phrase


def _word_last(model: Model, path: Path, style: Style) -> Phrase:
    """What the last branch alone asks. Categories that cannot get there go unmentioned."""
    split = path[-1][0]
    alone = split.kind in (SplitKind.THRESHOLD, SplitKind.MULTIWAY) or split.parts_blanks
    if style.short and not split.parts_blanks and _has_few_numbers(model, split.column):
        alone = False
    return _values(model, path, split.column, style, len(path) - 1 if alone else 0)


def branch_label(model: Model, path: Path, style: Style = SCREEN) -> str:
    """The last branch of a path without its column: 'Sunny', '≤ 75'."""
    phrase = _last(model, path, style)
    return str(phrase) if phrase.is_bound else phrase.rest


def condition(model: Model, path: Path, style: Style = SCREEN) -> str:
    """The last branch of a path: 'Outlook = Sunny', 'Humidity ≤ 75'."""
    name = _name(model.encoded.features[path[-1][0].column].name, style)
    return f"{name} {_last(model, path, style)}"


def whole_condition(model: Model, path: Path) -> str:
    """A picture's label for the last branch of a path: 'Pclass 1 or 2', 'Age > 6 or blank'."""
    return condition(model, path, SHORT) + or_blank(model, path)


def rule(model: Model, path: Path, style: Style = SCREEN) -> list[str]:
    """A whole path, one condition for each column: ['Sex = male', 'Fare is over 11, up to 18']."""
    parts = []
    for column in dict.fromkeys(split.column for split, _ in path):
        phrase = _values(model, path, column, style)
        also = " or blank" if phrase is not _BLANK and takes_blanks(model, path, column) else ""
        parts.append(f"{_name(model.encoded.features[column].name, style)} {phrase}{also}")
    return parts


def or_blank(model: Model, path: Path) -> str:
    """' or blank', if the last branch is the one that the table's blanks take."""
    split = path[-1][0]
    takes = not split.parts_blanks and takes_blanks(model, path[-1:], split.column)
    return " or blank" if takes else ""


def takes_blanks(model: Model, path: Path, column: int) -> bool:
    """Whether the table has blanks in a column, and they all follow this path's tests on it."""
    follows = all(split.blank == branch for split, branch in path if split.column == column)
    return follows and bool(model.has_blanks[column])


def question(model: Model, path: Path, split: Split, style: Style = SCREEN) -> str:
    """A split at the end of a path: 'Outlook', 'Humidity ≤ 75', 'Outlook = Sunny'."""
    if split.kind == SplitKind.MULTIWAY:
        return _name(model.encoded.features[split.column].name, style)
    sides = [len(group) for group in split.groups] or [0]
    return condition(model, [*path, (split, int(np.argmin(sides)))], style)
