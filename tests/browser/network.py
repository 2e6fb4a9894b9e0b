"""A poor network between one browser and the test's own server, both on loopback."""

import asyncio
import re
from contextlib import suppress
from threading import Thread

PORTAL = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 12\r\n\r\n<p>Wi-Fi</p>"
GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 3\r\n\r\n502"
TROUBLE = (
    b'HTTP/1.1 503 Service Unavailable\r\nContent-Length: 30\r\n\r\n{"code": "x", "message": "Oh"}'
)
ANSWERS = {"portal": PORTAL, "gateway": GATEWAY, "trouble": TROUBLE, "reset": b"", "hung": b""}
LONGEST_HANG = 30


def is_scripted(head):
    """Whether a script made this request, and not the browser for a page or a file."""
    return b"sec-fetch-dest: empty" in head.lower()


class Network:
    """`fate(head)` and `socket_fate()` give a name, or seconds of delay, or None for no harm.

    A request is "reset", "hung", "unanswered" (it arrives, and its answer is lost), answered by a
    "portal", a "gateway" or the site's own "trouble", or "stripped" of unusual headers. A socket's
    message is "reset" with its socket, or "muted" along with all that follow.
    """

    def __init__(self, port):
        self.site_port, self.heads, self.harmed = port, [], []
        self.connections = set()
        self.heal()
        self.loop = asyncio.new_event_loop()
        Thread(target=self.loop.run_forever, daemon=True).start()
        self.server = self._wait_for(asyncio.start_server(self._connection, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    def heal(self):
        self.fate, self.socket_fate = (lambda head: None), (lambda: None)

    def next_request(self, start, fate):
        """Harms one request of a script: the next that begins so."""
        fates = [fate]
        self.fate = lambda head: (
            fates.pop() if fates and is_scripted(head) and head.startswith(start.encode()) else None
        )

    def close(self):
        self._wait_for(self._stop())
        self.loop.call_soon_threadsafe(self.loop.stop)

    def _wait_for(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    async def _stop(self):
        self.server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _connection(self, browser, to_browser):
        # The loop itself holds a task only weakly.
        self.connections.add(asyncio.current_task())
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            await self._request(browser, to_browser)
        to_browser.close()

    async def _request(self, browser, to_browser):
        head = await browser.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head.lower())
        body = await browser.readexactly(int(length[1])) if length else b""
        self.heads.append(head)
        if fate := self.fate(head):
            self.harmed.append(fate)
        if fate in ANSWERS:
            to_browser.write(ANSWERS[fate])
            await asyncio.sleep(LONGEST_HANG if fate == "hung" else 0)
            return
        delay = fate if isinstance(fate, float) else 0
        await asyncio.sleep(delay / 2)
        site, to_site = await asyncio.open_connection("127.0.0.1", self.site_port)
        try:
            if head.startswith(b"GET /live/"):
                to_site.write(head)
                await self._socket(browser, to_browser, site, to_site)
                return
            # One request a connection: a browser would quietly repeat one that fails on an old one.
            to_site.write(_passed(head.replace(b"keep-alive", b"close"), fate) + body)
            answer = await site.read()
            await asyncio.sleep(delay / 2)
            if fate != "unanswered":
                to_browser.write(_passed(answer, fate))
        finally:
            to_site.close()

    async def _socket(self, browser, to_browser, site, to_site):
        async def upward():
            while data := await browser.read(4096):
                to_site.write(data)
            to_site.close()

        sending, muted = asyncio.create_task(upward()), False
        to_browser.write(await site.readuntil(b"\r\n\r\n"))
        while (data := await site.read(4096)) and (fate := self.socket_fate()) != "reset":
            muted = muted or fate == "muted"
            await asyncio.sleep(fate if isinstance(fate, float) else 0)
            if not muted:
                to_browser.write(data)
        sending.cancel()


def _passed(message, fate):
    return re.sub(rb"(?im)^(hx|x)-[\w-]+: .*\r\n", b"", message) if fate == "stripped" else message
