"""The built-in tables, listed in examples.toml, each with a CSV file of the same name."""

import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Any

from dtviz.tables.read import read_table
from dtviz.tables.table import Table


@dataclass(frozen=True, eq=False)
class Example:
    key: str
    title: str
    source: str
    target: str
    settings: dict[str, Any] = field(default_factory=dict)  # keywords of dtviz.grow
    question: str = ""  # that a lesson opens with

    @cached_property
    def table(self) -> Table:
        return read_table((files(__name__) / f"{self.key}.csv").read_bytes(), name=self.title)


_listed = tomllib.loads((files(__name__) / "examples.toml").read_text(encoding="utf-8"))
EXAMPLES = {key: Example(key, **about) for key, about in _listed.items()}


def example_of(table: Table) -> Example | None:
    """The example that a table is, unless it has been edited."""
    namesakes = (each for each in EXAMPLES.values() if each.title == table.name)
    return next((each for each in namesakes if each.table.fingerprint == table.fingerprint), None)
