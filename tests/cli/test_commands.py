import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import dtviz
from dtviz.cli import console, main
from dtviz.export.formats import FORMATS
from dtviz.learn.settings import OPTIONS
from dtviz.lesson import Lesson, Screen
from dtviz.lesson.keywords import LESSON_OPTIONS
from dtviz.lesson.saved import save
from dtviz.tables import EXAMPLES, Reading

CSV = 'Size,"Shape, rough",Colour,Label\n1,a,red,no\n2,b,red,no\n3,a,?,yes\n4,b,blue,yes\n'
COMMAND = [sys.executable, "-c", "from dtviz.cli import main; main()"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(CSV)
    (tmp_path / "s.dtviz.json").write_bytes(save(Lesson.example("iris"), Screen(step=4)))
    return tmp_path


@pytest.fixture
def served(monkeypatch):
    calls = []
    launch = SimpleNamespace(serve=lambda start, **rest: calls.append((start, rest)))
    monkeypatch.setitem(sys.modules, "dtviz.ui.host.launch", launch)
    return calls


def run(*args, stdin=None):
    return CliRunner().invoke(main, args, input=stdin, catch_exceptions=False)


@pytest.mark.parametrize("key", FORMATS)
def test_each_format_is_the_one_python_gives(key):
    result = run("tree", "--example", "playtennis", "--format", key)
    assert result.stdout_bytes.decode() == dtviz.grow(EXAMPLES["playtennis"].table).export(key)


def test_notes_and_a_guessed_target_go_to_stderr():
    result = run("tree", "-", "--format", "json", "--candidates", stdin=CSV)
    assert "candidates" in json.loads(result.stdout)["root"]
    assert "read as missing" in result.stderr and result.stderr.count("guessed to be “Label”") == 1


def test_the_output_file_sets_the_format(folder):
    assert run("tree", "t.csv", "-o", "out.py").stdout == ""
    assert "def predict(row):" in (folder / "out.py").read_text(encoding="utf-8")
    run("tree", "t.csv", "-o", "out.csv")
    assert (folder / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfnode,path")


def test_every_option_has_a_flag():
    text = run("tree", "--help").stdout
    assert OPTIONS and Reading.__struct_fields__
    assert all(f"--{n.replace('_', '-')}" in text for n in [*OPTIONS, *Reading.__struct_fields__])


def test_flags_become_the_lesson(served):
    flags = "--preset binary --max-depth none --min-gain 0.1 --log-base e --no-collapse --keep all"
    flags += " --categorical Size,colour --missing best_side --missing-markers blue,x --header 1"
    more = ["--ignore", "Shape, rough", "--ignore", "Size", "--choices", '{"column": "Colour"}']
    run("app", "t.csv", *flags.split(), *more, "--kinds", "Size=category", "--no-merge-case")
    lesson, _ = served[0][0]
    assert (lesson.ignore, lesson.keep) == (("Shape, rough", "Size"), "all")
    assert (lesson.categorical, lesson.choices[0].column) == (("Size", "Colour"), "Colour")
    assert lesson.overrides == {
        "max_depth": None,
        "min_gain": 0.1,
        "log_base": "e",
        "collapse": False,
        "missing": "best_side",
    }
    assert lesson.table.kinds["Size"] == "category"
    assert lesson.table.categories("Colour").categories.tolist() == ["red", "?"]


def test_the_app_is_the_default(served):
    run()
    run("--port", "8600", "--no-browser", "--host", "localhost", "--allow-host", "class.example")
    run("--max-depth", "1")
    usual = {"port": None, "browser": True, "host": "127.0.0.1", "allowed_hosts": ()}
    usual |= {"allowed_origins": (), "base_path": ""}
    asked = usual | {"port": 8600, "browser": False, "host": "localhost"}
    assert served[:2] == [(None, usual), (None, asked | {"allowed_hosts": ("class.example",)})]
    assert served[2][0][0].keywords() == {"target": "PlayTennis", "max_depth": 1}


def test_flags_go_on_top_of_a_ready_lesson(served):
    run("s.dtviz.json", "--criterion", "gini")
    lesson, screen = served[0][0]
    assert (lesson.overrides, screen.step) == ({"max_depth": 3, "criterion": "gini"}, 4)
    assert run("tree", "--example", "hours_played", "--target", "outlook").exit_code == 0


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("tree", "FILE or an --example"),
        ("tree absent.csv", "Cannot open"),
        ("tree .", "Cannot open"),
        ("tree t.csv --target Lable", "no column “Lable”"),
        ("tree t.csv --max-depth 1.5", "--max-depth must be a whole number"),
        ("tree t.csv --alpha nan", "--alpha must be a number"),
        ("tree t.csv --preset oak", "--preset must be one of"),
        ("tree t.csv --choices {", "--choices must be JSON"),
        ("tree t.csv --choices [1]", "manual choice is wrong"),
        ("tree t.csv --kinds Size", "Zip=category"),
        ("tree t.csv --candidates", "--format json"),
        ("tree t.csv -o no/out.txt", "Cannot write"),
        ("tree t.csv -o ./t.csv", "is the input file"),
        ("tree s.dtviz.json --header 2", "already read"),
        ("app --example hours_played --preset c45", "predicts classes"),
    ],
)
def test_a_mistake_is_one_line(args, message, served):
    result = run(*args.split())
    (line,) = [line for line in result.stderr.splitlines() if not line.startswith("Note: ")]
    assert (result.exit_code, result.stdout, served) == (1, "", [])
    assert line.startswith("Error: ") and message in line


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "tree" in result.stdout and "click" in result.stderr
    assert "pandas" not in result.stderr and "streamlit" not in result.stderr


