"""The same site and the same `serve`, with Django's own ASGI handler in place of the bridge."""

import os

from django.conf import settings
from django.core.asgi import get_asgi_application

from config import cli

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Django requires this under ASGI, where each request has a thread of its own.
settings.DATABASES["default"]["CONN_MAX_AGE"] = 0
_pages = get_asgi_application()

from config import asgi  # noqa: E402
from config.management.commands import serve  # noqa: E402

asgi.HANDLERS["http"] = _pages
application = asgi.application

if __name__ == "__main__":
    serve.Command.application = "tests.benchmarks.stock:application"
    cli.main()
