import pytest
from click.testing import CliRunner

from dtviz.cli import main


def run(tmp_path, flags, name="out.html"):
    result = CliRunner().invoke(main, ["worksheet", *flags.split(), "-o", str(tmp_path / name)])
    return (tmp_path / name).read_text(encoding="utf-8") if not result.exit_code else result.stderr


def test_a_class_set_and_its_solutions(tmp_path):
    flags = "--seed 7 --count 2 --theme loan --rows 12 --preset cart --no-ties"
    sheet, solution = run(tmp_path, flags), run(tmp_path, f"{flags} --solution", "out.tex")
    assert "Worksheet 2" in sheet and "Approving a loan (seed 8)" in sheet
    assert "<td>12</td>" in sheet and "<td>13</td>" not in sheet
    assert "Solution 2" in solution and "Gini" in solution and r"\end{document}" in solution


def test_a_table_of_ones_own(tmp_path):
    assert "0.247 bits" in run(tmp_path, "--example playtennis --solution")


@pytest.mark.parametrize(
    ("flags", "name", "said"),
    [
        ("", "out.pdf", "must end in .html or .tex"),
        ("--depth 4", "out.html", "needs 4 columns"),
        ("--count 0", "out.html", "from 1 to 1000"),
        ("--example xor --rows 5", "out.html", "--rows is for exercises"),
        ("--target y", "out.html", "need a FILE"),
    ],
)
def test_refusals_write_nothing(tmp_path, flags, name, said):
    assert said in run(tmp_path, flags, name)
    assert not (tmp_path / name).exists()
