"""Start the app, or run the checks, in a virtual environment that is made on first use.

python run.py [arguments of the dtviz command]
python run.py test [arguments of pytest]
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def call(*command: str | Path, cwd: Path | None = ROOT) -> None:
    if status := subprocess.call(list(map(str, command)), cwd=cwd):
        sys.exit(status)


def install(extra: str) -> None:
    """Install the project, unless this environment already has what it now asks for."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = VENV / f"installed{extra}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if not stamp.exists():
        print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr)
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        call(BIN / "python", "-m", "pip", "install", "--quiet", "--editable", f".{extra}")
        stamp.touch()


def get_chromium() -> None:
    if any(map(shutil.which, BROWSERS)):
        return
    if shutil.which("apt-get") and os.geteuid() == 0 and Path("/etc/debian_version").exists():
        call("apt-get", "update", "-qq")
        subprocess.call(["apt-get", "install", "-y", "-qq", "chromium"])
        if shutil.which("chromium"):
            return
    call(BIN / "python", "-m", "playwright", "install", "chromium")


def test(arguments: list[str]) -> None:
    install("[dev]")
    get_chromium()
    if not arguments:
        call(BIN / "ruff", "check")
        call(BIN / "ruff", "format", "--check")
        call(BIN / "mypy")
        call(BIN / "lint-imports")
    call(BIN / "python", "-m", "pytest", *(arguments or ["-q", "-n", "3", "--dist", "loadfile"]))


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("dtviz needs Python 3.11 or later.")
    try:
        if sys.argv[1:2] == ["test"]:
            test(sys.argv[2:])
        else:
            install("")
            call(BIN / "dtviz", *sys.argv[1:], cwd=None)
    except KeyboardInterrupt:
        sys.exit(130)
