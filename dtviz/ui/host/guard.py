"""Under which names the app answers, and which other sites may use it."""

from html import escape
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dtviz.ui.host import internals

# Whatever a table holds, the page can reach this server and no other.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
REFUSAL = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>dtviz</title>
<style>
  body {{ max-width: 44rem; margin: 12vh auto; padding: 0 1rem; font: 1.1rem/1.5 system-ui; }}
  :root {{ color-scheme: light dark; overflow-wrap: anywhere; }}
  h1 {{ font-size: 1.5rem; }}
</style>
<main><h1>dtviz {what} “{name}”</h1>
<p>{why} If you run this server, allow it and start the server again:</p>
<ul><li>With <code>dtviz app</code>, add <code>{flag} {name}</code>.</li>
<li>With <code>streamlit run</code>, add <code>"{name}"</code> to <code>{setting}</code> under
<code>[server]</code> in <code>.streamlit/config.toml</code>.</li></ul></main></html>
"""
UNKNOWN_NAME = {
    "what": "does not answer to the name",
    "why": "It answers only to names that it was given, so that no other site can pose as it.",
    "flag": "--allow-host",
    "setting": "allowedHosts",
}
UNKNOWN_FRAME = {
    "what": "may not be shown in a frame on",
    "why": "Only the sites that it was given may show it.",
    "flag": "--allow-origin",
    "setting": "corsAllowedOrigins",
}


class StayHome:
    """Turns other sites' pages away, and forbids our own page to call out.

    Streamlit would refuse them too, but only after asking the internet for this machine's address.
    """

    def __init__(self, app: ASGIApp):
        self.app = app
        self.origins = [_origin(each) for each in st.get_option("server.corsAllowedOrigins")]
        self.policy = " ".join([f"{POLICY}; frame-ancestors 'self'", *self.origins])
        if self.origins:
            # Browsers deny it to another site's frame. The check of Origin below does its job.
            internals.drop_xsrf_cookie()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = self.policy
            await send(message)

        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers = MutableHeaders(scope=scope)
        _restore_port(headers)
        if scope["type"] == "http" and (page := self._refusal(headers)):
            answer: ASGIApp = HTMLResponse(page, 403, {"Cache-Control": "no-store"})
            return await answer(scope, receive, send)
        if "origin" not in headers or self._is_allowed(headers["origin"], headers):
            return await self.app(scope, receive, send_with_policy)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        answer = PlainTextResponse("Other sites may not use this app.", 403)
        return await answer(scope, receive, send)

    def _is_allowed(self, origin: str, headers: Headers) -> bool:
        return origin in self.origins or origin.partition("://")[2] == headers.get("host")

    def _refusal(self, headers: Headers) -> str | None:
        """The reason, in place of a page that would stay blank.

        It is Streamlit that refuses the name, and the browser the frame. Health checks pass.
        """
        if "text/html" not in headers.get("accept", ""):
            return None
        if not internals.is_host_allowed(host := headers.get("host", "")):
            return REFUSAL.format(name=escape(_name(host) or host), **UNKNOWN_NAME)
        framed = headers.get("sec-fetch-dest") == "iframe"
        if framed and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            parent = _origin(headers.get("referer", ""))
            if parent and parent not in self.origins:
                return REFUSAL.format(name=escape(parent), **UNKNOWN_FRAME)
        return None


def _restore_port(headers: MutableHeaders) -> None:
    """A proxy may drop it from Host, as nginx's `$host` does. Our own page has it in Origin."""
    own = headers.get("origin", "").partition("://")[2]
    dropped = own.rpartition(":")[0] == headers.get("host")
    if dropped and headers.get("sec-fetch-site", "same-origin") == "same-origin":
        headers["host"] = own


def _name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _origin(url: str) -> str:
    """As a browser would send it: in lower case, with no path."""
    return "/".join(url.strip().lower().split("/")[:3])
