"""Deno lints and type-checks each JavaScript file that deno.jsonc does not exempt."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin

ROOT = Path(__file__).parents[1]
CONFIG = ROOT / "deno.jsonc"
COMMANDS = {"lint": ["lint"], "types": ["check", "--no-remote", "--no-npm"]}
TYPED = "/** @param {HTMLElement} box */\nexport const clear = (box) => box.replaceChildren();\n"


def faults(check, folder):
    """Deno's report on the files under a folder's dtviz/, or "" if they pass."""
    empty = ["--permit-no-files"] if check == "lint" else []
    done = subprocess.run(
        [find_deno_bin(), *COMMANDS[check], *empty, "dtviz"],
        cwd=folder,
        env=os.environ | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    return f"exit {done.returncode}\n{done.stdout}{done.stderr}" if done.returncode else ""


@pytest.mark.parametrize("check", COMMANDS)
def test_the_javascript_passes(check):
    if report := faults(check, ROOT):
        pytest.fail(report, pytrace=False)


@pytest.mark.parametrize(
    ("check", "line", "named"),
    [
        ("lint", "export const same = 1 == Date.now();", "eqeqeq"),
        ("types", "export const twice = (n) => 2 * n;", "implicitly has an 'any' type"),
        ("types", "clear(7);", "not assignable"),
        ("types", "window.shared = 1;", "'shared' does not exist"),
        ("types", "createPlayer();", "Cannot find name 'createPlayer'"),
    ],
)
def test_a_new_file_is_checked_without_being_listed(tmp_path, check, line, named):
    (tmp_path / CONFIG.name).write_bytes(CONFIG.read_bytes())
    (folder := tmp_path / "dtviz" / "ui" / "web").mkdir(parents=True)
    (folder / "new.js").write_text(TYPED + line)
    assert named in faults(check, tmp_path)


def test_a_file_that_is_gone_is_no_longer_exempt():
    exempt = re.findall(r'"(dtviz/.*)"', CONFIG.read_text())
    assert [name for name in exempt if not (ROOT / name).is_file()] == []
