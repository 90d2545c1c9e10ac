"""The guards, called in process: nothing here opens a socket."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from streamlit import net_util
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from dtviz.errors import InputError
from dtviz.ui.host.guard import StayHome
from dtviz.ui.host.launch import serve, settings


@pytest.fixture
def look_ups(monkeypatch):
    asked = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: asked.append(name))
    return asked


async def streamlit(scope, receive, send):
    """Checks the origin as Streamlit does."""
    headers = {name.decode(): value.decode() for name, value in scope["headers"]}
    _is_origin_allowed(headers.get("origin"), headers["host"])
    await send({"type": "http.response.start", "status": 200, "headers": []})


def call(app, kind, origin, host="localhost:8501", site=None):
    sent = []

    async def send(message):
        sent.append(message)

    given = {"host": host, "origin": origin, "sec-fetch-site": site}
    headers = [(name.encode(), value.encode()) for name, value in given.items() if value]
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


@pytest.mark.parametrize(
    ("origin", "site", "status"),
    [
        ("https://localhost:8443", None, 200),
        ("https://localhost:8443", "same-origin", 200),
        ("https://localhost:9", "same-site", 403),
        ("https://other.example:8443", None, 403),
    ],
)
def test_a_proxy_may_drop_the_port(look_ups, origin, site, status):
    assert call(StayHome(streamlit), "http", origin, "localhost", site)["status"] == status
    assert look_ups == []


@pytest.mark.parametrize(
    ("given", "flag"),
    [
        ({"allowed_hosts": ["https://dtviz.example.edu"]}, "--allow-host"),
        ({"allowed_hosts": ["dtviz.example.edu:8501"]}, "--allow-host"),
        ({"allowed_origins": ["moodle.example.edu"]}, "--allow-origin"),
        ({"allowed_origins": ["https://moodle.example.edu/course/view.php"]}, "--allow-origin"),
        ({"base_path": "my trees"}, "--base-path"),
    ],
)
def test_a_mistaken_address_is_told_before_the_start(given, flag):
    usual = {"port": None, "browser": False, "host": "127.0.0.1", "allowed_hosts": ()}
    with pytest.raises(InputError, match=f"{flag} cannot be"):
        serve(None, **usual | given)


def test_the_command_has_the_safe_settings():
    found = settings()
    assert found["server.address"] == "127.0.0.1"
    assert found["server.allowedHosts"] == ["localhost", "127.0.0.1"]
    assert (found["browser.gatherUsageStats"], found["server.headless"]) == (False, True)
