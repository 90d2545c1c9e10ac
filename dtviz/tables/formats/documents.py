"""Tell a document or a program from a table, since any text can be cut into cells somehow."""

import re
from collections import Counter

from dtviz.errors import InputError

FORMATS = "Save the table as CSV, Excel, ODS, ARFF or Parquet."
_SIGNATURES = {
    "a PDF": r"%PDF-",
    "an RTF document": r"\s*\{\\rtf",
    "an SVG picture": r"(?is)\s*(?:<[?!][^>]*>\s*)*<svg\b",
    "a web page or XML": r"(?i)\s*<(?:!doctype|!--|\?\w|(?:html|table)\b|\w+\s+[\w:]+=[\"'])",
    "JSON": r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
    "a script": r"#! ?/",
}
_SENTENCE = re.compile(r"(?:[^\s,;]+[,;]? ){5}|\S+ .*[^\W\d][.!?]$|.{8,}[。！？]")
_MARKUP = re.compile(r"#+ |[-*>] |```|[-=*~]{3,}$|\.\. |!?\[.*\]|[\w-]+: |.*\w[,:]$")
_CODE = re.compile(
    r"(?:import|from|def|return|const|let|var|echo|cd|export|pip|python3?|SELECT|FROM|WHERE) "
    r"|[\w.$\[\]'\", ]+ ?(?:[-+:]?=|<-)|[\w.]+\(|//|/\*|--|\"\"\"|#[a-z]+ |[\\@]\w|<[/\w].*>$"
    r"|.*(?:[{}(;]|\):?)$"
)


def refuse_other_formats(text: str) -> None:
    for what, start in _SIGNATURES.items():
        if re.match(start, text[:1000]):
            raise InputError(f"This is {what}, which dtviz does not read. {FORMATS}")


def refuse_prose_and_code(text: str, separator: str) -> None:
    """Refuse text that is mostly sentences or statements, unless it has a table's shape."""
    whole = [line.strip() for line in text[:200_000].strip().split("\n", 200)[:200]]
    lines = [line for line in whole if line]
    widths = Counter(len(line.split(separator.strip(" ") or None)) for line in lines)
    if any(width > 2 and alike >= max(3, 0.8 * len(lines)) for width, alike in widths.items()):
        return
    written = {line for line in lines if _is_written(line[:500])}
    share = 0.5 if len(whole) == len(lines) else 0.3  # blank lines are a sign too
    if sum(len(line) for line in lines if line in written) <= share * sum(map(len, lines)):
        return
    # Writing puts a space after a comma or a semicolon, and one space between words.
    tight = r"\S(?: {2,}|\t)\S" if separator == " " else re.escape(separator) + r"\S"
    if separator in "|\t":
        tight = re.escape(separator)
    rows = sum(
        bool(re.search(tight, line)) or (separator in line and line not in written)
        for line in lines
    )
    if rows > 1 and 2 * rows >= len(lines):
        return
    # A column of free text has its name, or a survey's question, right above its first value.
    named = lines[0] not in written or lines[0].endswith("?")
    if named and (len(whole) == len(lines) or (all(whole[:3]) and _SENTENCE.match(whole[1]))):
        return
    raise InputError(
        "This looks like a document or a program, not a table: its lines do not split into "
        "columns. Choose another file or, if it is a table, set the separator."
    )


def _is_written(line: str) -> bool:
    worded = _SENTENCE.match(line) and len(re.findall(r"[^\W\d]", line)) > len(line) / 2
    return bool(worded or _MARKUP.match(line) or _CODE.match(line))
