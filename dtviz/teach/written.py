"""A number as a student wrote it, and whether it stands for a given value."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from dtviz.errors import InputError

Fit = Literal["rounded", "truncated", "coarse", "wrong"]

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_HAIR = 1e-6  # of the last digit: floating point must not decide a half


@dataclass(frozen=True)
class Written:
    value: float
    unit: float  # of the last digit; 0 for a fraction, which is exact

    def fit(self, true: float, scale: float) -> Fit:
        """`scale` is the size of the numbers around, by which a true value of 0 is judged."""
        needed = needed_unit(true) if true else needed_unit(scale) / 10
        # 0.5 is read as 0.50, and digits past those that the app shows are not held against anyone.
        unit = min(max(self.unit, needed / 10), needed)
        short = (true - self.value) * math.copysign(1, true)
        if abs(short) <= unit * (0.5 + _HAIR):
            return "rounded"
        cut_off = 0 < short < self.unit * (1 - _HAIR)
        if cut_off and self.unit <= needed and self.unit <= max(needed / 10, abs(true) / 10):
            return "truncated"
        near = cut_off or abs(short) <= self.unit / 2
        return "coarse" if near and self.unit <= max(abs(true), 0.01) and true else "wrong"

    def stands_for(self, true: float, scale: float) -> bool:
        return self.fit(true, scale) in ("rounded", "truncated")


def needed_unit(value: float) -> float:
    """Two decimals; three digits of a large number; one digit of a small one."""
    power = math.floor(math.log10(abs(value))) if value else 0
    return 10.0 ** (power - 2 if power > 0 else min(power, -2))


def readings(text: str) -> list[Written]:
    """What the text may mean: 1,234 is a decimal to some and a thousand to others."""
    text = "".join(text[:100].lower().replace("−", "-").split())
    text = re.sub(r"^[=≈]|(bit|nat|dit)s?$", "", text)
    spellings = [text.replace(",", ".")]
    if _GROUPED.fullmatch(text):
        spellings.append(text.replace(",", ""))
    elif _GROUPED.fullmatch(swapped := text.translate(str.maketrans(".,", ",."))) and "," in text:
        spellings.append(swapped.replace(",", ""))
    found = [written for spelling in spellings if (written := _read(spelling))]
    if not found:
        raise InputError("Type a number, such as 0.25, 0,25 or 1/4.")
    return found


def _read(text: str) -> Written | None:
    parts = text.split("/")
    if len(parts) > 2 or not all(map(_NUMBER.fullmatch, parts)):
        return None
    if len(parts) == 2:
        top, bottom = map(float, parts)
        return Written(top / bottom, 0) if bottom and math.isfinite(top / bottom) else None
    unit = float(f"1e{Decimal(text).as_tuple().exponent}")
    return Written(float(text), unit) if math.isfinite(float(text) + unit) else None
