"""Builds links that will work on somebody else's device."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

_THIS_MACHINE = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}


def for_others(request: HttpRequest, path: str) -> str:
    """Builds a full link to share. The host may be on 127.0.0.1, which a phone cannot use."""
    local = is_local(f"//{request.get_host()}")
    origin = settings.SITE_URL or (settings.NETWORK_URL if local else "")
    return request.build_absolute_uri(origin + path)


def is_local(link: str) -> bool:
    return urlsplit(link).hostname in _THIS_MACHINE
