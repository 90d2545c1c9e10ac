"""HTML from templates. Everything is escaped unless it is marked up here."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert
from markupsafe import Markup

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def mathml(latex: str) -> Markup:
    """A formula of ours, never the user's text."""
    return Markup(_blank_mathml(_NUMBER.sub("0", latex)).format(*_NUMBER.findall(latex)))


@lru_cache(maxsize=1024)
def _blank_mathml(latex: str) -> str:
    """With a gap for each number. Converting is slow, and formulas differ mostly in those."""
    markup = convert(latex).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
    markup = markup.replace('display="inline"', 'displaystyle="true"')
    return markup.replace("{", "{{").replace("}", "}}").replace(">0</mn>", ">{}</mn>")


def renderer(package: str, **filters: Callable[..., Any]) -> Callable[..., str]:
    """A function `render(template, **values)` for a package's `templates` folder."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"mathml": mathml, **filters}
    return lambda template, **values: templates.get_template(template).render(values).strip()


# In "9 Yes, 5 No", a line may break after the comma, but not between a count and its class.
render = renderer(__package__, counts=partial(re.compile(r"(?<=\d) ").sub, "\N{NO-BREAK SPACE}"))
