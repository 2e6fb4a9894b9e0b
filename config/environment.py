"""Reads the variables that hold a secret or an address. No complaint quotes a value."""

import os
import re
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from environ import Env

_DEFAULT_PORTS = {"http": 80, "https": 443}
_STARTTLS_PORTS = {25, 587}
# Without these, a server that vanished holds a thread for a quarter of an hour or for ever.
_POSTGRES_PATIENCE = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}
# An @ beyond the host, and not in a query's value: a password has cut the address short.
_CUT_SHORT = re.compile(r"[^:]+://[^/?#]+(?=[/?#])([^?]*|.*#.*|[^?]*\?[^=]*)@")
_PASSWORD = re.compile(r"[^:]+://[^:]*:(.*)@")


def text(name: str) -> str:
    """django-environ takes `$abc` for another variable's name. Here it must exist to count."""
    value = os.environ.get(name, "")
    return (value.startswith("$") and os.environ.get(value.lstrip("$"))) or value


def site() -> SplitResult:
    """SITE_URL as a browser spells it in Host and Origin."""
    wrong = ImproperlyConfigured("SITE_URL must be an address such as https://games.example.org.")
    try:
        url = urlsplit(text("SITE_URL").strip().lower())
        host, port = url.hostname or "", url.port
        if not host.isascii():
            # Python's own codec follows older rules than browsers do, and turns ß into ss.
            host = idna.encode(host, uts46=True).decode()
    except ValueError:
        raise wrong from None
    if any(url) and not (url.scheme in _DEFAULT_PORTS and host):
        raise wrong
    if url.path.strip("/"):
        raise ImproperlyConfigured("SITE_URL cannot have a path: the site needs a host of its own.")
    host = f"[{host}]" if ":" in host else host
    usual = port in (None, _DEFAULT_PORTS.get(url.scheme))
    return url._replace(netloc=host if usual else f"{host}:{port}")


def postgres() -> dict[str, Any]:
    if not (url := text("DATABASE_URL").strip()):
        return {}
    if url.partition(":")[0].lower() not in {"postgres", "postgresql"}:
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset, it is SQLite.")
    database = _read("DATABASE_URL", url, Env.db_url_config, "PASSWORD")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs the postgres extra: see docs/hosting.md.")
    options = _POSTGRES_PATIENCE | database.get("OPTIONS", {})
    return database | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def email() -> dict[str, Any]:
    if not (url := text("EMAIL_URL").strip()):
        return {}
    if url.partition(":")[0].lower() not in Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must start with smtp+tls://, smtps:// or smtp://.")
    mail = _read("EMAIL_URL", url, Env.email_url_config, "EMAIL_HOST_PASSWORD")
    # django-environ reads smtps as STARTTLS, which is right on those ports alone.
    smtps = url.lower().startswith("smtps:") and mail["EMAIL_USE_TLS"]
    if smtps and mail["EMAIL_PORT"] not in _STARTTLS_PORTS:
        mail |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
        mail["EMAIL_BACKEND"] = "config.smtps.Backend"
    return mail


def _read(
    name: str, url: str, parse: Callable[[str], dict[str, Any]], password_key: str
) -> dict[str, Any]:
    unreadable = ImproperlyConfigured(
        f"{name} cannot be read. Check its port, and percent-encode its name and password:"
        " # is %23, / is %2F, ? is %3F, @ is %40, [ is %5B, ] is %5D and % is %25."
    )
    try:
        found = parse(url)
    except ValueError:
        raise unreadable from None
    meant = _PASSWORD.match(url)
    if _CUT_SHORT.match(url) and not (meant and found[password_key] == unquote(meant[1])):
        raise unreadable
    return found
