import html
import re
import sys

import pandas as pd
import plotly.graph_objects as go
import pytest
from click.testing import CliRunner

import dtviz
from dtviz.charts.views import VIEWS
from dtviz.cli import main
from dtviz.lesson import Lesson, fit

AWKWARD = pd.DataFrame({"<i>Sky</i>": ["<u>", "<u>", "$a$"], "Go": ["<s>", "<s>", "N"]})


def example(key):
    return dtviz.Tree(fit(Lesson.example(key)))


def legend(figure):
    return html.unescape(" ".join(note.text for note in figure.layout.annotations))


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(("key", "named"), [("penguins", "Gentoo"), ("hours_played", "Hours")])
def test_each_view_is_a_plotly_figure_with_its_legend(key, named, view):
    tree = example(key)
    first, last = tree.figure(view, 3), tree.figure(view)  # at step 3 the branches wait
    assert isinstance(last, go.Figure) and first.data != last.data
    assert "waiting" in legend(first) and "waiting" not in legend(last)
    assert named in legend(last)


@pytest.mark.parametrize("given", [{"view": "pie"}, {"step": 0}, {"step": 999}, {"step": "2"}])
def test_a_view_or_step_that_does_not_exist_is_refused(given):
    with pytest.raises(dtviz.InputError, match="There is no"):
        example("playtennis").figure(**given)


def test_a_tree_shows_itself_with_its_text_as_text():
    shown = dtviz.grow(AWKWARD, "Go")._repr_html_()
    assert not re.search("<[ius]>", shown)
    assert all(text in html.unescape(shown) for text in ("<i>Sky</i>", "<u>", "$a$", "<s>"))


def test_the_player_is_the_offline_lesson_in_a_frame(tmp_path):
    tree = dtviz.grow(AWKWARD, "Go")
    tree.write_lesson(tmp_path / "lesson.html")
    (page,) = re.findall(r'srcdoc="([^"]*)"></iframe>', tree.show()._repr_html_())
    assert html.unescape(page) == (tmp_path / "lesson.html").read_text(encoding="utf-8")


def test_images_say_what_they_need(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    with pytest.raises(dtviz.InputError, match=r"pip install.*images"):
        example("xor").write_image(tmp_path / "tree.png")
    with pytest.raises(dtviz.InputError, match=r"\.svg or \.png"):
        example("xor").write_image(tmp_path / "tree.jpg")
    result = CliRunner().invoke(main, ["tree", "--example", "xor", "--step", "2"])
    assert result.exit_code == 1 and "go with --format svg" in result.stderr
