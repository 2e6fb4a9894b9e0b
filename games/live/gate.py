"""On a site for members only, a socket needs a page's pass or a token."""

import asyncio
from typing import Any

from django.db import connection

from accounts import tokens
from accounts.models import User
from games.live import address
from games.models import statements
from games.models.site_settings import last_known


async def admits(scope: dict[str, Any]) -> bool:
    return not last_known().members_only or await asyncio.to_thread(_is_known, scope)


def _is_known(scope: dict[str, Any]) -> bool:
    topics = address.topics_in(scope["query_string"].decode("latin-1"))
    players = [topic.removeprefix("player:") for topic in topics if topic.startswith("player:")]
    sent = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    try:
        by_token = statements.token_owner(tokens.digest(tokens.sent_in(sent)))
        return bool(by_token) or User.objects.filter(player__in=players, is_active=True).exists()
    finally:
        connection.close()
