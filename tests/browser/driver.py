"""Start the app and use it as a person would. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from dtviz.ui.host.faults import FAULT

ROOT = Path(__file__).parents[2]


def streamlit_run(script):
    return (sys.executable, "-m", "streamlit", "run", script, "--server.port")


APP = streamlit_run("app.py")


class Server:
    def __init__(self, url, process, log):
        self.url, self.process, self._log = url, process, log

    def new_output(self):
        return self._log.read()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running_app(command=APP, cwd=ROOT, port=None, base_path="", **environment):
    """Runs a command that takes the port as its last word, until the block ends."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}{base_path}"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "server.log"
        with path.open("w") as output, path.open() as log:
            process = subprocess.Popen(
                [*command, str(port)],
                cwd=cwd,
                env=os.environ | environment,
                stdout=output,
                stderr=output,
            )
            try:
                _wait_for(url, process, log)
                yield Server(url, process, log)
            finally:
                process.kill()
                process.wait()


def until(found, what, seconds=45):
    """The first true result of `found`, for what Playwright cannot wait for."""
    deadline = time.monotonic() + seconds
    while not (result := found()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return result


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30) as got:
        return got.read()


def _wait_for(url, process, log):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return fetch(f"{url}/_stcore/health")
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"The app did not start:\n{log.read()}")


def serves(url, token):
    """Whether the server still has this viewer's work. It answers 204 for a tree that is past."""
    try:
        fetch(f"{url}/dtviz/{token}/0/any")
    except urllib.error.HTTPError as error:
        error.close()
        return False
    return True


def chromium(playwright, *preferred):
    """The one on PATH, or else Playwright's own."""
    names = (*preferred, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path)


class App:
    """One viewer's tab."""

    delay = 0  # of its connection, in milliseconds

    def __init__(self, browser, url, **context):
        context.setdefault("viewport", {"width": 1280, "height": 720})
        self.url, self.context, self.faults = url, browser.new_context(**context), []
        self.page = page = self.context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", self._check_request)
        self.stage, self.sidebar = page.locator(".dt-stage"), page.get_by_test_id("stSidebar")
        self.sentence, self.status = page.locator(".dt-sentence"), page.locator(".dt-status")
        self.pane, self.bars = page.locator(".dt-pane"), page.locator(".dt-bar")

    def _check_request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.faults.append(f"request to {request.url}")

    def open(self, query=""):
        self.page.goto(f"{self.url}/{query}")
        self.page.wait_for_selector(".dt-stage[data-step]", timeout=60_000)
        return self.idle()

    def errors_shown(self):
        """Streamlit's tracebacks, and the sentence that the app shows in their place."""
        ours = self.page.get_by_text(FAULT)
        return self.page.get_by_test_id("stException").or_(ours).all_inner_texts()

    def close(self):
        self.faults += self.errors_shown()
        self.context.close()

    def idle(self):
        """Waits until Streamlit has finished any rerun."""
        self.page.wait_for_timeout(120 + 2 * self.delay)
        self.page.wait_for_selector("[data-test-script-state=notRunning]", timeout=120_000)
        return self

    @property
    def token(self):
        """What the server's routes know this viewer by."""
        version = self.page.wait_for_function("sessionStorage['dtviz.version']").json_value()
        return version.split("/")[0]

    @property
    def step(self):
        return int(self.stage.get_attribute("data-step"))

    @property
    def steps(self):
        return int(self.stage.get_attribute("data-steps"))

    def at_step(self, number):
        expect(self.stage).to_have_attribute("data-step", str(number))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def go(self, number):
        self.page.wait_for_selector(".dt-stage[data-step]")
        self.page.get_by_role("slider", name="Step").fill(str(number))
        self.at_step(number)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def from_menu(self, name):
        self.click("More")
        self.click(name)

    def detail(self, label):
        self.click("More")
        self.page.get_by_label("Detail", exact=True).select_option(label=label)

    def view(self, name):
        self.click(name)
        expect(self.stage).to_have_attribute("data-view", name.lower())

    def choose(self, key, option):
        """Picks an option in the drop-down list with this widget key."""
        box = self.page.locator(f".st-key-{key}").get_by_role("combobox")
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        self.idle()

    def type_in(self, key, value):
        field = self.page.locator(f".st-key-{key} input")
        field.fill(str(value))
        field.press("Enter")
        field.blur()
        self.idle()

    def unfold(self, key):
        """A list that is opened while the panel still slides is closed again by the scrolling."""
        self.sidebar.locator(f".st-key-{key} summary").click()
        self.idle()
        self.page.wait_for_function(
            "[...document.querySelectorAll('details')].every(one => !one.getAnimations().length)"
        )

    def open_settings(self):
        self.unfold("settings_panel")

    def upload(self, name, data):
        data = data.encode() if isinstance(data, str) else data
        field = self.sidebar.locator("input[type=file]")
        before = field.element_handle()
        field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        self.page.wait_for_function("field => !field.isConnected", arg=before, timeout=120_000)
        self.idle()

    def download(self, name):
        """The name and the bytes of the file that a button gives."""
        with self.page.expect_download(timeout=40_000) as started:
            self.page.get_by_test_id("stMain").get_by_role("button", name=name).click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    def pick(self, name):
        """Presses one of a row of pills."""
        self.page.get_by_test_id("stButtonGroup").get_by_text(name, exact=True).click()
        self.idle()

    def visit(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        self.idle()
