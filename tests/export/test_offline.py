import base64
import gzip
import html
import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import dtviz
from dtviz.charts.views import Views
from dtviz.cli import main
from dtviz.export.offline import crawl
from dtviz.export.offline.lesson_page import to_html
from dtviz.lesson import Lesson, Screen, fit
from dtviz.stage.stage import DETAILS, Stage, encode
from dtviz.tables import as_table, edit
from dtviz.teach.guides import GUIDES
from dtviz.teach.questions.asking import questions_of

PACKER_OWN = {"redrawable": None, "like": None}


def unpacked(page):
    """The opening, and every part by its key."""
    found = dict(re.findall(r'id="(contents|bundle-\d+)">([^<]*)<', page))
    held = {name: json.loads(gzip.decompress(base64.b64decode(x))) for name, x in found.items()}
    bundles = [
        zip(k, held[f"bundle-{i}"], strict=True) for i, k in enumerate(held["contents"]["keys"])
    ]
    parts = {key: part for each in bundles for key, part in each}

    def whole(part):
        return whole(parts[part["like"]]) | part if "like" in part else part

    own = {key: whole(part) for key, part in parts.items() if not key.startswith("step/")}
    return held["contents"]["opening"], own


def noisy(rows, **settings):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "x": random.uniform(1000, 9000, rows).round(3),
            "kind": random.choice(list("abcd"), rows),
            "y": random.choice(["on", "off"], rows),
        }
    )
    return fit(Lesson.of(as_table(frame), "y", **settings))


@pytest.mark.parametrize("with_rows", [True, False])
@pytest.mark.parametrize(
    "make",
    [
        lambda: fit(Lesson.example("hours_played")),
        lambda: noisy(90, preset="c45"),
        lambda: noisy(90, preset="cart", max_depth=2, choices=[{"column": "kind"}]),
        lambda: noisy(40, preset="cart", max_depth=3, prune="cost_complexity", alpha=0.05),
        lambda: noisy(9, ignore=["x", "kind"]),
    ],
)
def test_every_control_leads_to_the_part_that_the_app_shows(make, with_rows):
    model = make()
    opening, parts = unpacked(to_html(model, with_rows=with_rows))
    stage = Stage(Views(model, with_rows=with_rows))
    wanted = set()
    for detail in DETAILS:
        for ask in (0, 1):
            steps = len(stage.steps(detail, bool(ask)))
            wanted |= {f"frame/{detail}/{ask}/{n}" for n in range(steps + 1)}
            wanted |= {f"node/{detail}/{ask}/{node}" for node, _ in model.grown.walk()}
    parts.pop("practice/run", None)
    for key, part in parts.items():
        text = encode(stage.part(key)).decode()
        # Regions fill any box, so every size has the crumbs of the usual one.
        apart = PACKER_OWN | ({"crumbs": None} if re.match("sized/.*/regions", key) else {})
        assert part | apart == json.loads(text) | apart
        closed = re.sub(r"^open/\d+/", "", key)
        wanted |= {f"open/{node}/{closed}" for node in part.get("opens", ())}
        assert "data-action" not in text
        wanted |= set(re.findall(r'"((?:pane|tab/(?!try))[\w/-]*/[\w-]+)\\?"', text))
        if "state" in part:
            wanted |= {f"picture/{view}/{part['state']}" for view in opening["views"]}
        if part.get("redrawable"):
            wanted |= {f"sized/{size}/picture/tree/{part['state']}" for size in ("wide", "phone")}
        trials = re.findall(r'data-trial=\\"(\d+)', text)
        wanted |= {"tab/try/{}/{}/".format(*key.split("/")[2:4]) + index for index in trials}
    assert wanted and wanted <= set(parts)


def test_without_rows_no_cell_is_in_the_file():
    model = noisy(60, preset="cart", max_depth=2)
    cells = [str(x) for x in model.lesson.table.frame["x"]]

    def found(with_rows):
        page = to_html(model, with_rows=with_rows)
        text = page + json.dumps(unpacked(page))
        return [cell for cell in cells if cell in text]

    assert found(True) == cells
    assert found(False) == []


