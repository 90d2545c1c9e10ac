"""Tables laid out for the eye: Markdown, and columns lined up with spaces."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import dropwhile, pairwise

import pandas as pd

_RULE = re.compile(r"[:+|\s]*[-=][-=:+|\s]*")
_WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*\*|`)(.+)\1")


def markdown_rows(head: list[str], text: str) -> list[list[str]]:
    """The rows of a table drawn with bars, as by Markdown or a database; else nothing."""
    ruled = any(
        _RULE.fullmatch(line) and "|" in above and set(line) & set("|+")
        for above, line in pairwise(head)
    )
    if not ruled and not all(line[0] == line.rstrip()[-1] == "|" for line in head):
        return []
    lines = text.split("\n")
    first = next((index for index, line in enumerate(lines) if "|" in line), 0)
    rows = []
    for index, line in enumerate(lines):
        # Further down, "| - | - |" is a row of dashes and not a rule.
        if _RULE.fullmatch(line) and (index == first + 1 or "--" in line or "==" in line):
            line = ""
        elif lines[first].lstrip().startswith("|"):
            line = line.strip().removeprefix("|").removesuffix("|")
        cells = [cell.strip().replace("\\|", "|") for cell in _BAR.split(line)]
        if line or index != first + 1:
            rows.append(
                [bold[2] if (bold := _EMPHASIS.fullmatch(cell)) else cell for cell in cells]
            )
    return rows


def _words(line: str) -> list[str]:
    return [inner or word for inner, word in _WORD.findall(line)] if '"' in line else line.split()


def _phrases(line: str) -> list[str]:
    return _WIDE_GAP.split(line.strip())


def _evenness(head: list[str], split: Callable[[str], list[str]]) -> tuple[float, int]:
    """The share of lines that have the usual number of cells, and that number."""
    widths = [len(split(line)) for line in head if not line.startswith("# ")] or [0]
    width, lines = Counter(widths).most_common(1)[0]
    return (lines / len(widths), width) if width > 1 else (0.0, 1)


def _gapped(head: list[str]) -> bool:
    return sum(bool(re.search(r"[^\s,;|] {2,}[^\s,;|]", line)) for line in head) > len(head) / 2


def is_aligned(head: list[str], rival: str | None) -> bool:
    """Whether spaces part the cells, even though `rival` also splits the lines evenly."""
    share, width = _evenness(head, _words)
    if rival is not None:
        # Titles above the table have neither its number of words nor the rival.
        body = list(dropwhile(lambda line: len(_words(line)) != width and rival not in line, head))
        if not body or _evenness(body, _words)[0] < 1:
            return False
        plainly = _gapped(body) or rival not in body[0]
        return plainly and width > body[0].count(rival) + 1
    if width == 2 and not _gapped(head):  # unless they are names, as in "Ann Lee"
        return share == 1 and len(head) > 1 and not _all_names(head[1:])
    return _gapped(head) or (len(head) > 1 and share >= 0.6)


def _all_names(lines: list[str]) -> bool:
    surnames = {line.split()[-1] for line in lines}
    return len(surnames) > max(len(lines) / 2, 3) and not any(map(str.isdigit, "".join(lines)))


def aligned_rows(head: list[str], text: str) -> Iterable[list[str]]:
    split = max((_phrases, _words), key=lambda split: _evenness(head, split))
    lines = text.split("\n")
    if _gapped(head) and len({len(split(line)) for line in lines if line.strip()}) > 1:
        # Some cell is blank or holds a space, so go by position, if the columns line up.
        by_position = pd.read_fwf(
            io.StringIO(text), header=None, dtype=str, na_filter=False, infer_nrows=len(lines)
        )
        if by_position.shape[1] >= _evenness(head, split)[1]:
            rows: list[list[str]] = by_position.fillna("").to_numpy().tolist()
            return rows
    return map(split, lines)
