import json
import re
from dataclasses import replace

import pandas as pd
import pytest
from click.testing import CliRunner

from dtviz.cli import main
from dtviz.errors import InputError
from dtviz.export.site.contents import EXERCISES, built_in_pages
from dtviz.export.site.folder import MANIFEST, Folder
from dtviz.export.site.pages import names_of
from dtviz.lesson import Lesson, Screen
from dtviz.lesson.saved import save
from dtviz.tables import EXAMPLES, as_table
from dtviz.teach.guides import GUIDES
from tests.export.test_offline import has_rows, unpacked

TITLE = '<img src=x onerror="alert(1)"> & </title>'


def saved_file(path, name="Plums", **own):
    table = as_table(pd.DataFrame({"<u>size": [1, 2, 9], "<i>ripe": ["<s>", "<s>", "yes"]}))
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(save(Lesson.of(replace(table, name=name), "<i>ripe", **own), Screen()))
    return path


def run(*words):
    return CliRunner().invoke(main, ["site", *map(str, words)])


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_site_has_every_example_guide_and_exercise():
    pages = list(built_in_pages(1))
    keys = {name: [p.key for p in pages if p.section == name] for name in ("example", "guided")}
    assert keys == {"example": list(EXAMPLES), "guided": list(GUIDES)}
    assert len({p.model.lesson.table.fingerprint for p in pages if p.story}) == len(EXERCISES)
    assert all(page.blurb for page in pages if not page.before)
    assert len(set(names := names_of(pages))) == len(names)


@pytest.mark.parametrize("with_rows", [False, True])
def test_saved_lessons_get_safe_names_and_rows_only_if_asked(tmp_path, with_rows):
    names = "a/Week 1 #é.dtviz.json", "b/week-1-e.dtviz.json", "a/好.json"
    files, out = [saved_file(tmp_path / name, TITLE) for name in names], tmp_path / "site"
    flags = ["--with-rows"] if with_rows else []
    result = run("-o", out, "--saved-only", "--title", TITLE, *flags, *files)
    assert ("contains the table's rows" if with_rows else "no rows") in result.stderr
    pages = {name: data.decode() for name, data in held(out).items() if name.endswith(".html")}
    lessons = {"lesson-week-1-e.html", "lesson-week-1-e-2.html", "lesson-saved.html"}
    assert set(pages) == {"index.html", *lessons}
    assert all(has_rows(pages[name]) == with_rows for name in lessons)
    for page in pages.values():
        assert "&lt;img" in page and not re.search("<img|<[ius]>", page)
        assert len(page) < 200_000  # the assets are not in it
        links = re.findall(r'(?:href|src)="(?!data:|#)([^"?]*)', page)
        assert links and all((out / link).is_file() for link in links)


def test_a_lessons_title_and_notation_reach_its_page_and_the_index(tmp_path):
    file = saved_file(tmp_path / "a.dtviz.json", title="Week <3", notation="H, IG")
    assert run("-o", tmp_path, "--saved-only", file).exit_code == 0
    index, page = (held(tmp_path)[name].decode() for name in ("index.html", "lesson-a.html"))
    assert ">Week &lt;3</a>" in index and "<h1>Week &lt;3</h1>" in page
    parts = unpacked(page)[1]
    assert "IG =" in parts[parts["frame/phase/0/2"]["pane"]]["tabs"][0]["html"]
    assert "IG" in parts["practice/run"]["questions"][1]["asking"]["above"]


def test_a_second_run_replaces_its_own_files_and_leaves_the_rest(tmp_path):
    Folder(str(tmp_path)).write({"index.html": b"one\n", "lesson-old.html": b"rows"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "index.html").write_bytes(b"one\r\n")  # as Git checks it out on Windows
    assert Folder(str(tmp_path)).write({"index.html": b"two"}) == ["lesson-old.html"]
    after = held(tmp_path)
    assert after.pop(MANIFEST) and after == {"CNAME": b"mine", "index.html": b"two"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("index.html", "edited"),
        ("lesson-old.html", "edited, and no longer wanted"),
        ("lesson-new.html", "never ours"),
        (MANIFEST, "damaged"),
        (MANIFEST, json.dumps({"dtviz_site": {"../notes.html": []}})),
    ],
)
def test_a_file_that_is_not_ours_stops_the_run(tmp_path, name, content):
    Folder(str(tmp_path)).write({"index.html": b"one", "lesson-old.html": b"old"})
    (tmp_path / name).write_text(content)
    before = held(tmp_path)
    with pytest.raises(InputError, match=f"{re.escape(name)}.*Nothing was written"):
        Folder(str(tmp_path)).write({"index.html": b"two", "lesson-new.html": b"new"})
    assert held(tmp_path) == before


@pytest.mark.parametrize("link", ["assets", "index.html"])
def test_a_link_is_not_written_through(tmp_path, link):
    (tmp_path / link).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match=f"holds {link}"):
        Folder(str(tmp_path)).write({"index.html": b"", "assets/style.css": b""})


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("-o out table.csv", "“table.csv”: This is not a saved lesson"),
        ("-o out gone.dtviz.json", "Cannot open “gone.dtviz.json”"),
        ("-o out --saved-only", "name at least one"),
        ("-o table.csv --saved-only a.dtviz.json", "is a file"),
        ("-o table.csv/in --saved-only a.dtviz.json", "Cannot write the site"),
    ],
)
def test_bad_input_is_explained(words, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.csv").write_text("a,b\n1,2\n")
    saved_file(tmp_path / "a.dtviz.json")
    result = run(*words.split())
    assert result.exit_code == 1 and said in result.stderr
    assert not (tmp_path / "out").exists()
