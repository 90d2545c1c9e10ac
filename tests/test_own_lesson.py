"""A title, a notation and notes, by every way in and out."""

import io
import re
import shlex
import zipfile
from dataclasses import replace
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import msgspec
import pytest
from click.testing import CliRunner

import dtviz
from dtviz import InputError
from dtviz.charts.views import Views
from dtviz.cli import main
from dtviz.export.formats import FORMATS
from dtviz.export.worksheet.content import Worksheet
from dtviz.lesson.authored import as_notation
from dtviz.lesson.saved import open_saved
from dtviz.stage.stage import Stage
from dtviz.tables import EXAMPLES
from dtviz.tables.edit import rename_column
from dtviz.teach.questions.asking import questions_of
from dtviz.ui import link, workspace
from dtviz.ui.pages.grow.author import Written, form, reminder, write
from dtviz.ui.workspace import Workspace
from tests.helpers import model_of, stage_of, text_of

TENNIS = EXAMPLES["playtennis"].table
TITLE = r"R&D <b>50%</b> $x_1$ \alpha {#~}"


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


@pytest.mark.parametrize(
    ("given", "held"),
    [("ig h", "H, IG"), (["Ent"], "Ent"), ("Info,Gain", "Info"), ("Entropy", ""), (None, "")],
)
def test_a_notation_is_either_symbol_or_both(given, held):
    assert as_notation(given) == held


@pytest.mark.parametrize(
    ("keywords", "said"),
    [
        ({"notation": "E"}, "Entropy, H, Info or Ent"),
        ({"notation": "H, Ent"}, "one of each"),
        ({"title": "x" * 81}, "80 characters"),
        ({"title": ["x"]}, "must be text"),
        ({"step_notes": {16: "x"}}, "from 0 to 15"),
        ({"step_notes": {"end": "x"}}, "also -1"),
        ({"step_notes": {1: 2}}, "must be text"),
        ({"step_notes": {1: "x" * 2001}}, "2,000 characters"),
        ({"step_notes": ["x"]}, "One looks like"),
    ],
)
def test_bad_input_says_what_to_do(keywords, said):
    with pytest.raises(InputError, match=said):
        dtviz.grow(TENNIS, "PlayTennis", **keywords)


def test_python_writes_changes_and_saves_them(tmp_path):
    first = dtviz.grow(
        TENNIS, "PlayTennis", title="One\ntwo\0", step_notes={0: "a", 2: "b", -1: "c"}
    )
    second = first.annotate(notation="h", step_notes={2: "", 15: "d"})
    second.annotate(step_notes={2: "e"}, detail="split").save(path := tmp_path / "t.dtviz.json")
    lesson = open_saved(path.read_bytes())[0]
    assert (lesson.title, lesson.notation) == ("One two", "H")
    notes = [(note.text, note.phase) for note in lesson.step_notes]
    assert notes == [("a", "question"), ("d", "done"), ("e", "split")]
    assert str(dtviz.load(path)) == str(first) == str(dtviz.grow(TENNIS, "PlayTennis"))


def test_the_stage_and_the_practice_use_the_notation():
    stage = stage_of("playtennis", notation="Ent, IG")
    node, compare, split = (stage.part(f"frame/phase/0/{number}") for number in (1, 2, 3))
    assert "the entropy (Ent) is 0.940" in node["sentence"] and "IG of 0.247" in split["sentence"]
    assert "Ent 0.940" in text_of(compare["panel"]) and "IG 0.247" in text_of(compare["panel"])
    working = text_of(str(stage.part(compare["pane"])))
    assert "Ent left =" in working and "IG =" in working and "Gain" not in working
    toy = Stage(Views(stage.model), toy=True).part("frame/phase/0/1")["panel"]
    assert "Ent =" in text_of(toy)
    asked = msgspec.json.encode(list(questions_of(stage.model))).decode()
    assert "entropy (Ent)" in asked and not re.search("Gain|information gain", asked)


def test_other_criteria_keep_their_symbols():
    scores = Worksheet(model_of("playtennis", preset="cart", notation="H, IG")).scores
    assert scores[1:] == ["Gini left", "Gain"]


