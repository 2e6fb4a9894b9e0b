from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import outbox
from games.models import Notice, Submission
from games.play import weeks
from games.play.transaction import writing

# Far more than a worker can fall behind between two polls.
NOTICES_KEPT = 10_000


def prune() -> None:
    """Drops delivered notices, expired logins and forms, old email and past weeks' boards."""
    with writing():
        if newest := Notice.objects.last():
            Notice.objects.filter(pk__lte=newest.pk - NOTICES_KEPT).delete()
        Session.objects.filter(expire_date__lt=timezone.now()).delete()
        Submission.objects.filter(expires_at__lt=timezone.now()).delete()
        outbox.prune()
        weeks.prune()
