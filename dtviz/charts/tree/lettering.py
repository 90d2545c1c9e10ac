"""Text in lines. It is measured in bold, so that any of it can be stressed without moving."""

import re
from functools import lru_cache

from dtviz.charts import measure

# The app knows the typeface by its first name. Slide programs ignore an embedded font, and
# Calibri's letters are about as wide.
FAMILY = "'Source Sans', 'Source Sans 3', 'Source Sans Pro', Calibri, Carlito, sans-serif"
BOLD = 600
LEADING = 1.16
LONGEST_WORD = 11  # ems

Lines = tuple[str, ...]


@lru_cache(8192)
def width_of(lines: Lines | str, size: float) -> float:
    each = (lines,) if isinstance(lines, str) else lines
    return max((measure.text_width(line, size, True) for line in each), default=0)


def height_of(lines: Lines, size: float) -> float:
    return len(lines) * size * LEADING


def printable(text: str) -> str:
    """On one line, and without the characters that XML forbids."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", " ".join(text.split()))


@lru_cache(8192)
def wrap(text: str, width: float, size: float) -> Lines:
    """As few lines as will do, about equally long. Only a very long word is parted."""
    text = printable(text)
    least = min(measure.least_width(text, size, True), LONGEST_WORD * size) + 0.01
    lines = measure.wrap(text, max(width, least), size, True)
    whole = min(width_of(tuple(text.split()), size), LONGEST_WORD * size)
    while len(lines) > 1 and (narrower := width_of(lines, size) - 1) > max(least, whole):
        even = measure.wrap(text, narrower, size, True)
        if len(even) > len(lines):
            break
        lines = even
    return lines
