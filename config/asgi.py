"""The server's entry: pages and API over the bridge, sockets through Channels."""

import gc
import os
import sys

from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from config.bridge import WsgiBridge

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_pages = WsgiBridge(get_wsgi_application())
# Import every view now, so that the first visitor does not wait for it.
get_resolver().check()

from config.server.lifespan import lifespan  # noqa: E402
from games.live.consumer import LiveConsumer  # noqa: E402 (needs the models loaded)

application = ProtocolTypeRouter(
    {"http": _pages, "websocket": LiveConsumer.as_asgi(), "lifespan": lifespan}
)
# What is loaded by now stays for good, and the collector need not keep looking at it.
gc.freeze()
# A request makes more objects than the default 700, and frees nearly all without its help.
gc.set_threshold(10_000)
# A move lets go of the GIL at each query, and by default would wait 5 ms to get it back.
sys.setswitchinterval(0.001)
