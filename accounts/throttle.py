"""Rate limits. docs/hosting-reference.md states them."""

import time
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil

from django.conf import settings
from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from accounts.models import Attempt

WRITES_PER_MINUTE = 1200
_THROTTLE_LOCK = 0x5448524F54


class Throttled(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = max(1, ceil(seconds))
        minutes = ceil(self.seconds / 60)
        text = ngettext(
            "Too many tries. Wait %(minutes)s minute, then try again.",
            "Too many tries. Wait %(minutes)s minutes, then try again.",
            minutes,
        )
        super().__init__(text % {"minutes": minutes})


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    window: timedelta

    def spend(self, who: str) -> Attempt | None:
        """Counts one try before it is made, so that tries in parallel cannot slip past."""
        if not settings.RATE_LIMITS:
            return None
        now = timezone.now()
        with transaction.atomic():
            one_at_a_time()
            Attempt.objects.filter(expires_at__lte=now).delete()
            self.check(who)
            return Attempt.objects.create(key=self._key(who), expires_at=now + self.window)

    def forgive(self, who: str) -> None:
        self._attempts(who).delete()

    def check(self, who: str) -> None:
        now = timezone.now()
        ends = self._attempts(who).filter(expires_at__gt=now).values_list("expires_at", flat=True)
        if settings.RATE_LIMITS and len(ends) >= self.most:
            raise Throttled((min(ends) - now).total_seconds())

    def _attempts(self, who: str) -> QuerySet[Attempt]:
        return Attempt.objects.filter(key=self._key(who))

    def _key(self, who: str) -> str:
        return salted_hmac(self.name, who, algorithm="sha256").hexdigest()


def one_at_a_time() -> None:
    """Takes a lock on PostgreSQL. SQLite needs none, since it has one writer."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_THROTTLE_LOCK])


SIGN_UPS = Limit("sign-up", 120, timedelta(hours=1))
NEW_GUESTS = Limit("guest", 600, timedelta(hours=1))
RESET_MAILS = Limit("reset-mail", 40, timedelta(hours=1))
GUESSES_AT_ONE_NAME = Limit("guess-name", 8, timedelta(minutes=10))
GUESSES_AT_ANY_NAME = Limit("guess-any", 200, timedelta(minutes=10))


def client_address(request: HttpRequest) -> str:
    """Returns the address to throttle. The server has already applied a trusted proxy's header."""
    return counted_as(str(request.META.get("REMOTE_ADDR", "")))


def counted_as(text: str) -> str:
    """Returns what an address is counted as. For IPv6 that is its /64, which one home owns."""
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return text


def spend_write(user_id: int) -> None:
    """Counts a write towards the user's limit, in the worker's memory.

    Counting it in the database would halve the speed of writes.
    """
    if not settings.RATE_LIMITS:
        return
    minute, second = divmod(time.time(), 60)
    key = f"writes:{user_id}:{minute:.0f}"
    cache.add(key, 0, timeout=120)
    if cache.incr(key) > WRITES_PER_MINUTE:
        raise Throttled(60 - second)
