"""The numbers that people write for a value, as ranges."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from dtviz.teach.questions.question import Range, Tone

Span = tuple[float, float]
ROUGH = "That is close, but too rough to tell. Give more digits."
_HAIR = 1e-6  # of the last digit: floating point must not decide a half


def needed_unit(value: float) -> float:
    """Two decimals; three digits of a large number; one digit of a small one."""
    power = math.floor(math.log10(abs(value))) if value else 0
    return 10.0 ** (power - 2 if power > 0 else min(power, -2))


@dataclass(frozen=True)
class Spellings:
    """The ways to write `value`, for someone who must give it to the nearest `unit`."""

    value: float
    unit: float

    @staticmethod
    def of(value: float, scale: float) -> "Spellings":
        """`scale` is the size of the numbers around, by which a value of 0 is judged."""
        return Spellings(value, needed_unit(value) if value else needed_unit(scale) / 10)

    def rounded(self) -> list[Span]:
        """Digits past those that the app shows are not held against anyone."""
        near = self.unit / 20
        return [self._span(self.value - near, self.value + near), *self.rounded_to(self.unit)]

    def rounded_to(self, unit: float) -> list[Span]:
        """A half may go either way."""
        whole = {math.floor(self.value / unit + 0.5 + hair) for hair in (-_HAIR, _HAIR)}
        return [self._span(count * unit, count * unit) for count in whole]

    def truncated(self) -> list[Span]:
        """Cut short, as some books do, if that loses less than a tenth."""
        units = [self.unit / 10, *([self.unit] if self.unit <= abs(self.value) / 10 else [])]
        return [self._cut_to(unit) for unit in units]

    def coarse(self) -> Iterator[Span]:
        """With too few digits to tell."""
        unit = self.unit
        while self.value and unit <= max(abs(self.value), self.unit) * (1 + _HAIR):
            yield from [self._cut_to(unit), *self.rounded_to(unit)]
            unit *= 10

    def _cut_to(self, unit: float) -> Span:
        cut = math.copysign(math.floor(abs(self.value) / unit + _HAIR) * unit, self.value)
        return self._span(cut, cut)

    def _span(self, low: float, high: float) -> Span:
        """Widened to short decimals, which a lecturer can read in a course system."""
        step = self.unit / 1000
        ends = math.floor(low / step - 0.01), math.ceil(high / step + 0.01)
        return float(f"{ends[0] * step:.14g}"), float(f"{ends[1] * step:.14g}")


def ranges_of(spans: Iterable[Span], tone: Tone, text: str, mistake: str = "") -> list[Range]:
    return [Range(float(low), float(high), tone, text, mistake) for low, high in sorted(set(spans))]


def disjoint(ranked: Sequence[Range], rivals: Sequence[Range] = ()) -> list[Range]:
    """Where `ranked` overlap, the first holds. `rivals` hold only where they are alone.

    A rival without a text is a number with some other likely source: it only silences the rest.
    """
    ends = sorted({end for each in (*ranked, *rivals) for end in (each.low, each.high)})
    pieces: list[Range] = []
    for low, high in pairwise(ends):
        found = next((each for each in ranked if each.low <= low and high <= each.high), None)
        if found is None:
            here = {r.text: r for r in rivals if r.low <= low and high <= r.high}
            found = here.popitem()[1] if len(here) == 1 else None
        if found and found.text:
            goes_on = pieces and (pieces[-1].high, pieces[-1].text) == (low, found.text)
            pieces.append(replace(found, low=pieces.pop().low if goes_on else low, high=high))
    order = ("right", "note", "wrong")
    return sorted(pieces, key=lambda piece: order.index(piece.tone))


def right_ranges(answer: Spellings, said: str, carried: Iterable[Span] = ()) -> list[Range]:
    """For `disjoint`. `carried` are the answers that come of rounding on the way."""
    cut = f"{said} Like some books, you cut {answer.value:.6g} short; we round it."
    return [
        *ranges_of(answer.rounded(), "right", said),
        *ranges_of(answer.truncated(), "right", cut),
        *ranges_of(carried, "right", f"{said} Your last digit differs from rounding on the way."),
        *ranges_of(answer.coarse(), "note", ROUGH),
    ]


def option_ranges(said: Sequence[tuple[bool, str]]) -> list[Range]:
    """For a choice: whether each option is right, and what is said to it."""
    ranges = [
        Range(number, number, "right" if right else "wrong", text)
        for number, (right, text) in enumerate(said, 1)
    ]
    return sorted(ranges, key=lambda each: each.tone != "right")
