"""How slow work says where it is."""

from collections.abc import Callable

# Told the share of the work done and what is going on. It may raise, to abandon the work.
Progress = Callable[[float, str], None]


def quiet(share: float, doing: str) -> None:
    """Progress that nobody watches."""
