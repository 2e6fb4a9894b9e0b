import re
import socket
from contextlib import ExitStack, suppress
from threading import Event, Thread
from urllib.parse import urlsplit

import pytest
import requests

from tests.sites import Site


class Relay:
    """Stands between a site and its PostgreSQL, and passes nothing on while it is paused."""

    def __init__(self, stack, url):
        self.stack, self.target, self.flowing = stack, urlsplit(url), Event()
        self.listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        login = "".join(self.target.netloc.rpartition("@")[:2])
        here = f"{login}127.0.0.1:{self.listener.getsockname()[1]}"
        self.url = self.target._replace(netloc=here).geturl()
        self.flowing.set()
        stack.callback(self.flowing.set)
        Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self.stack.enter_context(self.listener.accept()[0])
                far = socket.create_connection((self.target.hostname, self.target.port or 5432))
                self.stack.enter_context(far)
                for ends in ((near, far), (far, near)):
                    Thread(target=self._pass, args=ends, daemon=True).start()

    def _pass(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.flowing.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@pytest.mark.drill
def test_a_paused_database_fails_the_health_check_and_holds_up_no_file(tmp_path, postgres):
    with ExitStack() as stack:
        relay = Relay(stack, postgres["DATABASE_URL"])
        site = stack.enter_context(Site(tmp_path / "data", DATABASE_URL=relay.url)).start()

        def status(path):
            cookies = {"sessionid": "a" * 32}
            return requests.get(site.url + path, cookies=cookies, timeout=15).status_code

        styles = re.search(r"/static/[^\"]+site.css", requests.get(site.url).text)[0]
        relay.flowing.clear()
        for _ in range(8):
            page = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            page.sendall(b"GET /leaderboard/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert [status("/healthz"), status("/healthz")] == [503, 503]
        assert [status("/static/missing.js") for _ in range(5)] == [404] * 5
        assert [status("/static/js/site.js"), status(styles)] == [200, 200]
        relay.flowing.set()
        assert status("/healthz") == 200
