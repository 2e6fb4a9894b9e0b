"""Static files under an address that changes with them, so that a browser asks for each once.

A room's phones change page twice a round, and a page has some twenty files.
"""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from whitenoise.middleware import WhiteNoiseMiddleware

_STAMPED = re.compile(r"/static/v-(\w+)/(.*)")


class StampedStorage(StaticFilesStorage):
    """Puts a hash of all static files in their address, as a folder so that imports carry it."""

    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"v-{_stamp()}/{name}")


class StampedFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        def not_a_file(request: HttpRequest) -> Any:
            # The error page may need the database, and the files' threads must never wait for it.
            missing = request.path_info.startswith("/static/")
            return HttpResponseNotFound() if missing else get_response(request)

        super().__init__(not_a_file)

    def serve(self, static_file: Any, request: HttpRequest) -> Any:
        response = super().serve(static_file, request)
        if response.status_code != 200:
            # GZipMiddleware packs any stream: a range of the plain bytes, or a 304's nothing.
            request.META.pop("HTTP_ACCEPT_ENCODING", None)
        return response

    def __call__(self, request: HttpRequest) -> Any:
        stamped = _STAMPED.fullmatch(request.path_info)
        file = stamped and self.files.get(f"/static/{stamped[2]}")
        if not (stamped and file):
            return super().__call__(request)
        if stamped[2] == "css/site.css":
            response = HttpResponse(_joined_styles(), content_type="text/css; charset=utf-8")
        else:
            response = self.serve(file, request)
        if stamped[1] == _stamp():
            response["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


@cache
def _joined_styles() -> str:
    """Joins the style sheets that site.css imports, since on poor Wi-Fi each request may fail."""
    folder = Path(settings.CONFIG_DIR, "static", "css")
    names = re.findall(r'@import "(.+)";', (folder / "site.css").read_text("utf-8"))
    return "".join((folder / name).read_text("utf-8") for name in names)


@cache
def _stamp() -> str:
    found = (each for finder in finders.get_finders() for each in finder.list([]))
    digest = sha256()
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()[:10]
