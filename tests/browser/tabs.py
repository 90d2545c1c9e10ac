"""The few things that a pass needs of a tab, in Chromium and in an ordinary Firefox.

Playwright needs a patched Firefox, so this one is driven by WebDriver BiDi.
"""

import base64
import itertools
import json
import os
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.driver import until

WEBDRIVER_KEYS = {"ArrowRight": "\ue014", "End": "\ue010", "Enter": "\ue007"}
PREFERENCES = {
    "browser.download.folderList": 2,  # the folder of browser.download.dir
    "browser.download.alwaysOpenPanel": False,
    "network.dns.disabled": True,  # so that Firefox's own services reach nothing
    "network.proxy.type": 0,
}


class ChromiumTab:
    def __init__(self, page, downloads):
        self.page, self.faults = page, []
        self.goto, self.evaluate, self.pdf = page.goto, page.evaluate, page.pdf
        self.click, self.press = page.mouse.click, page.keyboard.press
        self.choose_file = page.set_input_files
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("download", lambda file: file.save_as(downloads / file.suggested_filename))


class FirefoxTab:
    def __init__(self, socket):
        self._socket, self._numbers, self.faults = socket, itertools.count(), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}
        size = {"width": 1280, "height": 720}
        self._ask("browsingContext.setViewport", viewport=size, **self._tab)

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=60))).get("id") != number:
            if reply["params"].get("type") == "javascript":  # an uncaught error
                self.faults.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def _run(self, expression):
        ran = self._ask(
            "script.evaluate", expression=expression, target=self._tab, awaitPromise=True
        )
        assert ran["type"] == "success", ran
        return ran["result"]

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", actions=[source], **self._tab)

    def goto(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        return json.loads(self._run(f"JSON.stringify(({expression}) ?? null)")["value"])

    def click(self, x, y):
        buttons = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}, *buttons])

    def press(self, key):
        value = WEBDRIVER_KEYS.get(key, key)
        self._act("key", [{"type": kind, "value": value} for kind in ("keyDown", "keyUp")])

    def choose_file(self, selector, path):
        field = {"sharedId": self._run(f"document.querySelector({selector!r})")["sharedId"]}
        self._ask("input.setFiles", element=field, files=[str(path)], **self._tab)

    def pdf(self):
        return base64.b64decode(self._ask("browsingContext.print", **self._tab)["data"])


@contextmanager
def firefox_tab(program, profile, downloads):
    preferences = PREFERENCES | {"browser.download.dir": str(downloads)}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [program, "--headless", "--no-remote", "--profile", profile]
    process = subprocess.Popen(
        [*command, "--remote-debugging-port", "0"], env=os.environ | {"HOME": str(profile)}
    )
    try:
        told = profile / "WebDriverBiDiServer.json"
        port = json.loads(until(lambda: told.exists() and told.read_text(), "Firefox"))["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            yield FirefoxTab(socket)
    finally:
        process.terminate()
        process.wait(30)
