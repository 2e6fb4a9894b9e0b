import errno
import os
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from uvicorn.supervisors import Multiprocess

from games.management import backups, schema

LOOPBACK = {"127.0.0.1", "localhost", "::1"}
EVERY_ADDRESS = {"0.0.0.0", "::"}


class Command(BaseCommand):
    help = "Migrate the database and serve the site, until Ctrl-C."
    application = "config.asgi:application"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=_port, default=os.environ.get("PORT") or "8000")
        parser.add_argument("--workers", type=_workers, default=1, help="at most one per core")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        _admit_network_names(host)
        _allow_many_sockets()
        with _listen(host, port) as listener, suppress(KeyboardInterrupt):
            with schema.plain_failures():
                if kept := backups.upgrade():
                    self.stdout.write(f"Upgraded the database. Its earlier state is in {kept}.")
            connections.close_all()
            self._announce(host, listener.getsockname()[1])
            config = self._config(workers)
            if workers > 1:
                Multiprocess(config, sockets=[listener]).run()
            else:
                uvicorn.Server(config).run(sockets=[listener])

    def _announce(self, host: str, port: int) -> None:
        shown = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Poison & Crown is at {settings.SITE_URL or f'http://{shown}:{port}'}/")
        if host in EVERY_ADDRESS or settings.SITE_URL:
            self.stdout.write(f"It listens on {host}, port {port}.")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
        self.stdout.flush()

    def _config(self, workers: int) -> uvicorn.Config:
        return uvicorn.Config(
            self.application,
            workers=workers,
            lifespan="on",
            ws="websockets-sansio",
            ws_max_size=1024,
            ws_per_message_deflate=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            access_log=False,
            log_config=None,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=1,
            timeout_worker_healthcheck=30,
        )


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


def _workers(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 64):
        raise ArgumentTypeError(f"choose 1 to 64 workers, not {text!r}")
    return int(text)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is taken. Choose another with PORT or --port."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _admit_network_names(host: str) -> None:
    """On a local network, visitors use whichever address of this machine they were told."""
    if host in LOOPBACK or settings.SITE_URL:
        return
    if settings.EMAIL_ENABLED:
        raise CommandError("Set SITE_URL too: reset emails must not trust a visitor's address.")
    os.environ["POISON_CROWN_ANY_HOST"] = "1"
    settings.ALLOWED_HOSTS = ["*"]


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
