"""What we rely on in Streamlit and it does not promise. A failure names the file to mend."""

import pkgutil
import re
from pathlib import Path
from unittest.mock import MagicMock

import pytest
import streamlit
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.session_manager import SessionInfo

import dtviz
from dtviz.export.typeface import FONT_FILE
from dtviz.ui.host import internals
from dtviz.ui.host.component import SELECTORS
from dtviz.ui.host.launch import settings

PACKAGE = Path(dtviz.__file__).parent
HOST = PACKAGE / "ui" / "host"
MARK = re.compile(r"data-(?:testid=\"?(\w+)|(test-[\w-]+|stale)(?:=\"?(\w+))?)")
INSIDES = re.compile(r"data-test|data-stale|_stcore|(from|import) streamlit\.|streamlit/static")
NAMES = [
    "streamlit.config:set_option",
    "streamlit.web.server.starlette.starlette_websocket:is_host_allowed",
    "streamlit.runtime:Runtime.instance",
    "streamlit.runtime:Runtime.media_file_mgr",
    "streamlit.runtime.app_session:AppSession.shutdown",
    "streamlit.runtime.app_session:AppSession.session_state",
    "streamlit.runtime.state.session_state:SessionState.clear",
    "streamlit.runtime.state.session_state:SessionState._new_widget_state",
    "streamlit.runtime.state.session_state:WStates.widget_metadata",
    "streamlit.runtime.media_file_manager:MediaFileManager.remove_orphaned_files",
    "streamlit.runtime.memory_uploaded_file_manager:MemoryUploadedFileManager.remove_file",
    "streamlit.runtime.scriptrunner:RerunData.page_script_hash",
    "streamlit.runtime.scriptrunner:RerunData.query_string",
    "streamlit.runtime.scriptrunner_utils.script_requests:ScriptRequests.request_rerun",
]


def sources(folder):
    found = (path for path in folder.rglob("*") if path.suffix in (".py", ".js", ".css", ".html"))
    return {path: path.read_text(encoding="utf-8") for path in found}


def test_only_the_host_folder_leans_on_streamlit_s_insides():
    leaning = {path for path, text in sources(PACKAGE).items() if INSIDES.search(text)}
    assert HOST / "internals.py" in leaning
    assert [path for path in leaning if HOST not in path.parents] == []


def test_style_sheets_use_only_known_names_for_streamlit_s_parts():
    sheets = [text for path, text in sources(PACKAGE).items() if path.suffix == ".css"]
    used = set(re.findall(r":--[\w-]+", "\n".join(sheets)))
    assert used and used <= set(SELECTORS)


def test_streamlit_s_page_has_every_mark_that_we_select_by():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    words = {word for path in scripts for word in re.findall(rb"[\w-]+", path.read_bytes())}
    marks = {
        (path.name, word)
        for path, text in sources(HOST).items()
        for test_id, attribute, value in MARK.findall(text)
        for word in (test_id, attribute and f"data-{attribute}", value)
        if word
    }
    assert {("bridge.js", "CONNECTED"), ("component.py", "stMain")} <= marks
    assert sorted(mark for mark in marks if mark[1].encode() not in words) == []


@pytest.mark.parametrize("name", NAMES)
def test_streamlit_has_what_internals_py_calls(name):
    assert pkgutil.resolve_name(name) is not None


@pytest.mark.parametrize(("seconds", "listed"), [(60, ["left"]), (0, [])])
def test_internals_py_lists_a_session_until_it_expires(monkeypatch, seconds, listed):
    storage, files = MemorySessionStorage(ttl_seconds=seconds), MemoryMediaFileStorage("/")
    monkeypatch.setattr(Runtime, "_instance", None)
    Runtime(RuntimeConfig("app.py", files, MagicMock(), session_storage=storage))
    storage.save(SessionInfo(None, MagicMock(id="left")))
    assert list(internals.sessions()) == listed


def test_streamlit_knows_every_setting_in_config_toml():
    assert settings()
    assert set(settings()) - set(streamlit.config.get_config_options()) == set()


def test_streamlit_ships_the_typeface_that_exports_embed():
    fonts = (Path(streamlit.__file__).parent / "static").rglob("*.woff2")
    assert any(font.read_bytes() == FONT_FILE.read_bytes() for font in fonts)
