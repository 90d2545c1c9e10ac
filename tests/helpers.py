"""Small things that many tests need."""

import html
import re

from dtviz.charts.views import Views
from dtviz.lesson import Lesson, fit
from dtviz.stage.stage import Stage
from dtviz.tables import EXAMPLES, read_text

AWKWARD = ["<low>", "$$", "> 5", "a_b%", '6" & up', "=1+1", "![](x)"]


def model_of(source, **settings):
    """From an example's key, or from CSV text whose lines may be separated by ' / '."""
    if source in EXAMPLES:
        return fit(
            Lesson.of(EXAMPLES[source].table, **Lesson.example(source).keywords() | settings)
        )
    table = read_text(source.replace(" / ", "\n"), header=1)
    return fit(Lesson.of(table, list(table.kinds)[-1], **settings))


def stage_of(source, **settings):
    return Stage(Views(model_of(source, **settings)), editable=True)


def awkward_csv():
    quoted = ['"' + value.replace('"', '""') + '"' for value in AWKWARD]
    return "R&D,y\n" + "".join(f"{value},<i>{i % 2}</i>\n" * 2 for i, value in enumerate(quoted))


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())
