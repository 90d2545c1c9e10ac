"""Orange's header of three rows: the names, the columns' types, and flags such as "class"."""

import re
from typing import Literal

from dtviz.tables.column import Rules
from dtviz.tables.layout.row_facts import RowFacts
from dtviz.tables.options import Kind

_KINDS: dict[str, Kind | None] = {
    **dict.fromkeys(("continuous", "c"), "number"),
    **dict.fromkeys(("discrete", "d", "string", "s", "text"), "category"),
    **dict.fromkeys(("time", "t", ""), None),  # a time may be a date or a count of seconds
}
_ROLES: dict[str, Literal["target", "weight", "ignore"]] = {
    **dict.fromkeys(("class", "c"), "target"),
    **dict.fromkeys(("weight", "w"), "weight"),
    **dict.fromkeys(("meta", "m", "ignore", "i"), "ignore"),
}


def orange_rules(facts: RowFacts, tabs: bool) -> list[Rules] | None:
    """What rows 2 and 3 declare of each column, if they are Orange's."""
    if len(facts.filled) < 4 or not facts.filled[:2].all():
        return None
    types = facts[1]
    flags = [[flag for flag in _words(cell) if "=" not in flag] for cell in facts[2]]
    listed = [cell for cell in types if cell not in _KINDS]  # a type can be a list of values
    if any(" " not in cell for cell in listed) or any(set(each) - set(_ROLES) for each in flags):
        return None
    # Letters and phrases could be data, so without a type in full the signs must be stronger.
    flagged = tabs and not all(flags) and (["class"] in flags or (all(types) and not listed))
    if not flagged and not {"continuous", "discrete"} & set(types):
        return None
    return [
        Rules(
            _KINDS.get(cell, "category"),
            tuple(dict.fromkeys(_words(cell))) if cell in listed else (),
            role=_ROLES[each[0]] if each else None,
        )
        for cell, each in zip(types, flags, strict=True)
    ]


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", cell)]
