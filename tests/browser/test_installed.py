"""The wheel, run away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.browser.driver import ROOT, App, running_app


def test_the_wheel_holds_every_file_and_starts_the_same_app(tmp_path, browser, monkeypatch):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("dtviz", ".streamlit"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "requirements.txt", "README.md"):
        shutil.copy(ROOT / name, source)
    (source / "dtviz" / "new" / "web").mkdir(parents=True)  # listed nowhere
    for name in ("dtviz/new/__init__.py", "dtviz/new/web/font.woff2", ".streamlit/secrets.toml"):
        (source / name).touch()
    files = {p.relative_to(source).as_posix() for p in source.glob("dtviz/**/*") if p.is_file()}
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
        assert held == files | {"dtviz/ui/config/config.toml"}
        wheel.extractall(site)

    (site / "mine.csv").write_text("size,ripe\n1,no\n2,no\n9,yes\n")
    monkeypatch.setenv("PYTHONPATH", os.fspath(site))
    start = "from dtviz.cli import main, __file__ as home; assert 'site' in home; main()"
    command = (sys.executable, "-c", start, "app", "mine.csv", "--no-browser", "--port")
    with running_app(command, cwd=site) as server:
        app = App(browser, server.url).open()
        app.go(2)
        expect(app.sentence).to_contain_text("size ≤ 5.5")
        app.close()
        assert app.faults == []
