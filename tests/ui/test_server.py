"""The guards, called in process: nothing here opens a socket."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from dtviz.ui.host.launch import settings
from dtviz.ui.host.server import StayHome


@pytest.fixture
def look_ups(monkeypatch):
    asked = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: asked.append(name))
    return asked


async def streamlit(scope, receive, send):
    """Checks the origin as Streamlit does."""
    is_url_from_allowed_origins(dict(scope["headers"])[b"origin"].decode())
    await send({"type": "http.response.start", "status": 200, "headers": []})


def call(app, kind, origin):
    sent = []

    async def send(message):
        sent.append(message)

    headers = [(b"host", b"localhost:8501"), (b"origin", origin.encode())]
    with ThreadPoolExecutor(1) as thread:  # Playwright may be running an event loop in this one
        thread.submit(asyncio.run, app({"type": kind, "headers": headers}, None, send)).result()
    return sent[0]


@pytest.mark.parametrize(
    "origin", ["http://other.example", "http://localhost:9", "null", "http://["]
)
def test_another_site_is_turned_away_before_any_look_up(look_ups, origin):
    assert call(StayHome(streamlit), "websocket", origin)["type"] == "websocket.close"
    assert call(StayHome(streamlit), "http", origin)["status"] == 403
    assert look_ups == []


def test_unguarded_streamlit_would_look_up_the_address(look_ups):
    call(streamlit, "websocket", "http://other.example")
    assert "get_external_ip" in look_ups


def test_our_own_page_may_reach_only_this_server(look_ups):
    response = call(StayHome(streamlit), "http", "http://localhost:8501")
    assert dict(response["headers"])[b"content-security-policy"].startswith(b"default-src 'self'")


def test_the_command_has_the_safe_settings():
    found = settings()
    assert found["server.address"] == "127.0.0.1"
    assert found["server.allowedHosts"] == ["localhost", "127.0.0.1"]
    assert (found["browser.gatherUsageStats"], found["server.headless"]) == (False, True)
