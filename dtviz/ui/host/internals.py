"""Every use of Streamlit's undocumented Python. `tests/ui/test_internals.py` checks each."""

from typing import Any

from streamlit import config
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit.web.server.starlette import starlette_websocket


def _context() -> Any:
    return get_script_run_ctx()


def session_id() -> str:
    return str(_context().session_id)


def sessions() -> dict[str, object]:
    """By id: of those who are here, or left within `server.disconnectedSessionTTL`."""
    manager: Any = Runtime.instance()._session_mgr
    with manager._storage_lock:
        return {info.session.id: info.session for info in manager.list_sessions()}


def end_session(session: Any) -> None:
    """On the event loop. It is emptied, since Streamlit holds on to it until the next visit."""
    session.shutdown()
    session.session_state.clear()
    session.session_state._new_widget_state.widget_metadata.clear()  # our callbacks


def drop_unused_files() -> None:
    """Downloads that no page offers any more."""
    Runtime.instance().media_file_mgr.remove_orphaned_files()


def take_upload(value: object) -> tuple[str, bytes] | None:
    """The name and bytes in a drop zone, which Streamlit would keep until the session ends."""
    # Until the page has the new drop zone, each click reports the old one's file as deleted.
    if not isinstance(value, UploadedFile):
        return None
    _context().uploaded_file_mgr.remove_file(session_id(), value.file_id)
    return value.name, value.getvalue()


def is_host_allowed(host: str) -> bool:
    """By `server.allowedHosts`, as the websocket will be judged."""
    return starlette_websocket.is_host_allowed(host)


def drop_xsrf_cookie() -> None:
    """Uploads no longer need it. `st.set_option` refuses the server's options."""
    config.set_option("server.enableXsrfProtection", False)


def run_again() -> None:
    """`st.rerun`, for the error handler, where that is forbidden."""
    context = _context()
    context.script_requests.request_rerun(
        RerunData(query_string=context.query_string, page_script_hash=context.page_script_hash)
    )