@pytest.mark.parametrize("source", [("--example", "playtennis"), ("--seed", 3, "--count", 2)])
def test_worksheets_and_quizzes_take_the_flags(source, tmp_path):
    def written(command, name, *more):
        run(command, *source, "--title", TITLE, "--notation", "H,IG", "-o", tmp_path / name, *more)
        return (tmp_path / name).read_bytes()

    page = written("worksheet", "s.html", "--solution").decode()
    assert TITLE in text_of(page) and "<b>50%" not in page
    assert "H left =" in page and "IG =" in page and not re.search("(Entropy|Gain) =", page)
    tex = written("worksheet", "s.tex").decode()
    assert r"R\&D \textless{}b\textgreater{}50\%" in tex and r"\alpha" not in tex
    assert r"\mathrm{H}" in tex and "H left & IG" in tex
    moodle = " ".join(ElementTree.fromstring(written("quiz", "q.xml")).itertext())
    assert "top/R D b 50 b x_1 alpha" in moodle and "H left" in moodle and "Gain" not in moodle
    with zipfile.ZipFile(io.BytesIO(written("quiz", "q.zip"))) as bank:
        titles = [
            each.get("title", "")
            for name in bank.namelist()
            for each in ElementTree.fromstring(bank.read(name)).iter()
        ]
    assert any(title.startswith("R D b 50") for title in titles)


def test_a_worksheet_names_its_title_and_notation_but_no_note():
    notes = [{"text": "Secret", "phase": "done"}]
    model = model_of("playtennis", title=TITLE, notation="H", step_notes=notes)
    command = Worksheet(model).command
    assert shlex.split(command)[-4:] == ["--title", TITLE, "--notation", "H"]
    assert "Secret" not in command


def test_the_lesson_command_takes_the_flags_and_tells_of_a_note_left_out(tmp_path):
    saved, page = tmp_path / "t.dtviz.json", tmp_path / "t.html"
    dtviz.grow(TENNIS, "PlayTennis", title="Old", step_notes={14: "Gale."}).save(saved)
    said = run("lesson", saved, "--max-depth", 1, "--title", TITLE, "--notation", "H", "-o", page)
    assert "“Gale.” is not shown" in said.stderr
    assert "<title>R&amp;D &lt;b&gt;50%" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("format", [*FORMATS, "svg"])
def test_the_tree_command_gives_the_one_answer_advice_once(format):
    result = run("tree", "--example", "fraud", "--max-depth", 1, "--format", format, "-o", "-",
                 *(["--view", "tree"] if format == "svg" else []))  # fmt: skip
    assert (result.stdout + result.stderr).count("To find the others, try") == 1


@pytest.fixture
def work():
    work = Workspace.of_example("playtennis")
    work.settle()
    return work


def wrote(work, step, **written):
    work.screen = msgspec.structs.replace(work.screen, step=step)
    write(work, work.stage, Written(**written))
    work.settle()


def note_at(work, step):
    return work.stage.part(f"frame/phase/0/{step}")["guide"]


def test_writing_grows_nothing_and_is_undone_in_one(work, monkeypatch):
    work.start_guide("entropy")
    work.settle()
    guides = note_at(work, 2)
    monkeypatch.setattr(workspace, "fit", lambda *_: pytest.fail("The tree was grown again"))
    wrote(work, 2, note="Mine.", title="Week 3", notation=["H", "Gain"])
    assert note_at(work, 2) == f"{guides} Mine." and (work.screen.step, work.news) == (2, [])
    assert work.file_stem == "Week-3"
    work.undo()
    work.settle()
    assert (note_at(work, 2), work.model.lesson.title, work.lesson.notation) == (guides, "", "")


def test_notes_follow_renamed_columns(work):
    wrote(work, 14, note="Gale.")
    for old, new in (("Wind", "Air"), ("PlayTennis", "Play")):
        work.change_table(rename_column(work.lesson.table, old, new), {old: new})
        work.settle()
    assert note_at(work, 14) == "Gale." and not reminder(work.model)


def test_a_note_without_a_step_is_listed_as_text_and_can_be_deleted(work):
    wrote(work, 14, note=TITLE)
    work.change(replace(work.lesson, overrides={"max_depth": 1}))
    work.settle()
    assert reminder(work.model) == "1 note has no step in this tree"
    assert TITLE in text_of(form(work.model)) and "<b>" not in form(work.model)
    wrote(work, 0, others={0: ""})
    assert not work.lesson.step_notes and not reminder(work.model)


def test_another_table_keeps_the_notation_and_says_where_the_notes_are(work):
    wrote(work, 1, note="Mine.", title="Week 3", notation=["Info"])
    work.start_example("xor")
    work.settle()
    assert (work.lesson.title, work.lesson.notation, work.lesson.step_notes) == ("", "Info", ())
    assert "Undo" in work.news[0]
    work.undo()
    work.settle()
    assert note_at(work, 1) == "Mine."


@pytest.mark.parametrize("start", [{"example": "xor"}, {"guide": "entropy"}])
def test_a_link_carries_the_title_and_the_notation(start):
    query = start | {"title": "12 & true", "notation": "H, IG"}
    assert dict(parse_qsl(link.to_query(link.from_query(query)))) == query
