"""Literals and long expressions, written so that SQLite, DuckDB and PostgreSQL read them alike."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache

from dtviz.lesson.answers import Answer

CHAIN = 50  # operands between brackets; SQLite refuses an expression over 1,000 deep


def literal(value: Answer) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return _double(value) if isinstance(value, float) else str(value).upper()


def one_of(expression: str, values: Iterable[Answer]) -> str:
    return among(expression, map(literal, values))


def among(expression: str, others: Iterable[str]) -> str:
    listed = list(dict.fromkeys(others))
    if len(listed) > 1:
        return f"{expression} IN ({', '.join(listed)})"
    return f"{expression} = {listed[0]}" if listed else "1 = 0"


def replaced(expression: str, pairs: Iterable[tuple[str, str]]) -> str:
    for old, new in pairs:
        expression = f"REPLACE({expression}, {literal(old)}, {literal(new)})"
    return expression


def chain(operator: str, operands: list[str]) -> str:
    while len(operands) > CHAIN:
        starts = range(0, len(operands), CHAIN)
        operands = [f"({operator.join(operands[start : start + CHAIN])})" for start in starts]
    return operator.join(operands)


def _double(value: float) -> str:
    """With an exponent, or DuckDB takes it for a DECIMAL, whose products overflow."""
    if misread(value):
        return f"{value:.18e}"
    return repr(value) if "e" in repr(value) else repr(value).removesuffix(".0") + "e0"


@lru_cache(maxsize=4096)
def misread(value: float) -> bool:
    """Whether SQLite reads a number's shortest text one bit off, as it does a few."""
    with closing(sqlite3.connect(":memory:")) as database:
        return not database.execute(f"SELECT {value!r} = ?", [value]).fetchone()[0]
