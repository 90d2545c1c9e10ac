"""Lessons that the first release saved, of tables that would be read otherwise today."""

import json
from pathlib import Path

import pytest

import dtviz
from dtviz.lesson.saved import open_saved

LINES = Path(__file__).with_name("format_1.jsonl").read_text(encoding="utf-8").splitlines()


def rounded(root):
    """The last bit of an impurity depends on the order of its sums."""
    return json.loads(json.dumps(root), parse_float=lambda text: f"{float(text):.13g}")


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["name"])
def test_it_opens_with_the_same_table_and_tree_also_when_saved_again(case, tmp_path):
    path = tmp_path / "old.dtviz.json"
    path.write_text(json.dumps(case["saved"]))
    for _ in range(2):
        assert open_saved(path.read_bytes())[0].table.fingerprint == case["fingerprint"]
        tree = dtviz.load(path)
        assert rounded(tree.to_dict()["root"]) == rounded(case["root"])
        tree.save(path)
