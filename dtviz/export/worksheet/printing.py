"""Worksheets and their solutions, as HTML to print or as LaTeX."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined

from dtviz.export.outline import one_line
from dtviz.export.worksheet.content import Worksheet
from dtviz.stage.markup import renderer
from dtviz.teach.exercises import Exercise

Format = Literal["html", "tex"]

_TEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    # In braces these make no ligature, and are not read as part of a command before them.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    "-": "-{}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "≤": r"\ensuremath{\leq}",
    "≥": r"\ensuremath{\geq}",
    "−": r"\ensuremath{-}",
}
# What pdfLaTeX can set: Latin letters, bar a few that its fonts lack, and common punctuation.
_BEYOND_PDFTEX = re.compile("[^\0-\u017e–—‘’“”…€]|[ĦħĸĿŀŉŦŧ]")
_CJK = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]")


def tex_text(text: object) -> str:
    """Any text, to be printed as it was typed."""
    plain = unicodedata.normalize("NFC", one_line(str(text)))
    return "".join(_TEX.get(sign, sign) for sign in plain).replace(",,", ",{},")


class _Tex(str):
    """LaTeX of our own, which is not escaped."""


_html = renderer(__package__)
_tex = Environment(
    loader=PackageLoader(__package__),
    undefined=StrictUndefined,
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
    trim_blocks=True,
    finalize=lambda value: value if isinstance(value, _Tex) else tex_text(value),
)
_tex.filters["latex"] = _Tex


def sheets_of(exercises: Sequence[Exercise]) -> list[Worksheet]:
    """Numbered, if there are several."""
    several = len(exercises) > 1
    return [
        Worksheet(exercise.model, exercise.story, number if several else None, exercise.recipe)
        for number, exercise in enumerate(exercises, 1)
    ]


def write_sheets(sheets: Sequence[Worksheet], format: Format, solution: bool = False) -> str:
    """One document, in which each sheet starts a page."""
    if format == "html":
        return _html("worksheet.html", sheets=sheets, solution=solution)
    body = _tex.get_template("worksheet_body.tex").render(sheets=sheets, solution=solution)
    return _tex.get_template("worksheet.tex").render(
        body=_Tex(body), unicode=bool(_BEYOND_PDFTEX.search(body)), cjk=bool(_CJK.search(body))
    )
