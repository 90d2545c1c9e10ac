import csv
import html
import io
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings

import dtviz
from dtviz.export import outline
from dtviz.export.formats import FORMATS
from dtviz.tables import EXAMPLES
from tests.helpers import program

from .cases import AWKWARD, problems, staircase

SHOWN = [text.replace("\n", "\\n").replace("\x1b", "\\x1b") for text in AWKWARD]


@pytest.fixture(scope="module")
def tennis():
    return dtviz.grow(EXAMPLES["playtennis"].table, "PlayTennis")


@pytest.fixture(scope="module")
def awkward():
    return dtviz.grow(pd.DataFrame({"=R&D": AWKWARD, "y": AWKWARD}), "y", keep="all")


@pytest.fixture(scope="module")
def deep():
    return dtviz.grow(staircase(1100), "y", keep="all")


@settings(max_examples=25)
@given(problems())
def test_every_format_writes_every_tree(problem):
    tree = dtviz.grow(problem[0], **problem[1])
    texts = {key: tree.export(key) for key in FORMATS}
    assert json.loads(texts["json"]) == tree.to_dict()
    assert len(texts["text"].split("\n\n")[0].splitlines()) == texts["json"].count('"impurity"')
    assert 0 < len(texts["rules"].split("\n\n")[0].splitlines()) <= texts["text"].count(" -> ")


def test_text(tennis):
    assert str(tennis).splitlines()[:3] == [
        "PlayTennis  (9 Yes, 5 No; entropy 0.940, gain 0.247)",
        "Outlook = Sunny  (2 Yes, 3 No; entropy 0.971, gain 0.971)",
        "|   Humidity = High -> No  (3 No)",
    ]


@pytest.mark.parametrize("key", ["text", "rules"])
def test_control_characters_are_shown_not_obeyed(awkward, key):
    text = awkward.export(key)
    assert all(shown in text for shown in SHOWN)
    assert text.replace("\n", "").isprintable()


def test_rules_merge_bounds():
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": list("abbaa")})
    assert dtviz.grow(frame, "y", keep="all").export("rules").splitlines()[:4] == [
        "IF x <= 1.5 THEN y = a  (1 row, 100% pure)",
        "IF x is over 1.5, up to 3.5 THEN y = b  (2 rows, 100% pure)",
        "IF x > 3.5 THEN y = a  (2 rows, 100% pure)",
        "",
    ]
    stump = dtviz.grow(frame, "y", max_depth=0)
    assert stump.export("rules") == "ALWAYS y = a  (5 rows, 60% pure)\n"


@pytest.mark.parametrize("key", FORMATS)
def test_a_deep_tree_takes_bounded_room_for_each_node(deep, key):
    assert 1100 < len(deep.export(key)) < 2200 * 400


def test_json_of_a_deep_tree(deep):
    text, limit = deep.export("json"), sys.getrecursionlimit()
    sys.setrecursionlimit(10_000)
    try:
        assert json.loads(text) == deep.to_dict()
    finally:
        sys.setrecursionlimit(limit)


@pytest.mark.parametrize("key", ["rules", "python", "sql"])
def test_too_long_an_export_is_refused(tennis, monkeypatch, key):
    monkeypatch.setattr(outline, "MAX_CHARACTERS", 100)
    with pytest.raises(dtviz.InputError, match="depth limit"):
        tennis.export(key)


def test_candidates(tennis):
    lines = list(csv.DictReader(io.StringIO(tennis.export("candidates"))))
    root = [(r["column"], round(float(r["gain"]), 3), r["chosen"]) for r in lines[:4]]
    assert root == [
        ("Outlook", 0.247, "yes"),
        ("Humidity", 0.152, "no"),
        ("Wind", 0.048, "no"),
        ("Temperature", 0.029, "no"),
    ]
    assert {r["path"] for r in lines} == {"all rows", "Outlook = Sunny", "Outlook = Rain"}


def test_candidates_hold_no_formula(awkward):
    _, line = csv.reader(io.StringIO(awkward.export("candidates")))
    assert line[4:6] == ["'=R&D", "'=R&D"]


def test_graphviz_draws_the_text_as_typed(awkward):
    long = dtviz.grow(pd.DataFrame({"x": ["好" * 9000, "b"], "y": ["p", "q"]}), "y", keep="all")
    drawn = set()
    for tree in (awkward, long):
        source = tree.export("dot").encode()
        svg = subprocess.check_output([program("dot"), "-Tsvg"], input=source)
        drawn |= {text.text.strip() for text in ElementTree.fromstring(svg).findall(".//{*}text")}
    assert drawn >= {*SHOWN, "=R&D?"}


def test_mermaid_labels_hold_no_markup(awkward):
    labels = re.findall(r'"(.*?)"', awkward.export("mermaid"))
    lines = [line for label in labels for line in label.split("<br>")]
    assert lines
    assert not any(re.search(r"[<>&$`*_%|\\\[\]{}#;]", re.sub(r"#\d+;", "", x)) for x in lines)
    assert {html.unescape(re.sub(r"#\d+;", r"&\g<0>", line)) for line in lines} >= set(SHOWN)


@pytest.mark.parametrize("format", ["text", "dot", "mermaid"])
def test_the_branch_that_blanks_take_says_so(format):
    rows = dtviz.read_table(b"x,y\n1,a\n2,a\n8,b\n9,b\n,b\n")
    text = dtviz.grow(rows, "y", preset="cart").export(format)
    assert text.count(" 5 or blank") == text.count("blank") == 1
