"""Small pieces of the sentences in notes, messages and steps."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache


@lru_cache(4096)
def weight(value: float) -> str:
    """A number of rows, which shared blanks or sample weights can make fractional."""
    if 0 < value < 0.1:  # three digits, so that weights that add up to 1 can be told apart
        return f"{Decimal(f'{value:.3g}'):f}" if value >= 1e-7 else f"{value:.3g}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def count(value: float, noun: str = "row", plural: str = "") -> str:
    return f"{weight(value)} {noun if weight(value) == '1' else plural or noun + 's'}"


def listed(
    items: Sequence[str], joiner: str = "and", most: int | None = None, total: int = 0
) -> str:
    """'a, b and c', or 'a, b and 7 more'. `total` counts them, if `items` are only the first."""
    if most and len(items) > most:
        items, total = items[: most - 1], max(total, len(items))
    if total > len(items):
        items = [*items, f"{total - len(items):,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def clip(text: str, width: int) -> str:
    """One line of at most so many characters."""
    text = " ".join(text[: 4 * width].split())
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def quote(text: str, width: int = 40) -> str:
    return f"“{clip(text, width)}”"


def quoted(items: Sequence[str], most: int = 5) -> str:
    return listed([quote(item) for item in items[:most]], total=len(items))
