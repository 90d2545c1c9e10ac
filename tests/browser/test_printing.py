"""A class set as it comes out of a printer."""

import re
import shutil
import subprocess
from itertools import groupby

import pytest

from dtviz.export.worksheet.printing import sheets_of, write_sheets
from dtviz.teach.exercises import Recipe, make_exercise
from tests.helpers import program


def mixed_set():
    long = Recipe(5, None, 40, 5, 3, method={"preset": "c45"})
    return sheets_of([make_exercise(recipe) for recipe in (Recipe(2), long, Recipe(depth=1))])


def check(pdf, name):
    text = subprocess.run([program("pdftotext"), pdf, "-"], capture_output=True, check=True).stdout
    pages = text.decode().split("\f")[:-1]
    numbers = [set(re.findall(rf"{name} (\d+)", page)) for page in pages]
    assert [own for own, _ in groupby(numbers)] == [{"1"}, {"2"}, {"3"}]
    starts = [index for index, page in enumerate(pages) if "Decision trees" in page]
    assert starts == [numbers.index({number}) for number in "123"]
    assert [start % 2 for start in starts] == [0, 0, 0]
    is_blank = [len(page.split()) <= 3 for page in pages]
    assert all(index + 1 in starts for index, blank in enumerate(is_blank) if blank)
    return sum(is_blank)


def test_every_page_has_its_sheets_number_and_sheets_start_on_a_front(browser, tmp_path):
    blanks = 0
    with browser.new_page() as page:
        for name, paper in (("Worksheet", "Letter"), ("Solution", "A4")):
            page.set_content(write_sheets(mixed_set(), "html", name == "Solution"))
            page.pdf(path=tmp_path / "a.pdf", format=paper)
            blanks += check(tmp_path / "a.pdf", name)
    assert blanks  # or no sheet had an odd number of pages, and nothing was tested


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no LaTeX")
def test_the_same_from_latex(tmp_path):
    blanks = 0
    for name in ("Worksheet", "Solution"):
        source = write_sheets(mixed_set(), "tex", name == "Solution")
        (tmp_path / "a.tex").write_text(source, encoding="utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        blanks += check(tmp_path / "a.pdf", name)
    assert blanks