def test_a_closed_pipe_is_quiet():
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [*COMMAND, "tree", "--example", "iris"]
    result = subprocess.run(command, stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert result.stderr == b""


@pytest.mark.parametrize(("terminal", "shown"), [(True, b"\\u597d"), (False, "好".encode())])
def test_a_console_that_is_not_utf8(terminal, shown, folder, monkeypatch):
    with (folder / "console").open("w", encoding="cp1252") as stdout:
        monkeypatch.setattr(stdout, "isatty", lambda: terminal)
        monkeypatch.setattr(sys, "stdout", stdout)
        console.deliver("好", None)
    assert (folder / "console").read_bytes() == shown


@pytest.mark.parametrize(
    "words",
    [
        *(f"tree -o a.{end}" for end in ("jpg", "EPS", "html", "xlsx", "tex", "dtviz.json")),
        "tree --format sql -o a.png",
        "tree --format png -o a.svg",
        "tree --format svg -o a.txt",
        "tree --format rules -o a.json",
        "lesson -o a.pdf",
    ],
)
def test_a_name_that_says_another_format_is_refused(words, folder):
    result = CliRunner().invoke(main, [*words.split(), "--example", "xor"])
    assert result.exit_code == 1 and "End its name in" in result.stderr
    assert not list(folder.glob("a.*"))


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("-o a.gv", "digraph"),
        ("-o a.out", "PlayTennis  ("),
        ("-o a", "PlayTennis  ("),
        ("--format mermaid -o a.md", "flowchart"),
        ("--format rules -o a.rules", "IF"),
    ],
)
def test_a_name_that_says_this_format_or_none_is_written(words, start, folder):
    assert (
        CliRunner().invoke(main, ["tree", *words.split(), "--example", "playtennis"]).exit_code == 0
    )
    written = (folder / words.split()[-1]).read_text()
    assert written.startswith(start)


COUNTS = "x,n,set,y\na,3,train,p\na,2,,q\nb,4,train,p\nb,1,,q\na,2,test,q\nb,1,val,p\nb,5,,p\n"
KEYWORDS = {
    "weights": ("n", "n"),
    "class_weights": ("q=4", {"q": 4}),
    "positive": ("p", "p"),
    "cutoff": ("30%", 0.3),
    "validation_rows": ("1, 3-4", [1, 3, 4]),
    "test_rows": ("2", [2]),
    "set_column": ("set", "set"),
    "class_names": ("p=Kept,q=Lost", {"p": "Kept", "q": "Lost"}),
}


@pytest.mark.parametrize("name", LESSON_OPTIONS)
def test_each_keyword_about_rows_and_classes_is_a_flag(name):
    (text, value), table = KEYWORDS[name], dtviz.read_table(COUNTS.encode())
    flag = f"--{name.replace('_', '-')}"
    result = run("tree", "-", "--target", "y", "--format", "json", flag, text, stdin=COUNTS)
    assert json.loads(result.stdout) == dtviz.grow(table, "y", **{name: value}).to_dict()
    assert json.loads(result.stdout) != dtviz.grow(table, "y").to_dict()


def figures_of(result):
    return {name: float(value) for name, value in map(str.split, result.stdout.splitlines())}


def test_score_takes_the_test_rows_or_a_second_file(folder):
    flags = "score", "-", "--target", "y", "--weights", "n", "--set-column", "set"
    own = run(*flags, stdin=COUNTS)
    assert (figures_of(own)["rows"], figures_of(own)["accuracy"]) == (2, 0)
    assert "test rows" in own.stderr and "answers p for every row" in own.stderr

    (folder / "new.csv").write_text("Y,x,n\nq,a,3\np,a,1\np,b,4\n,b,9\n")
    found = figures_of(run(*flags, "--cutoff", "0.3", "--rows", "new.csv", stdin=COUNTS))
    assert [found[name] for name in ("rows", "accuracy", "precision")] == [8, 7 / 8, 3 / 4]
    table = dtviz.read_table(COUNTS.encode())
    tree = dtviz.grow(table, "y", weights="n", set_column="set", cutoff=0.3)
    assert found == pytest.approx(tree.score(dtviz.read_table("new.csv")))

    refused = run(*flags, "--rows", "t.csv", stdin=COUNTS)
    assert refused.exit_code == 1 and "no column “y”" in refused.stderr
