"""Pictures for slides. The views that need a browser are drawn in tests/browser/test_export.py."""

import io
import re
import subprocess
import sys
from importlib.resources import files
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image

import dtviz
from dtviz.charts.palette import INK, PAPER, THEMED, rgb
from dtviz.cli import main
from dtviz.export.diagrams.image import DARK
from dtviz.tables import EXAMPLES
from tests.helpers import program

TENNIS = dtviz.grow(EXAMPLES["playtennis"].table, "PlayTennis")


def noise(rows):
    random = np.random.default_rng(1)
    return pd.DataFrame({"x": random.permutation(rows), "y": random.choice(["a", "b", "c"], rows)})


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Gives a Tree view's bytes, where there is no browser."""
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)

    def write(tree, format, **look):
        tree.write_image(tmp_path / f"tree.{format}", "tree", **look)
        return (tmp_path / f"tree.{format}").read_bytes()

    return write


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize(("orientation", "side"), [("horizontal", "height"), ("vertical", "width")])
def test_a_large_tree_has_every_leaf_and_grows_to_fit(written, orientation, side):
    svg = written(dtviz.grow(noise(300), "y", max_leaves=50), "svg", orientation=orientation)
    assert sum(text in ("a", "b", "c") for text in texts(svg)) == 50 + 3  # with the legend
    assert not any("leaves" in text for text in texts(svg))
    assert int(ElementTree.fromstring(svg).get(side)) > 1100


def test_a_picture_takes_a_title_and_class_names_and_says_its_part(written):
    look = {"title": "R&D <b>", "class_names": {"Yes": "Play"}, "part": ["Outlook = Sunny"]}
    said = texts(written(TENNIS, "svg", **look))
    assert {"R&D <b>", "Play", "Humidity?", "The part of the tree where Outlook = Sunny."} <= {
        *said
    }
    assert not {"Yes", "Wind?"} & {*said}
    assert "Yes" in texts(written(TENNIS, "svg"))
    for view in ("sunburst", "treemap", "tree"):
        figure = TENNIS.figure(view, theme="dark", **look).to_json()
        assert "where Outlook = Sunny" in figure and "Wind" not in figure
        assert DARK[INK] in figure and f'"{INK}"' not in figure


@pytest.mark.parametrize(("theme", "paper"), [("light", PAPER), ("dark", DARK[PAPER])])
def test_a_png_has_its_size_and_theme_and_its_letters(written, theme, paper):
    image = Image.open(io.BytesIO(written(TENNIS, "png", size=(900, 700), theme=theme, title="Hi")))
    assert image.size == (900, 700) and image.getpixel((2, 2))[:3] == rgb(paper)
    title = np.asarray(image.convert("L").crop((0, 0, 100, 60)), float)
    assert np.ptp(title) > 180


def test_a_pdf_has_text_in_our_typeface(written):
    pdf = written(TENNIS, "pdf", title="#panic() ≤ $x$")
    text = subprocess.run([program("pdftotext"), "-", "-"], input=pdf, capture_output=True).stdout
    assert all(word in text.decode() for word in ("Overcast", "#panic() ≤ $x$"))
    assert b"SourceSans" in pdf


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_a_letter_that_no_font_has_is_never_a_box(written, format):
    unassigned = "\u0378"
    with pytest.raises(dtviz.InputError, match=r"No font .* has “.*378"):
        written(TENNIS, format, title=f"é {unassigned}")


def test_a_file_of_a_huge_tree_is_refused_and_its_figure_is_folded(written):
    huge = dtviz.grow(noise(1500), "y")
    with pytest.raises(dtviz.InputError, match="over 1,000"):
        written(huge, "svg")
    assert any("leaves" in text for text in huge.figure("tree").data[0].text)
    assert "All rows" in texts(written(huge, "svg", step=3, orientation="horizontal"))


@pytest.mark.parametrize(
    ("look", "message"),
    [
        ({"size": (10, 10)}, "from 200 to 8000"),
        ({"size": "big"}, "as in 1280x720"),
        ({"theme": "blue"}, "light or dark"),
        ({"orientation": "up"}, "horizontal or vertical"),
        ({"class_names": {"Maybe": "?"}}, "Maybe"),
        ({"part": "Foggy"}, "“Outlook = Sunny”"),
        ({"part": ["Overcast", "High"]}, "ends before"),
        ({"colour": "red"}, "Use title"),
    ],
)
def test_a_bad_option_says_what_to_do(written, look, message):
    with pytest.raises(dtviz.InputError, match=message):
        written(TENNIS, "svg", **look)


def test_the_command_has_the_same_options():
    words = "tree --example weather --format svg --title Golf --orientation horizontal --part sunny"
    more = ["--size", "800x400", "--theme", "dark", "--class-names", "yes=Play"]
    svg = CliRunner().invoke(main, [*words.split(), *more]).stdout_bytes
    assert {"Golf", "Play", "humidity ≤ 77.5"} <= {*texts(svg)} and b"windy" not in svg
    assert b'width="800" height="400"' in svg and DARK[PAPER].encode() in svg


def test_the_dark_theme_is_the_player_s():
    sheets = (each for each in files("dtviz.stage").joinpath("player").iterdir())
    css = "".join(each.read_text("utf-8") for each in sheets if each.name.endswith(".css"))
    pairs = (re.search(rf"{name}: light-dark\((#\w+), (#\w+)\)", css) for name in THEMED.values())
    assert dict(pair.groups() for pair in pairs) == DARK
