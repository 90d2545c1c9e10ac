"""Small pieces of the sentences in notes and messages."""

from collections.abc import Sequence


def quote(text: str, width: int = 40) -> str:
    text = " ".join(text[: 4 * width].split())
    return f"“{text}”" if len(text) <= width else f"“{text[: width - 1]}…”"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], total: int | None = None, most: int = 5) -> str:
    """'a, b and c'. `total` is the full count, when `items` are only the first few."""
    shown = list(items[:most])
    if more := (total or len(items)) - len(shown):
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def quoted(items: Sequence[str], most: int = 5) -> str:
    return listed([quote(item) for item in items[:most]], len(items), most)
