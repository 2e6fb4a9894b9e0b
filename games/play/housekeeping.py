"""Deleting what has served its purpose."""

from datetime import datetime

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import outbox
from games.models import Notice, Submission
from games.play import players, weeks
from games.play.transaction import writing

# Far more than a worker can fall behind between two polls.
NOTICES_KEPT = 10_000


def prune() -> None:
    """Deletes delivered notices, the memory of forms, and old email. Nobody would miss these."""
    with writing():
        if newest := Notice.objects.last():
            Notice.objects.filter(pk__lte=newest.pk - NOTICES_KEPT).delete()
        Submission.objects.filter(expires_at__lt=timezone.now()).delete()
        outbox.prune()


def remove_expired(*, by: datetime) -> None:
    """Deletes the logins, guests and dated boards that had expired by then.

    The caller names a time that is surely past, since the clock may be wrong at this moment.
    """
    with writing():
        Session.objects.filter(expire_date__lt=by).delete()
        weeks.prune(by.date())
    players.close_unreachable_guests(by)
