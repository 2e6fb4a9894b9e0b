"""What a host sets in the admin."""

from datetime import date, datetime, time, timedelta
from time import monotonic
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User

# Other workers see a change within this time.
_FRESH_SECONDS = 2


class SiteSettings(models.Model):
    """The host's settings. The table has one row, or none while all are at their defaults."""

    class SignUp(models.TextChoices):
        OPEN = "open", _("Open to all")
        BY_CODE = "code", _("With the sign-up code")
        CLOSED = "closed", _("Closed")

    class Hosts(models.TextChoices):
        ACCOUNTS = "accounts", _("Any account")
        STAFF = "staff", _("Staff only")
        NOBODY = "nobody", _("Nobody")

    name = models.CharField(_("name"), max_length=40, default="Poison & Crown")
    contact = models.CharField(
        _("contact"), max_length=120, blank=True, help_text=_("Shown at the foot of every page.")
    )
    privacy = models.TextField(
        _("privacy text"),
        max_length=5000,
        blank=True,
        help_text=_("Plain text. It gets a page of its own."),
    )
    time_zone = models.CharField(
        _("time zone"),
        max_length=60,
        default="UTC",
        help_text=_("The pizza of the day and the week's boards change at midnight here."),
    )
    sign_up = models.CharField(_("signing up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    sign_up_code = models.CharField(_("sign-up code"), max_length=40, blank=True)
    guests = models.BooleanField(
        _("new guests"),
        default=True,
        help_text=_("Playing, and joining a room, without an account."),
    )
    hosts = models.CharField(
        _("who may open rooms"), max_length=10, choices=Hosts, default=Hosts.ACCOUNTS
    )
    members_only = models.BooleanField(
        _("members only"),
        default=False,
        help_text=_("Only accounts see the site and its API. A guest has their rooms alone."),
    )
    # Days that a change of time zone cut short or skipped. Missing one ends no streak.
    short_days = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    def clean(self) -> None:
        if self.sign_up == self.SignUp.BY_CODE and not self.sign_up_code.strip():
            raise ValidationError({"sign_up_code": _("Signing up by code needs a code.")})

    def lets_host(self, user: User) -> bool:
        is_allowed_staff = self.hosts == self.Hosts.STAFF and user.is_staff
        return not user.is_guest and (self.hosts == self.Hosts.ACCOUNTS or is_allowed_staff)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.time_zone))


_known, _stale_at = SiteSettings(), 0.0


def site() -> SiteSettings:
    """Returns the settings, at most two seconds old. Threads share them: never change them."""
    global _known, _stale_at
    if monotonic() >= _stale_at:
        _known = SiteSettings.objects.first() or SiteSettings()
        _stale_at = monotonic() + _FRESH_SECONDS
    return _known


def last_known() -> SiteSettings:
    """Returns the settings last read, for an error page or the event loop, which cannot query."""
    return _known


def expect(settings: SiteSettings) -> None:
    """Sets what `last_known` returns, and makes the next `site()` read the database again."""
    global _known, _stale_at
    _known, _stale_at = settings, 0.0


def is_member(player_id: int | None) -> bool:
    return User.objects.filter(player=player_id or 0, is_active=True, is_guest=False).exists()


def today() -> date:
    return site().day_of(timezone.now())


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
