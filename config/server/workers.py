"""The listening sockets and the worker processes behind `serve`."""

import asyncio
import errno
import logging
import multiprocessing
import signal
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess
from threading import current_thread, main_thread

import uvicorn
from django.core.management import CommandError

from config.server.limits import Http

logger = logging.getLogger(__name__)


def listen(host: str, port: int, workers: int) -> list[socket.socket]:
    """Gives each worker its own socket on Linux, or one would get nearly every connection."""
    first = _listener(host, port, shared=False)
    if workers == 1 or sys.platform != "linux":
        return [first] * workers
    # That bind proved the port free. A shared one would have joined a site already running.
    port = first.getsockname()[1]
    first.close()
    return [_listener(host, port, shared=True) for _ in range(workers)]


def run(config: uvicorn.Config, listeners: list[socket.socket]) -> None:
    """Serves until Ctrl-C or SIGTERM."""
    # A script's background job starts with SIGINT ignored.
    for stop in (signal.SIGINT, signal.SIGTERM) if current_thread() is main_thread() else ():
        signal.signal(stop, signal.default_int_handler)
    if len(listeners) == 1:
        _work(config, listeners[0])
        return
    workers = [_start(config, listener) for listener in listeners]
    try:
        while True:
            time.sleep(1)
            for index, listener in enumerate(listeners):
                if not workers[index].is_alive():
                    workers[index] = _start(config, listener)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _listener(host: str, port: int, *, shared: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, reuse_port=shared
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            taken = f"Port {port} is taken. Choose another with PORT or --port."
            raise CommandError(taken) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _start(config: uvicorn.Config, listener: socket.socket) -> BaseProcess:
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=(config, listener))
    # The worker inherits this, so Ctrl-C while it is still loading prints no traceback.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    worker.start()
    signal.signal(signal.SIGINT, interrupt)
    return worker


def _work(config: uvicorn.Config, listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        _Server(config, listener).run(sockets=[listener])


class _Server(uvicorn.Server):
    """Listens again if its socket closes, which one dropped connection can cause on Windows.

    See https://github.com/python/cpython/issues/93821.
    """

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self.listener, self.address = listener, listener.getsockname()[:2]

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0 and self.listener.fileno() == -1:
            try:
                await self._listen_again()
            except CommandError as error:
                logger.error("The listening socket has closed. %s", error)
        return await super().on_tick(counter)

    async def _listen_again(self) -> None:
        self.servers = []
        self.listener = _listener(*self.address, shared=False)
        protocol = partial(Http, self.config, self.server_state, self.lifespan.state)
        loop, backlog = asyncio.get_running_loop(), self.config.backlog
        self.servers = [await loop.create_server(protocol, sock=self.listener, backlog=backlog)]
        logger.warning("The listening socket had closed, and is open again.")
