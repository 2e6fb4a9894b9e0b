from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# Other workers see a change within this time.
_FRESH_SECONDS = 2


class SiteSettings(models.Model):
    """One row, or none while all is at its default."""

    time_zone = models.CharField(
        _("time zone"),
        max_length=60,
        default="UTC",
        help_text=_("The pizza of the day and the week's boards change at midnight here."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.time_zone))


def site() -> SiteSettings:
    stored = cache.get("site")
    if stored is None:
        stored = SiteSettings.objects.values().first() or {}
        cache.set("site", stored, _FRESH_SECONDS)
    return SiteSettings(**stored)


def forget() -> None:
    cache.delete("site")


def today() -> date:
    return site().day_of(timezone.now())


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
