"""The app behind the nginx configuration that we ship, and in a course page. All on loopback."""

import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import APP, ROOT, App, free_port, running_app, serves, until
from tests.helpers import program

OWN = "colour,ripe\nred,yes\ngreen,no\nred,yes\n"
# What a system's own nginx.conf would give, and a course system that answers to any other name.
AROUND = """
daemon off; master_process off; pid pid; error_log stderr warn; events {{}}
http {{
    access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    {shipped}
    server {{
        listen 127.0.0.1:{port} ssl default_server;
        ssl_certificate fullchain.pem; ssl_certificate_key privkey.pem;
        default_type text/html;
        location /unsent {{
            add_header Referrer-Policy no-referrer;
            return 200 '<iframe src="{url}/" {size}></iframe>';
        }}
        location / {{ return 200 '<iframe src="{url}/?$args" {size}></iframe>'; }}
    }}
}}
"""


@contextmanager
def nginx(folder, port, url, replicas):
    """Only the addresses, the name and the certificate's folder differ from the shipped file."""
    shipped = (ROOT / "docs" / "nginx.conf").read_text(encoding="utf-8")
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "dtviz.example.edu": "dtviz.campus.test",
        "/etc/ssl/dtviz/": "",
        "127.0.0.1:8501": urlsplit(replicas[0].url).netloc,
        "127.0.0.1:8502": urlsplit(replicas[1].url).netloc,
    }.items():
        assert theirs in shipped
        shipped = shipped.replace(theirs, ours)
    size = 'width="1260" height="700"'
    (folder / "nginx.conf").write_text(AROUND.format_map(locals()))
    certificate = (
        "req -x509 -nodes -subj /CN=dtviz.campus.test -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(
        [program("openssl"), *certificate.split()], cwd=folder, check=True, capture_output=True
    )
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            until((folder / "pid").exists, "nginx", 10)
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def named_browser(browser):
    """One that finds every name on this machine."""
    rules = ["--host-resolver-rules=MAP * 127.0.0.1", "--no-proxy-server"]
    with closing(
        browser.browser_type.launch(executable_path=program("chromium"), args=rules)
    ) as it:
        yield it


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    """One replica from each of the two commands."""
    program("nginx")
    port = free_port()
    url, name = f"https://dtviz.campus.test:{port}/trees", "dtviz.campus.test"
    # With third-party cookies blocked, as here, only a frame on the same site has storage.
    courses = [f"https://course.test:{port}", f"https://course.campus.test:{port}"]
    command = [sys.executable, "-c", "from dtviz.cli import main; main()", "--no-browser"]
    command += ["--base-path=/trees", f"--allow-host={name}"]
    script = [*APP[:-1], "--server.baseUrlPath=trees", f"--server.allowedHosts={name}"]
    command += [*(f"--allow-origin={each}" for each in courses), "--port"]
    script += [*(f"--server.corsAllowedOrigins={each}" for each in courses), "--server.port"]
    with ExitStack() as stack:
        replicas = [
            stack.enter_context(running_app(each, base_path="/trees")) for each in (command, script)
        ]
        stack.enter_context(nginx(tmp_path_factory.mktemp("nginx"), port, url, replicas))
        yield SimpleNamespace(url=url, courses=courses, replicas=replicas)
        for replica in replicas:
            assert "Traceback" not in replica.new_output()


def viewer(browser, url, **context):
    return closing(App(browser, url, ignore_https_errors=True, **context))


def frame_at(app, url):
    app.page.goto(url)
    return app.page.frame_locator("iframe")


def test_another_name_is_told_why_it_gets_no_app(named_browser, server):
    with viewer(named_browser, server.url.replace("127.0.0.1", "trees.test")) as app:
        assert app.page.goto(app.url).status == 403
        expect(app.page.get_by_role("heading")).to_contain_text("the name “trees.test”")
        expect(app.page.locator("main")).to_contain_text("--allow-host trees.test")
        expect(app.page.locator("main")).to_contain_text('"trees.test" to allowedHosts')


def test_other_sites_may_not_frame_the_app(named_browser, campus):
    other = campus.courses[0].replace("course", "other")
    with viewer(named_browser, campus.url) as app:
        frame = frame_at(app, other)
        expect(frame.locator("main")).to_contain_text(f"--allow-origin {other}")
        # A page that does not say who it is gets as far as the browser's own check.
        with app.page.expect_console_message(lambda said: "frame-ancestors" in said.text):
            frame_at(app, f"{other}/unsent")


@pytest.mark.parametrize("which", [0, 1], ids=["another site", "the same site"])
def test_a_course_page_keeps_each_frame_s_work(named_browser, campus, which):
    course = campus.courses[which]
    with viewer(named_browser, campus.url) as app:
        frame = frame_at(app, f"{course}/?example=xor")
        stage, table = (
            frame.locator(".dt-stage[data-step]"),
            frame.locator(".st-key-example input").first,
        )
        expect(table).to_have_value("XOR", timeout=60_000)
        file = {"name": "fruit.csv", "mimeType": "text/csv", "buffer": OWN.encode()}
        frame.locator("input[type=file]").set_input_files(file)
        expect(table).to_have_value("fruit.csv")
        expect(stage).to_contain_text("ripe")
        frame.locator("[data-test-script-state=notRunning]").wait_for()

        app.page.reload()
        expect(table).to_have_value("fruit.csv")
        frame_at(app, f"{course}/?example=iris")
        expect(table).to_have_value("Iris")
        app.page.go_back()
        expect(table).to_have_value("fruit.csv")
        expect(stage).to_be_visible()
        assert [fault for fault in app.faults if course not in fault] == []


def test_a_viewer_keeps_to_one_replica_and_outlasts_it(named_browser, campus):
    """It stops a replica, so it comes last."""
    with viewer(named_browser, campus.url) as app:
        app.page.goto(campus.url)  # with no slash at its end
        app.page.wait_for_selector(".dt-picture .sunburst .slice", timeout=60_000)
        app.go(app.steps)
        app.upload("fruit.csv", OWN)
        app.page.wait_for_function("sessionStorage['dtviz.table']")
        app.visit("Export")
        app.pick("Save")
        assert b"green" in app.download("Save")[1]
        app.page.reload()
        app.visit("Grow")
        app.go(2)

        token = app.token
        (own,) = [each for each in campus.replicas if serves(each.url, token)]
        (other,) = set(campus.replicas) - {own}
        own.process.kill()
        until(lambda: serves(other.url, app.token), "the other replica")
        expect(app.sidebar.locator(".st-key-example input").first).to_have_value("fruit.csv")
        app.go(app.steps)
    assert app.faults == []
