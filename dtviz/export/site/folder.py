"""Writing a site into a folder that may hold other files, and an earlier site.

A manifest in the folder has the digest of each file that dtviz wrote. Only a file that still
matches it is ever replaced or deleted.
"""

import re
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

import msgspec

from dtviz.disk import write_file
from dtviz.errors import InputError
from dtviz.explain.words import listed

MANIFEST = ".dtviz-site.json"
OUR_NAME = re.compile(r"(assets/)?\w[\w-]*\.(html|js|css)", re.ASCII)


class Manifest(msgspec.Struct, forbid_unknown_fields=True):
    dtviz_site: dict[str, list[str]]  # two digests while a file is being replaced


def _digest(data: bytes) -> str:
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()  # Git may change the line ends


class Folder:
    def __init__(self, path: str):
        self.path = Path(path)

    def check(self, names: Iterable[str]) -> dict[str, list[str]]:
        """Refuses if writing these files would lose another's. Gives the manifest."""
        try:
            return self._check(names)
        except OSError as error:
            raise self._failure(error) from None

    def write(self, files: Mapping[str, bytes]) -> list[str]:
        """Gives the names of the earlier site's files that were no longer wanted."""
        before = self.check(files)
        now = {name: [_digest(data)] for name, data in files.items()}
        removed = [name for name in before if name not in now and (self.path / name).exists()]
        try:
            (self.path / "assets").mkdir(parents=True, exist_ok=True)
            # First both, so that a run that is cut short can be repeated.
            self._record({name: before.get(name, []) + now.get(name, []) for name in before | now})
            for name, data in files.items():
                self._replace(name, data)
            for name in removed:
                (self.path / name).unlink()
            self._record(now)
        except OSError as error:
            raise self._failure(error) from None
        return removed

    def _check(self, names: Iterable[str]) -> dict[str, list[str]]:
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"“{self.path}” is a file. Name a folder for the site.")
        written, shared = self._manifest(), self.path / "assets"
        foreign = [
            name for name in dict.fromkeys([*names, *written]) if self._foreign(name, written)
        ]
        if shared.is_symlink() or shared.is_file():
            foreign = ["assets"]
        if foreign:
            raise self._refusal(foreign)
        return written

    def _foreign(self, name: str, written: dict[str, list[str]]) -> bool:
        file = self.path / name
        if file.is_symlink() or file.is_dir():
            return True
        return file.exists() and _digest(file.read_bytes()) not in written.get(name, ())

    def _manifest(self) -> dict[str, list[str]]:
        if not (file := self.path / MANIFEST).exists():
            return {}
        try:
            written = msgspec.json.decode(file.read_bytes(), type=Manifest).dtviz_site
        except msgspec.DecodeError:
            raise self._refusal([MANIFEST]) from None
        if not all(map(OUR_NAME.fullmatch, written)):
            raise self._refusal([MANIFEST])
        return written

    def _record(self, digests: dict[str, list[str]]) -> None:
        self._replace(MANIFEST, msgspec.json.format(msgspec.json.encode(Manifest(digests))))

    def _replace(self, name: str, data: bytes) -> None:
        """At one stroke, so that neither a reader nor the next run meets half a file."""
        file = self.path / name
        draft = file.with_name(f".{file.name}.{token_hex(4)}")
        try:
            write_file(draft, data)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)

    def _refusal(self, names: list[str]) -> InputError:
        one = len(names) == 1
        return InputError(
            f"“{self.path}” holds {listed(names, most=4)}, which dtviz did not write or which "
            f"{'has' if one else 'have'} been changed since. Nothing was written. Move "
            f"{'it' if one else 'them'} away, or choose another folder."
        )

    def _failure(self, error: OSError) -> InputError:
        reason = error.strerror
        return InputError(f"Cannot write the site to “{self.path}”: {reason}. Check the path.")
