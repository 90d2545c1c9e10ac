import html
import re
import shutil
import subprocess

import pytest

from dtviz.errors import InputError
from dtviz.export.worksheet.content import Sheet
from dtviz.export.worksheet.printing import sheets_of, write_sheets
from dtviz.teach.exercises import Request, class_set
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
    return [Sheet(model_of(key, **settings)) for key, settings in VARIED]


@pytest.mark.parametrize("format", ["html", "tex"])
def test_only_the_solution_holds_the_answers(format):
    sheets = [Sheet(model_of("playtennis"))]
    sheet, solution = (write_sheets(sheets, format, solved) for solved in (False, True))
    for answer in ("0.940", "0.247", "0.571", "Outlook = Sunny", "Humidity?"):
        assert answer in solution and answer not in sheet
    assert "Overcast" in sheet


def test_html_keeps_text_as_text_and_asks_for_nothing():
    page = write_sheets([Sheet(model_of(awkward_csv()))], "html", solution=True)
    cells = [html.unescape(cell) for cell in re.findall("<td>([^<]*)</td>", page)]
    assert set(AWKWARD) <= set(cells)
    assert not re.search(r"<low>|<i>0|https?:|src=|href=|url\(|<script", page)


def test_the_rules_state_the_settings_and_the_solution_prunes():
    text = text_of(write_sheets(varied_sheets(), "html", solution=True))
    for said in ("Threshold penalty.", "Leaf limit: 3.", "kept for testing", "Pruning: the root"):
        assert said in text


def test_a_class_set_is_numbered():
    page = write_sheets(sheets_of(class_set(Request(7), 3)), "html")
    assert re.findall(r"Worksheet (\d).*?\(seed (\d)\)", page) == [
        ("1", "7"),
        ("2", "8"),
        ("3", "9"),
    ]


def test_a_large_table_is_refused():
    with pytest.raises(InputError, match="room for 150 rows"):
        Sheet(model_of("penguins"))


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="no LaTeX")
@pytest.mark.parametrize("solution", [False, True])
def test_latex_compiles_and_prints_text_as_typed(tmp_path, solution):
    more = [r"\input{x}", "~^#", "a--b", "]x[", "é≤"]
    source = awkward_csv() + "".join(f"{value},k\n" for value in more)
    sheets = [Sheet(model_of(source)), *varied_sheets()]
    (tmp_path / "a.tex").write_text(write_sheets(sheets, "tex", solution), encoding="utf-8")

    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout

    run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex")
    printed = run("pdftotext", "a.pdf", "-").decode().replace(" ", "")
    assert [
        value for value in ["R&D", *AWKWARD, *more] if value.replace(" ", "") not in printed
    ] == []


def test_latex_asks_for_xelatex_only_when_it_must():
    chinese, latin = (write_sheets([Sheet(model_of(k))], "tex") for k in ("watermelon", "golf"))
    assert "program = xelatex" in chinese and "xelatex" not in latin
