"""Groups of a node's rows as things to draw: marks, a stacked bar, or a strip of values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import Literal, TypeVar

import numpy as np

from dtviz.charts.figure import spread_out
from dtviz.charts.palette import NEUTRAL, Colours, class_colour, round_ends
from dtviz.explain import words
from dtviz.explain.conditions import SHORT, branch_label, or_blank
from dtviz.explain.distribution import in_full_bins, place, private_bins, usual_span
from dtviz.learn.arrays import Floats
from dtviz.learn.data import Samples
from dtviz.learn.split import SHARED, Path, Split
from dtviz.learn.summary import Summary, summarise
from dtviz.lesson import Model

MOST_MARKS = 40  # a node with more is drawn as bars
MOST_GROUPS, MOST_GROUPS_OF_MARKS = 6, 16
STRIP_BINS, FEWEST_BINS = 24, 4

T = TypeVar("T")
Form = Literal["marks", "bars", "dots", "bins"]


@dataclass(frozen=True)
class Piece:
    """A mark for one row, or one class's stretch of a bar."""

    colour: str
    code: int  # its class; −1 in regression
    key: str  # what it stands for, at any node that has it
    size: float = 1.0  # of a mark, the part of a row; of a stretch, the share of its bar
    row: int | None = None  # in the table, from 0
    at: tuple[float, float] = (0.0, 0.0)  # on a strip


@dataclass(frozen=True)
class Strip:
    """A numeric target along the node's scale, from 0 to 1."""

    colour: str
    mean: float | None
    band: tuple[float, float]  # a standard deviation to each side
    bins: Sequence[float] = ()  # the weight in each

    @property
    def peak(self) -> float:
        return max(self.bins, default=0)


@dataclass(frozen=True)
class DrawnGroup:
    label: str
    share: float  # of the node's rows
    pieces: Sequence[Piece] = ()
    strip: Strip | None = None
    finished: str = ""  # the colour of its one answer, if it has only one
    note: str = ""  # its rate or mean
    description: str = ""
    kind: Literal["branch", "blank", "rest"] = "branch"
    rated: tuple[int, str] | None = None  # the class that the rate is of, and its colour


def label_of(model: Model, path: Path) -> str:
    return branch_label(model, path, SHORT) + or_blank(model, path)


