"""Small things that many tests need."""

import html
import os
import re
import shutil
from pathlib import Path

import pytest

from dtviz.charts.views import Views
from dtviz.lesson import Lesson, fit
from dtviz.stage.stage import Stage
from dtviz.tables import EXAMPLES, read_text

AWKWARD = ["<low>", "$$", "> 5", "a_b%", '6" & up', "=1+1", "![](x)"]


def program(name):
    """The path of a program that .ci/run installs. Without it a test skips, or under CI fails."""
    # Debian keeps servers off an ordinary user's PATH.
    servers = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    if path := shutil.which(name, path=os.pathsep.join(map(str, [*os.get_exec_path(), *servers]))):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, though .ci/run should have installed it")
    pytest.skip(f"{name} is not installed")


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
