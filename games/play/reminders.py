"""At most one email a day, to a player who asked for it, while a slow game waits for their move."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import outbox
from accounts.models import User
from accounts.reminders import way_out
from games.models import Match, Presence, Result, Seat
from games.models.live import LIVE_CLOCK
from games.models.site_settings import site
from games.play.transaction import writing

EVERY = timedelta(days=1)
# Whoever was here more recently has seen the badge.
AWAY = timedelta(hours=1)


def queue_due() -> None:
    if not (settings.EMAIL_ENABLED and settings.SITE_URL):
        return
    now = timezone.now()
    waiting = Seat.objects.filter(
        Q(match__to_move=F("index")) | Q(match__to_move=Match.BOTH),
        result=Result.OPEN,
        match__deadline__gt=now,
        match__seconds_per_move__gt=LIVE_CLOCK,
    ).exclude(player__in=Presence.objects.filter(here_at__gt=now - AWAY).values("player"))
    due = User.objects.filter(Q(reminded_at=None) | Q(reminded_at__lte=now - EVERY), is_active=True)
    willing = due.exclude(reminder_language="").exclude(email="")
    for user in willing.filter(player__in=waiting.values("player")):
        with writing(), translation.override(user.reminder_language):
            # Another worker may have been first.
            if due.filter(pk=user.pk, reminded_at=user.reminded_at).update(reminded_at=now):
                games = waiting.filter(player__user=user).order_by("match__deadline")
                context = {
                    "origin": settings.SITE_URL,
                    "games": games.values_list("match__code", "match__deadline"),
                    "way_out": way_out(user),
                }
                body = render_to_string("accounts/reminder_mail.txt", context)
                subject = _("It is your move at %(site)s") % {"site": site().name}
                headers = {
                    "List-Unsubscribe": f"<{settings.SITE_URL}{way_out(user)}>",
                    "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
                }
                outbox.queue(user, subject, body, headers)
