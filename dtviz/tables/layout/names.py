"""Column names: every column needs one of its own."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from dtviz.tables.values.cells import SPACES
from dtviz.wording import quoted


def clean_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.strip(SPACES).split()))


def unique_names(given: Sequence[str]) -> tuple[list[str], list[str]]:
    """Fill empty names and number repeated ones. Returns the names and a note on the changes."""
    reserved, used = set(given), set[str]()
    copies = Counter[str]()
    names = []
    for index, wanted in enumerate(given, start=1):
        name = stem = wanted if wanted.strip() else f"Column {index}"
        while name in used or (name != wanted and name in reserved):
            copies[stem] += 1
            name = f"{stem} ({copies[stem] + 1})"
        used.add(name)
        names.append(name)
    changed = [name for name, wanted in zip(names, given, strict=True) if name != wanted]
    note = f"Columns with an empty or repeated name were named {quoted(changed)}."
    return names, [note] if changed else []
