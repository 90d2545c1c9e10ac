"""The manual's examples are run. A page's Python blocks share their variables."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from dtviz.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages_with(pattern):
    found = {page.name: re.findall(pattern, page.read_text(encoding="utf-8")) for page in PAGES}
    assert any(found.values()), pattern
    return [pytest.param(matches, id=name) for name, matches in found.items() if matches]


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    """A folder with the one file that the manual supposes its reader to have."""
    (tmp_path / "sales.csv").write_text("store;day;amount\n7;01/02/2024;1,5\n9;02/02/2024;2,25\n")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("blocks", pages_with(r"(?ms)^```python\n(.*?)^```"))
def test_python_examples(blocks):
    scope = {}
    for block in blocks:
        exec(block, scope)


@pytest.mark.parametrize("examples", pages_with(r"(?m)^\$ dtviz (tree .*)\n((?:(?!\$ |```).*\n)*)"))
def test_console_examples(examples):
    for command, shown in examples:
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert (result.exit_code, result.stdout) == (0, shown), command
