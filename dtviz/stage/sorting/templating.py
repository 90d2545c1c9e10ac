"""This package's templates."""

import re

from markupsafe import Markup

from dtviz.charts.palette import class_symbol
from dtviz.stage.markup import renderer

_JOINTS = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[^\W\d][_./])(?=[^\W\d])")
_AFTER_SIGN = re.compile(r"(?<=[≤≥<>]) ")  # a sign stays with its number


def breakable(name: str) -> Markup:
    """A long name may wrap where its words meet: at MonthlyCharges' C, or after bill_."""
    return Markup("<wbr>").join(_JOINTS.split(_AFTER_SIGN.sub("\N{NO-BREAK SPACE}", name)))


def percent(share: float) -> str:
    """A length for CSS or SVG, out of 100."""
    return f"{round(100 * float(share), 1):g}"


render = renderer(__package__, breakable=breakable, pc=percent, shape=class_symbol)
