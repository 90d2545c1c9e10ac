import html
import math
import re
import shlex
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from dtviz.cli import main
from dtviz.errors import InputError
from dtviz.export.worksheet.content import Worksheet
from dtviz.export.worksheet.printing import sheets_of, write_sheets
from dtviz.learn.prune.pessimistic import estimated_errors
from dtviz.lesson import Lesson, fit
from dtviz.tables import read_table
from dtviz.teach.class_set import class_set
from dtviz.teach.exercises import Recipe
from tests.helpers import AWKWARD, awkward_csv, model_of, text_of

VARIED = [
    ("golf", {}),
    ("hours_played", {"prune": "cost_complexity", "alpha": 1}),
    ("loan_default", {"max_leaves": 3}),
    ("play_outside", {"preset": "binary", "criterion": "error"}),
    ("weather", {"prune": "reduced_error", "test_share": 0.2, "log_base": "e"}),
    ("x,y / 1,a", {}),
]


def varied_sheets():
    return [Worksheet(model_of(key, **settings)) for key, settings in VARIED]


@pytest.mark.parametrize("format", ["html", "tex"])
def test_only_the_solution_holds_the_answers(format):
    sheets = [Worksheet(model_of("playtennis"))]
    sheet, solution = (write_sheets(sheets, format, solved) for solved in (False, True))
    for answer in ("0.940", "0.247", "0.571", "Outlook = Sunny", "Humidity?"):
        assert answer in solution and answer not in sheet
    assert "Overcast" in sheet


def test_html_keeps_text_as_text_and_asks_for_nothing():
    page = write_sheets([Worksheet(model_of(awkward_csv()))], "html", solution=True)
    cells = [html.unescape(cell) for cell in re.findall("<td>([^<]*)</td>", page)]
    assert set(AWKWARD) <= set(cells)
    assert not re.search(r"<low>|<i>0|https?:|src=|href=|url\(|<script", page)


def test_the_rules_state_the_settings_and_the_solution_prunes():
    text = text_of(write_sheets(varied_sheets(), "html", solution=True))
    for said in ("Threshold penalty.", "Leaf limit: 3.", "kept for testing", "Pruning: the root"):
        assert said in text


def test_a_sheet_defines_each_formula_that_its_solution_uses():
    sheets = varied_sheets()
    used = [
        (formula.name, {line.name for line, _ in sheet.definitions})
        for sheet in sheets
        for section in sheet.sections
        for part in section.parts
        for formula in part.formulas
    ]
    assert {"Less penalty", "Split info", "Rise per leaf"} <= {name for name, _ in used}
    # These are sums of what is defined, which the rules describe in words.
    sums = {"As a leaf", "As a subtree", "Heaviest branch, given all rows", "Known rows"}
    assert {name for name, defined in used if name not in defined} <= sums


@pytest.mark.parametrize("confidence", [0.25, 0.05])
def test_the_printed_bound_gives_the_estimated_errors_of_the_solution(confidence):
    sheet = Worksheet(model_of("golf", confidence=confidence))
    (none, _), (some, letters), *_ = (each for each in sheet.definitions if each[0].name == "U")

    def value(formula, **known):
        text = formula.terms[0].replace(r"\,\surd", "*sqrt").replace("^", "**")
        text = re.sub(r"(?<=[\df])(?=[n(])", "*", text).replace("{", "(").replace("}", ")")
        return eval(text, {"sqrt": math.sqrt}, known)

    z = float(re.search(r"z = ([\d.]*\d)", letters)[1])
    for n, e in [(3, 0), (5, 2), (14, 5)]:
        bound = value(some, n=n, f=(e + 0.5) / n, z=z) if e else value(none, n=n)
        assert n * bound == pytest.approx(estimated_errors(n, e, confidence), abs=0.0005)


def made_again(page, tmp_path, table=None):
    command = shlex.split(html.unescape(re.search("<code>(.*?)</code>", page)[1]))
    words = {"TABLE": str(table), "sheet.html": str(tmp_path / "sheet.html")}
    assert CliRunner().invoke(main, [words.get(word, word) for word in command[1:]]).exit_code == 0
    return (tmp_path / "sheet.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("solution", [False, True])
@pytest.mark.parametrize(
    "asked",
    [
        Recipe(),
        Recipe(3, method={"criterion": "variance"}, outcome="number"),
        Recipe(9, "loan", 14, 2, 1, 3, True, {"preset": "cart", "min_rows_leaf": 2}),
        Recipe(4, rows=16, method={"preset": "c45", "collapse": False, "min_rows_branch": None}),
    ],
)
def test_the_printed_command_makes_the_sheet_again(asked, solution, tmp_path):
    page = write_sheets(sheets_of(class_set(asked, 1)), "html", solution)
    assert made_again(page, tmp_path) == page


def test_a_sheet_on_ones_own_table_prints_its_settings(tmp_path):
    (table := tmp_path / "t.csv").write_text("my x,z,y\n1,p,a\n2,q,a\n3,p,b\n4,q,b\n")
    lesson = Lesson.of(
        read_table(table.read_bytes(), name="t.csv"), "y", preset="cart", ignore="my x", max_depth=1
    )
    page = write_sheets([Worksheet(fit(lesson))], "html")
    assert made_again(page, tmp_path, table) == page


def test_a_sheet_states_counts_weights_and_given_rows(tmp_path):
    (table := tmp_path / "t.csv").write_text("x,n,y\np,6,a\np,1,b\nq,1,a\nq,4,b\np,2,a\nq,2,b\n")
    given = {"class_weights": {"b": 2}, "cutoff": 0.3, "positive": "b", "validation_rows": [5, 6]}
    read = read_table(table.read_bytes(), name="t.csv")
    lesson = Lesson.of(read, "y", weights="n", prune="pre_pruning", **given)
    page = write_sheets([Worksheet(fit(lesson))], "html", solution=True)
    said = ("Row x n y", "under “n”", "b × 2", "is 0.3 or more", "Rows 5, 6 do not", "the split =")
    assert [each for each in said if each not in text_of(page)] == []
    assert made_again(page, tmp_path, table) == page


def test_a_class_set_is_numbered():
    page = write_sheets(sheets_of(class_set(Recipe(7), 3)), "html")
    assert re.findall(r"Worksheet (\d).*?\(seed (\d)\)", page) == [
        ("1", "7"),
        ("2", "8"),
        ("3", "9"),
    ]


def test_a_large_table_is_refused():
    with pytest.raises(InputError, match="room for 150 rows"):
        Worksheet(model_of("penguins"))


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="no LaTeX")
@pytest.mark.parametrize("solution", [False, True])
def test_latex_compiles_and_prints_text_as_typed(tmp_path, solution):
    more = [r"\input{x}", "~^#", "a--b", "]x[", "é≤"]
    source = awkward_csv() + "".join(f"{value},k\n" for value in more)
    sheets = [Worksheet(model_of(source)), *varied_sheets()]
    (tmp_path / "a.tex").write_text(write_sheets(sheets, "tex", solution), encoding="utf-8")

    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout

    run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex")
    printed = run("pdftotext", "a.pdf", "-").decode().replace(" ", "")
    assert [
        value for value in ["R&D", *AWKWARD, *more] if value.replace(" ", "") not in printed
    ] == []


def test_latex_asks_for_xelatex_only_when_it_must():
    chinese, latin = (write_sheets([Worksheet(model_of(k))], "tex") for k in ("watermelon", "golf"))
    assert "program = xelatex" in chinese and "xelatex" not in latin