def test_too_many_thresholds_leave_the_best_and_say_so(monkeypatch):
    monkeypatch.setattr(crawl, "MOST_TRIALS_EACH", 10)
    _, parts = unpacked(to_html(noisy(50, preset="cart", max_depth=1), with_rows=True))
    tab = parts["tab/thresholds/0/0"]
    assert "The best of 49 tried" in tab["html"] and "dt-sides" in tab["html"]
    assert not re.search("<input|<button|customdata", json.dumps(tab))
    assert "tab/try/0/0/0" not in parts


@pytest.mark.parametrize("settings", [{"preset": "cart"}, {"prune": "pessimistic"}])
def test_a_large_lesson_has_every_step_and_tells_small_nodes_in_brief(monkeypatch, settings):
    for name, value in {"MOST_IN_FULL": 10, "MOST_REDRAWN": 5, "IN_FULL_OF_LARGE": 2}.items():
        monkeypatch.setattr(crawl, name, value)
    model = noisy(50, **settings)
    page = to_html(model, Screen(detail="candidate", view="treemap"), with_rows=True)
    (opening, parts), stage = unpacked(page), Stage(Views(model))
    assert opening["detail"] == "phase" and 'value="candidate"' not in page
    assert "told in brief" in opening["slots"]["status"]
    told = []
    for story in ("split/0", "split/1", "phase/0", "phase/1"):
        for number in range(stage.part(f"frame/{story}/0")["steps"] + 1):
            frame, own = parts[key := f"frame/{story}/{number}"], stage.part(key)
            assert all(frame[name] == own[name] for name in ("headline", "sentence", "panel"))
            working = parts[frame["pane"]]["tabs"][0]
            assert working == stage.part(frame["pane"])["tabs"][0]
            assert all(f"frame/{other}/{n}" in parts for other, n in frame["numbers"].items())
            pictures = {v: parts[f"picture/{v}/{frame['state']}"] for v in opening["views"]}
            assert "like" not in pictures["treemap"]
            told += [pictures["tree"]["legend"], *(str(parts[p]) for _, p in frame["candidates"])]
    assert any("grows only the Treemap view" in text for text in told)
    assert any(crawl.NO_WORKING in text for text in told)
    for key, part in parts.items():
        closed = re.sub(r"^open/\d+/", "", key)
        assert all(f"open/{node}/{closed}" in parts for node in part.get("opens", ()))
        assert all(tab["key"] in parts for tab in part.get("tabs", ()) if "key" in tab)


def test_a_big_tree_is_refused_before_any_work():
    with pytest.raises(dtviz.InputError, match=r"too big.*the limit is 1,\d+"):
        to_html(noisy(5000, preset="cart"), progress=lambda *_: pytest.fail("work began"))


def test_200_nodes_take_under_10_mb(shared, tmp_path):
    table = dtviz.read_table(shared / "real" / "titanic.csv")
    dtviz.grow(table, "Survived", preset="cart", max_leaves=101).write_lesson(
        tmp_path / "a.html", with_rows=True
    )
    assert (tmp_path / "a.html").stat().st_size < 10_000_000


def test_a_guides_notes_come_along_while_they_are_true():
    guide = next(guide for guide in GUIDES.values() if guide.next)
    screen = Screen(step=4, guide=guide.key)
    opening, parts = unpacked(to_html(fit(guide.lesson()), screen))
    assert opening["noteLines"] and opening["step"] == 0
    first, last = (parts[f"frame/phase/0/{end(guide.notes)}"]["guide"] for end in (min, max))
    assert first == guide.notes[min(guide.notes)]
    assert last.endswith("The next part is in the app.")
    assert not unpacked(to_html(noisy(9), screen))[0]["noteLines"]


