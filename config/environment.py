"""Reads the variables that hold a secret or an address. Its errors never quote a value."""

import os
from importlib.util import find_spec
from ipaddress import ip_network
from typing import Any
from urllib.parse import SplitResult, urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from environ import Env

_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAMED_PROXIES = {"localhost": ["127.0.0.1", "::1"], "*": ["0.0.0.0/0", "::/0"], "": []}
# Without these, a server that vanished holds a thread for a quarter of an hour or for ever.
_POSTGRES_PATIENCE = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}


def text(name: str) -> str:
    """Reads a variable. A value such as `$abc` stands for the variable `abc` only if that is set.

    django-environ would always take it for a variable's name.
    """
    value = os.environ.get(name, "")
    return (value.startswith("$") and os.environ.get(value.lstrip("$"))) or value


def publish(address: str) -> None:
    """Turns `serve --public` into the variables that it stands for, which workers inherit."""
    if site()[:2] not in (("", ""), _address("--public", address)[:2]):
        raise ImproperlyConfigured("--public and SITE_URL name different addresses. Give only one.")
    os.environ.update(SITE_URL=address, TRUSTED_PROXIES=f"{text('TRUSTED_PROXIES')},localhost")


def proxies() -> list[str]:
    """Reads TRUSTED_PROXIES as networks. uvicorn would ignore in silence what it cannot parse."""
    typed = [each.strip() for each in text("TRUSTED_PROXIES").lower().split(",")]
    meant = [proxy for each in typed for proxy in _NAMED_PROXIES.get(each, [each])]
    try:
        return [str(ip_network(proxy, strict=False)) for proxy in meant]
    except ValueError:
        raise ImproperlyConfigured(
            "TRUSTED_PROXIES takes IP addresses and networks with commas between them, such as"
            " 10.0.0.5,172.17.0.0/16. It takes no port, and no name but localhost."
        ) from None


def site() -> SplitResult:
    return _address("SITE_URL", typed) if (typed := text("SITE_URL").strip()) else urlsplit("")


def _address(name: str, typed: str) -> SplitResult:
    """Parses the site's address, and spells it as a browser does in Host and Origin."""
    wrong = ImproperlyConfigured(f"{name} must be an address such as https://games.example.org.")
    try:
        url = urlsplit(typed.strip().lower())
        host, port = url.hostname or "", url.port
        if not host.isascii():
            # Python's own codec follows older rules than browsers do, and turns ß into ss.
            host = idna.encode(host, uts46=True).decode()
    except ValueError:
        raise wrong from None
    if not (url.scheme in _DEFAULT_PORTS and host):
        raise wrong
    if url.path.strip("/"):
        raise ImproperlyConfigured(f"{name} cannot have a path: the site needs a host of its own.")
    host = f"[{host}]" if ":" in host else host
    usual = port in (None, _DEFAULT_PORTS.get(url.scheme))
    return url._replace(netloc=host if usual else f"{host}:{port}")


def postgres() -> dict[str, Any]:
    if not (url := text("DATABASE_URL").strip()):
        return {}
    if url.partition(":")[0].lower() not in {"postgres", "postgresql"}:
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset, it is SQLite.")
    try:
        database: dict[str, Any] = Env.db_url_config(url)
    except ValueError:
        raise _unreadable("DATABASE_URL") from None
    # Part of a password would be printed as the database's name.
    if "@" in database["NAME"]:
        raise _unreadable("DATABASE_URL")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs the postgres extra: see docs/hosting.md.")
    options = _POSTGRES_PATIENCE | database.get("OPTIONS", {})
    return database | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def email() -> dict[str, Any]:
    if not (url := text("EMAIL_URL").strip()):
        return {}
    scheme = url.partition(":")[0].lower()
    if scheme not in Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must start with smtp+tls://, smtps:// or smtp://.")
    try:
        mail: dict[str, Any] = Env.email_url_config(url)
    except ValueError:
        raise _unreadable("EMAIL_URL") from None
    if "@" in "".join(urlsplit(url)[2:]):
        raise _unreadable("EMAIL_URL")
    if scheme == "smtps":
        # django-environ reads it as STARTTLS.
        mail |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return mail


def _unreadable(name: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{name} cannot be read. Check its port, and percent-encode its name and password:"
        " # is %23, / is %2F, ? is %3F, @ is %40, [ is %5B, ] is %5D and % is %25."
    )
