import shutil
from datetime import timedelta
from importlib.metadata import version
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.conf import settings
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate

from accounts import outbox
from config.backups import automatic, integrity
from games.models import Match, Seat
from games.models.site_settings import site, today

register = template.Library()

DAYS_CHARTED, RECENT_MATCHES = 30, 8
_LITTLE_DISK = 500 * 2**20


@register.simple_tag
def health() -> dict[str, Any]:
    return {
        "version": version("poison-crown"),
        "last_backup": automatic.last_daily(),
        "failed_check": integrity.last_failure(),
        "mend": integrity.how_to_mend(),
        "free_disk": (free := shutil.disk_usage(settings.DATA_DIR).free),
        "disk_is_low": free < _LITTLE_DISK,
        "failed_mail": outbox.failed().count(),
    }


@register.simple_tag
def recent_matches() -> QuerySet[Match]:
    return Match.objects.prefetch_related("seats__player__user").order_by("-pk")[:RECENT_MATCHES]


@register.simple_tag
def activity() -> dict[str, Any]:
    """Counts the games begun on each recent day, and the players who sat at them."""
    last = today()
    days = [last - timedelta(days=ago) for ago in reversed(range(DAYS_CHARTED))]
    seats = Seat.objects.filter(match__created_at__gte=site().start_of(days[0]))
    by_day = seats.values_list(TruncDate("match__created_at", tzinfo=ZoneInfo(site().time_zone)))
    counted = by_day.annotate(Count("match", distinct=True), Count("player", distinct=True))
    found = {day: counts for day, *counts in counted}
    return {
        name: {
            "days": (rows := [(day, found.get(day, (0, 0))[column]) for day in days]),
            "most": max(count for _day, count in rows),
        }
        for column, name in enumerate(("games", "players"))
    }
