"""A number or a line of arithmetic, as a student typed it."""

import ast
import math
import operator
import re
from itertools import pairwise

from simpleeval import InvalidExpression, SimpleEval

from dtviz.errors import InputError

LONGEST = 400
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?"
_TOKEN = re.compile(rf"{_NUMBER}|log10|log2|log|ln|sqrt|max|\*\*|[-+*/(),]", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "²": "**2", "√": "sqrt"}
    | {"[": "(", "]": ")", "₂": "2", "₁": "1", "₀": "0", "_": ""}
)
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda left, right: left * right if left and right else 0.0,  # 0 log 0 is 0
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # on floats, so a huge power overflows at once
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def readings(text: str, base: float = 2) -> list[float]:
    """What the text may mean: 1,234 is a decimal to some and a thousand to others.

    A bare `log` is to `base`.
    """
    if len(text) > LONGEST:
        raise InputError(f"That is over {LONGEST} characters. Work some of it out first.")
    text = "".join(text.lower().translate(_SIGNS).split())
    text = re.sub(r"^[=≈]|(bit|nat|dit)s?$", "", text)
    spellings = [text.replace(",", "."), text]
    if _GROUPED.fullmatch(text):
        spellings.append(text.replace(",", ""))
    elif _GROUPED.fullmatch(swapped := text.translate(str.maketrans(".,", ",."))) and "," in text:
        spellings.append(swapped.replace(",", ""))
    values = [_value(spelling, base) for spelling in dict.fromkeys(spellings)]
    if not (found := [value for value in values if math.isfinite(value)]):
        if any(map(math.isinf, values)):
            raise InputError("That is infinite, or too large. Check its powers and divisions.")
        raise InputError(
            "Type a number, such as 0.25, 0,25 or 1/4, or arithmetic, such as -(1/4)*log2(1/4)."
        )
    return found


def _log(value: float, base: float) -> float:
    return math.log(value, base) if value else -math.inf


def _value(text: str, base: float) -> float:
    """NaN if it has none. Only numbers, signs and our functions get as far as the evaluator."""
    tokens = _TOKEN.findall(text)
    if "".join(tokens) != text:
        return math.nan
    source = []
    for before, token in pairwise(["(", *tokens]):
        is_number = token[0] in ".0123456789"
        if before[0] in ".0123456789)" and (token[0].isalpha() or token == "("):
            source.append("*")  # as in (9/14)log2(9/14)
        source.append(repr(float(token)) if is_number else token)
    functions = {
        "log": lambda value, base=base: _log(value, base),
        "log2": lambda value: _log(value, 2),
        "log10": lambda value: _log(value, 10),
        "ln": lambda value: _log(value, math.e),
        "sqrt": math.sqrt,
        "max": max,
    }
    try:
        return float(SimpleEval(_OPERATORS, functions, {}).eval(" ".join(source)))
    except ArithmeticError:
        return math.inf
    except (InvalidExpression, SyntaxError, ValueError, TypeError, RecursionError):
        return math.nan
