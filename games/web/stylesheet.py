"""The site's styles as one file that browsers keep: on poor Wi-Fi each request is a risk."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse


def url() -> str:
    if settings.DEBUG:
        _joined.cache_clear()
    return reverse("stylesheet", args=[_joined()[1]])


def serve(request: HttpRequest, digest: str) -> HttpResponse:
    styles, current = _joined()
    response = HttpResponse(styles, content_type="text/css; charset=utf-8")
    if digest == current:
        response["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@cache
def _joined() -> tuple[str, str]:
    folder = Path(settings.CONFIG_DIR, "static", "css")
    names = re.findall(r'@import "(.+)";', (folder / "site.css").read_text("utf-8"))
    styles = "".join((folder / name).read_text("utf-8") for name in names)
    return styles, sha256(styles.encode()).hexdigest()[:12]