@dataclass(eq=False)
class NodeRows:
    """One node's rows. All groups of them take the same form and scale, so that they compare."""

    colours: Colours
    node: int
    with_rows: bool
    samples: Samples = field(init=False)

    def __post_init__(self) -> None:
        self.model = self.colours.model
        self.samples = self.model.samples(self.node)
        self.summary = self.model.grown.summary[self.node]

    @cached_property
    def form(self) -> Form:
        few = np.ceil(self.samples.weights - 1e-9).clip(1).sum() <= MOST_MARKS
        if self.model.encoded.classes:
            return "marks" if few else "bars"
        return "dots" if few and self.with_rows else "bins"

    @cached_property
    def span(self) -> tuple[float, float]:
        """The ends of a strip. Without rows they are the tree's, as a node's own would tell."""
        y = self.model.data.y[self.samples.rows]
        if not self.with_rows or not len(y) or y.min() == y.max():
            return self.colours.span
        return round_ends(np.array(usual_span(y)))

    @cached_property
    def whole(self) -> DrawnGroup:
        return self.group("", self.summary, self.samples)

    def made_by(self, split: Split) -> list[DrawnGroup]:
        """As the gain is worked out: rows that would be shared stand apart."""
        model, samples = self.model, self.samples
        partition, path = model.partition(self.node, split), model.grown.path(self.node)
        weights = partition.branches.weight
        if self.form == "bars" and partition.known_share == 1:
            samples = samples[:0]  # the counts are enough
        branch = split.branches(model.data.x[split.column, samples.rows])
        most = MOST_GROUPS_OF_MARKS if self.form == "marks" else MOST_GROUPS
        sides = self.most_telling(partition.branches, most)
        groups = [
            self.group(
                label_of(model, [*path, (split, side)]),
                partition.branches[side],
                samples[branch == side],
            )
            for side in sides
            if weights[side]
        ]
        groups += self.rest(weights, sides)
        if len(blanks := samples[branch == SHARED]):
            summary = summarise(model.data, model.settings, blanks.moved(0), 1)[0]
            groups.append(self.group("blank", summary, blanks, "blank"))
        return groups

    def most_telling(self, branches: Summary, most: int) -> list[int]:
        """The branches to draw, in their own order. Of too many, the last place is for the rest.

        They are the largest and those that differ most from the node, since these make the gain.
        """
        if len(branches.weight) <= most:
            return list(range(len(branches.weight)))
        filled = np.flatnonzero(branches.weight)
        if len(filled) > most:
            weights, values = branches.weight[filled], branches.value[filled]
            if self.model.encoded.classes:
                gaps = values / weights[:, None] - self.summary.value / self.summary.weight
            else:
                gaps = values[:, :1] - self.summary.value[0]
            telling = np.sqrt(weights) * np.abs(gaps).max(axis=1)
            telling[weights.argmax()] = np.inf
            filled = filled[np.argsort(-telling, kind="stable")[: most - 1]]
        return sorted(filled.tolist())

    def rest(self, weights: Floats, drawn: list[int]) -> list[DrawnGroup]:
        """The other branches as one, with no classes: added up, they would look more mixed."""
        others = np.delete(weights, drawn)
        if not others.any():
            return []
        label, rows = f"{np.count_nonzero(others):,} more", float(others.sum())
        share = rows / float(self.summary.weight)
        return [DrawnGroup(label, share, description=words.rows(self.model, rows), kind="rest")]

    def group(
        self, label: str, of: Summary, samples: Samples, kind: Literal["branch", "blank"] = "branch"
    ) -> DrawnGroup:
        model, weight = self.model, float(of.weight)
        if not weight:
            return DrawnGroup(label, 0, description="no rows")
        share, pure = weight / float(self.summary.weight), kind == "branch" and not of.impurity
        if not model.encoded.classes:
            strip = self._strip(of, samples)
            dots = self._dots(samples) if self.form == "dots" else []
            mean = f"mean {words.short_mean(model, of.value[0])}" if self._tells_mean(of) else ""
            said = ", ".join(filter(None, [words.rows(model, weight), mean]))
            return DrawnGroup(
                label, share, dots, strip, strip.colour if pure else "", mean, said, kind
            )
        codes = words.classes_in(model, of.value)
        if self.form == "marks":
            pieces = self._marks(samples, codes) if self.with_rows else _tally(of.value, codes)
        else:
            pieces = [Piece(class_colour(c), c, f"c{c}", of.value[c] / weight) for c in codes]
        rated = int(of.value.argmax()) if model.positive is None or pure else model.positive
        note = words.class_amount(model, rated, words.whole_percent(of.value[rated] / weight))
        finished = class_colour(codes[0]) if pure else ""
        said = words.class_counts(model, of.value, 3, rounded=True)
        return DrawnGroup(
            label, share, pieces, None, finished, note, said, kind, (rated, class_colour(rated))
        )

    def _marks(self, samples: Samples, codes: list[int]) -> list[Piece]:
        """Class by class. A row that counts as three has three marks, and part of a row a part."""
        y = self.model.data.y[samples.rows]
        pieces = [
            Piece(class_colour(code), code, key, size, row)
            for code, (key, size, row) in self._each(samples, y.tolist())
        ]
        return sorted(pieces, key=lambda piece: (codes.index(piece.code), -piece.size))

    def _dots(self, samples: Samples) -> list[Piece]:
        y = self.model.data.y[samples.rows]
        places = zip(y.tolist(), place(y, self.span).tolist(), strict=True)
        marks = self._each(samples, list(places))
        return [
            Piece(self.colours.of_number(value), -1, key, size, row, (across, up))
            for ((value, across), (key, size, row)), up in zip(
                marks, (spread_out(len(marks) + 1)[1:] + 0.5).tolist(), strict=True
            )
        ]

    def _each(self, samples: Samples, facts: list[T]) -> list[tuple[T, tuple[str, float, int]]]:
        """For each mark: its sample's fact, and its own key, size and row."""
        rows = self.model.rows.train.numbers[samples.rows].tolist()
        return [
            (fact, (f"r{row}.{copy}", size, row))
            for fact, row, weight in zip(facts, rows, samples.weights.tolist(), strict=True)
            for copy, size in enumerate(_sizes(weight))
        ]

    def _strip(self, of: Summary, samples: Samples) -> Strip:
        mean, spread = float(of.value[0]), float(of.spread(self.model.settings))
        low, middle, high = place(np.array([mean - spread, mean, mean + spread]), self.span)
        bins = []
        count = STRIP_BINS if self.with_rows else private_bins(len(self.samples), STRIP_BINS)
        if self.form == "bins" and count >= FEWEST_BINS:
            places = place(self.model.data.y[samples.rows], self.span)
            which = np.minimum(places * count, count - 1).astype(int)
            drawn = samples.weights if self.with_rows else samples.weights * in_full_bins(which)
            bins = np.bincount(which, drawn, count).tolist()
        if not self._tells_mean(of):
            return Strip(self.colour_of(of), None, (0, 0), bins)
        return Strip(self.colour_of(of), middle, (low, high), bins)

    def _tells_mean(self, of: Summary) -> bool:
        """The mean of rows that do not differ is each one's own value."""
        return self.with_rows or bool(of.impurity)

    def colour_of(self, of: Summary) -> str:
        """Of a group's mean."""
        return self.colours.of_number(float(of.value[0])) if self._tells_mean(of) else NEUTRAL


def _sizes(weight: float) -> list[float]:
    """Of the marks for so many rows: 2.5 is two whole marks and a half."""
    return [min(round(weight - copy, 9), 1) for copy in range(max(ceil(weight - 1e-9), 1))]


def _tally(counts: Floats, codes: list[int]) -> list[Piece]:
    """Marks from the counts alone. One that followed a row would spell out its cells."""
    return [Piece(class_colour(c), c, f"c{c}", size) for c in codes for size in _sizes(counts[c])]
