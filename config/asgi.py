"""The server's entry: pages and API over the bridge, and sockets on the event loop."""

import gc
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from config import data_dir, ownership
from config.server.bridge import WsgiBridge

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_pages = WsgiBridge(get_wsgi_application())
# Import every view now, so that the first visitor does not wait for it.
get_resolver().check()

# These need the models loaded.
from config import guard, keys  # noqa: E402
from config.server.lifespan import lifespan  # noqa: E402
from games.live import sockets  # noqa: E402

try:
    ownership.refuse_root()
    data_dir.keep_private()
    data_dir.prepare()
    # A server may import this on its event loop, where Django runs no query.
    with ThreadPoolExecutor(1) as _pool:
        _pool.submit(guard.check_folder).result()
        _pool.submit(keys.settle).result()
except CommandError as error:
    sys.exit(str(error))

HANDLERS: dict[str, Any] = {
    "http": _pages,
    "websocket": sockets.serve,
    "lifespan": partial(lifespan, finish_requests=_pages.finish),
}


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await HANDLERS[scope["type"]](scope, receive, send)


# What is loaded by now stays for good, and the collector need not keep looking at it.
gc.freeze()
# A request makes more objects than the default 700, and frees nearly all without its help.
gc.set_threshold(10_000)
# A move lets go of the GIL at each query, and by default would wait 5 ms to get it back.
sys.setswitchinterval(0.001)
