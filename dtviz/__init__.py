"""See how a decision tree is grown."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dtviz.errors import InputError

if TYPE_CHECKING:
    from dtviz.api import Tree, from_sklearn, grow, load
    from dtviz.tables import Table, read_table

__all__ = ["InputError", "Table", "Tree", "from_sklearn", "grow", "load", "read_table"]


def __getattr__(name: str) -> Any:
    """The names load on first use, so that `dtviz --help` does not wait for pandas."""
    if name not in __all__:
        raise AttributeError(f"module 'dtviz' has no attribute {name!r}")
    return getattr(import_module("dtviz.tables" if "table" in name.lower() else "dtviz.api"), name)


def __dir__() -> list[str]:
    return __all__
