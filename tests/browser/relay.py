"""A slow network on this machine: a loopback relay that holds every byte for a while."""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    """Carries plain TCP, so pages, fetches and the websocket are all delayed, and stay in order."""

    def __init__(self, url, round_trip):
        self._port, self.round_trip = urlsplit(url).port, round_trip
        self._listener, self._open = socket.create_server(("127.0.0.1", 0)), []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._asleep = False
        _aside(self._accept)

    @contextmanager
    def asleep(self):
        """No connection lasts or can be made until the block ends, as when a laptop is shut."""
        self._asleep = True
        self._cut()
        yield
        self._asleep = False

    def close(self):
        _end(self._listener)
        self._cut()

    def _cut(self):
        while self._open:
            _end(self._open.pop())

    def _accept(self):
        with suppress(OSError):  # the listener was closed
            while True:
                _aside(self._join, self._listener.accept()[0])

    def _join(self, near):
        if self._asleep:
            return _end(near)
        with near, suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._open += [near, far]
            back = _aside(self._carry, far, near)
            self._carry(near, far)
            back.join()
        return None

    def _carry(self, source, sink):
        held = queue.SimpleQueue()

        def read():
            with suppress(OSError):
                while data := source.recv(1 << 16):
                    held.put((time.monotonic() + self.round_trip / 2, data))
            held.put(None)

        _aside(read)
        with suppress(OSError):
            for due, data in iter(held.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def _aside(work, *args):
    thread = threading.Thread(target=work, args=args, daemon=True)
    thread.start()
    return thread


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