def has_rows(page):
    return any(key.startswith("tab/rows") for key in unpacked(page)[1])


@pytest.mark.parametrize(
    ("words", "with_rows"),
    [
        ("--example xor", True),
        ("--example xor --no-rows", False),
        ("own.csv", False),
        ("own.csv --no-rows", False),
        ("own.csv --with-rows", True),
    ],
)
def test_the_command_says_what_the_file_holds(words, with_rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.csv").write_text("size,ripe\n1,no\n2,no\n9,yes\n")
    result = CliRunner().invoke(main, ["lesson", *words.split(), "-o", "a.html"])
    assert ("contains the table's rows" if with_rows else "no rows") in result.stderr
    assert has_rows((tmp_path / "a.html").read_text(encoding="utf-8")) == with_rows


def test_an_edited_example_is_the_users_own():
    example = Lesson.example("playtennis")
    edited = replace(example, table=edit.set_cell(example.table, 0, "Outlook", "Foggy"))
    assert has_rows(to_html(fit(example))) and not has_rows(to_html(fit(edited)))


@pytest.mark.parametrize("preset", ["id3", "cart"])
def test_by_default_no_number_of_a_single_row_is_in_a_lesson_or_a_notebook(preset, tmp_path):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "age": random.uniform(20, 60, 40).round(3),
            "grade": ["low", "high"] * 20,
            "team": ["alone", *random.choice([*"abc"], 39)],
        }
    )
    frame["pay"] = (random.uniform(100, 200, 40) + 600 * (frame["grade"] == "high")).round(3)
    cells = {*frame["age"], *frame["pay"]}
    tree = dtviz.grow(frame, "pay", preset=preset, max_depth=1)

    def found(**asked):
        tree.write_lesson(tmp_path / "a.html", **asked)
        page = (tmp_path / "a.html").read_text(encoding="utf-8")
        assert page in html.unescape(tree.show(**asked)._repr_html_())
        text = json.dumps(unpacked(page)) + tree._repr_html_()
        return cells & set(map(float, re.findall(r"\d+\.\d+", text)))

    assert found(with_rows=True) == cells
    assert found() == set()


def practice(model, with_rows):
    return unpacked(to_html(model, with_rows=with_rows))[1]["practice/run"]["questions"]


def test_practice_has_the_practise_pages_questions_and_ranges():
    model = fit(Lesson.example("golf"))
    held, asked = practice(model, True), list(questions_of(model))
    assert len(held) == len(asked) > 15
    for own, question in zip(held, asked, strict=True):
        assert question.prompt in html.unescape(own["asking"]["above"])
        assert [(r["low"], r["high"], r["tone"]) for r in own["ranges"]] == [
            (r.low, r.high, r.tone) for r in question.ranges
        ]
        assert "dt-working" in own["revealed"]["below"]
        assert "dt-working" not in own["asking"]["below"]


@pytest.mark.parametrize("target", ["grade", "pay"])
def test_without_rows_the_questions_hold_counts_and_no_cell(target):
    random = np.random.default_rng(2)
    frame = pd.DataFrame(
        {
            "age": random.uniform(20, 60, 16).round(3),
            "team": ["alone", *"abc" * 5],
            "grade": ["low"] * 8 + ["high"] * 8,
            "pay": random.uniform(100, 200, 16).round(3) + np.repeat([0, 600], 8),
        }
    )
    model = fit(Lesson.of(as_table(frame), target, max_depth=1))
    cells = np.array([*frame["age"], *frame["pay"]])

    def found(with_rows):
        questions = practice(model, with_rows)
        numbers = np.array(re.findall(r"\d+\.\d+", json.dumps(questions)), float)
        near = np.abs(cells[:, None] - numbers).min(axis=1) < 1e-4
        return questions, int(near.sum())

    assert found(True)[1] == len(cells)
    questions, leaked = found(False)
    assert leaked == 0 and len(questions) >= 4
    assert all("counted for you" in question["evidence"] for question in questions)
