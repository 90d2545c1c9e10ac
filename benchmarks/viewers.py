"""Fifty viewers who each step once a second, on loopback, beside the plain rerun."""

import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.stepping import baseline_server
from tests.browser.driver import running_app

VIEWERS, STEPS = 50, 12


def rerun(socket, **widget):
    """Does what a page does to run the script, and gives the elements that come back."""
    message = BackMsg()
    message.rerun_script.SetInParent()
    if widget:
        message.rerun_script.widget_states.widgets.add(**widget)
    socket.send(message.SerializeToString())
    elements = []
    while True:
        reply = ForwardMsg.FromString(socket.recv(timeout=300))
        elements.append(reply.delta.new_element)
        if (
            reply.HasField("script_finished")
            and reply.script_finished == reply.FINISHED_SUCCESSFULLY
        ):
            return elements


def plain_viewer(socket, host):
    button = next(element.button.id for element in rerun(socket) if element.button.id)
    return lambda step: rerun(socket, id=button, trigger_value=True)


def our_viewer(socket, host):
    """Fetches each step only when it is wanted. The real player has it already."""
    components = [element.bidi_component for element in rerun(socket)]
    memory = next(each.id for each in components if "memory" in each.component_name)
    nothing_stored = json.dumps([{"event": "stored", "value": {}}])
    elements = rerun(
        socket, id=_make_trigger_id(memory, "events"), json_trigger_value=nothing_stored
    )
    stage = next(e.bidi_component for e in elements if "stage" in e.bidi_component.component_name)
    opening, server = json.loads(stage.json), http.client.HTTPConnection(host)

    def ask(method, path, body=None):
        server.request(method, f"/dtviz/{path}", body)
        response = server.getresponse()
        assert response.status < 300, response.status
        return json.loads(response.read() or "null")

    def take(step):
        version = opening["version"]
        frame = ask("GET", f"{version}/frame/phase/0/{step}")
        ask("GET", f"{version}/picture/sunburst/{frame['state']}")
        ask("GET", f"{version}/{frame['pane']}")
        place = {"detail": "phase", "view": "sunburst", "ask_first": False, "pseudocode": False}
        place |= {"version": version, "move": step, "step": step, "axes": []}
        ask("POST", f"{opening['token']}/place", json.dumps(place))

    return take


def round_trip(server, viewer):
    """The 95th percentile, in seconds. A viewer waits for each answer before the next step."""
    host = server.url.removeprefix("http://")
    with ExitStack() as stack:
        address = f"ws://{host}/_stcore/stream"
        sockets = [
            stack.enter_context(connect(address, proxy=None, max_size=None)) for _ in range(VIEWERS)
        ]
        viewers = [viewer(socket, host) for socket in sockets]
        begin = time.perf_counter() + np.random.default_rng(0).random(VIEWERS)

        def watch(take, begin):
            waits = []
            for step in range(STEPS):
                time.sleep(max(0, begin + step - time.perf_counter()))
                start = time.perf_counter()
                take(step + 2)
                waits.append(time.perf_counter() - start)
            return waits

        with ThreadPoolExecutor(VIEWERS) as pool:
            return float(np.percentile(list(pool.map(watch, viewers, begin)), 95))


def measure():
    with baseline_server() as server:
        plain = round_trip(server, plain_viewer)
    with running_app() as server:
        yield (
            f"{VIEWERS} viewers, p95 round trip (s)",
            "plain rerun",
            round_trip(server, our_viewer),
            plain,
        )
