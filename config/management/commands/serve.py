import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from config import keys, upgrading
from config.database import schema
from config.server import network, workers
from games.models.site_settings import SiteSettings, site
from games.play import players

LOOPBACK = {"127.0.0.1", "localhost", "::1"}
EVERY_ADDRESS = {"0.0.0.0", "::"}
_WHO_SIGNS_UP: dict[str, str] = {
    SiteSettings.SignUp.OPEN: "Anyone who has the address may sign up",
    SiteSettings.SignUp.BY_CODE: "Only those who have the sign-up code may sign up",
    SiteSettings.SignUp.CLOSED: "Nobody may sign up",
}


class Command(BaseCommand):
    help = "Migrate the database and serve the site, until Ctrl-C."
    application = "config.asgi:application"

    def add_arguments(self, parser: ArgumentParser) -> None:
        ports, counts = partial(_between, 0, 65535), partial(_between, 1, 64)
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=ports, default=os.environ.get("PORT") or "8000")
        parser.add_argument("--workers", type=counts, default=1, help="at most one per core")
        # `config.cli` reads --public, before the settings are loaded.
        parser.add_argument("--public", metavar="URL", help="its address behind a proxy or tunnel")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        _admit_network_names(host)
        workers.allow_many_sockets()
        listeners = workers.listen(host, port, self._worker_count(options["workers"]))
        # Port 0 lets the system choose.
        port = listeners[0].getsockname()[1]
        _note_network_address(host, port)
        with suppress(KeyboardInterrupt):
            upgrading.upgrade(self.stdout.write)
            with schema.plain_failures():
                keys.remember()
                players.join_stragglers()
            self.announce(host, port)
            connections.close_all()
            workers.run(self.server_config(), listeners)

    def _worker_count(self, asked: int) -> int:
        if asked > 1 and sys.platform == "win32":
            self.stdout.write("Workers cannot share a port on Windows, so one serves alone.")
            return 1
        return asked

    def announce(self, host: str, port: int) -> None:
        own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        shown = f"[{own}]" if ":" in own else own
        self.stdout.write(f"Poison & Crown is at {settings.SITE_URL or f'http://{shown}:{port}'}/")
        if host in EVERY_ADDRESS or settings.SITE_URL:
            self.stdout.write(f"It listens on {host}, port {port}.")
        if settings.SITE_URL:
            who, guests = _WHO_SIGNS_UP[site().sign_up], "on" if site().guests else "off"
            self.stdout.write(f"{who}, and new guests are {guests}. See Site settings in /admin/.")
        if settings.NETWORK_URL:
            self.stdout.write(f"Other devices on this network open {settings.NETWORK_URL}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
        self.stdout.flush()

    def server_config(self) -> uvicorn.Config:
        return uvicorn.Config(
            self.application,
            workers=1,
            lifespan="on",
            http="config.server.limits:Http",
            ws="config.server.limits:Socket",
            ws_max_size=1024,
            ws_per_message_deflate=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            access_log=False,
            log_config=None,
            # Caddy reuses an idle connection for two minutes, and answers 502 if it closes then.
            timeout_keep_alive=130,
            timeout_graceful_shutdown=1,
        )


def _between(least: int, most: int, text: str) -> int:
    if not (text.strip().isdecimal() and least <= int(text) <= most):
        raise ArgumentTypeError(f"choose a number from {least} to {most}, not {text!r}")
    return int(text)


def _admit_network_names(host: str) -> None:
    """Allows any Host on a network with no SITE_URL, where the machine has many addresses."""
    if host in LOOPBACK or settings.SITE_URL:
        return
    if settings.EMAIL_ENABLED:
        raise CommandError("Set SITE_URL too: reset emails must not trust a visitor's address.")
    os.environ["POISON_CROWN_ANY_HOST"] = "1"
    settings.ALLOWED_HOSTS = ["*"]


def _note_network_address(host: str, port: int) -> None:
    if host == "0.0.0.0" and not settings.SITE_URL and (address := network.own_address()):
        settings.NETWORK_URL = os.environ["POISON_CROWN_NETWORK_URL"] = f"http://{address}:{port}"
