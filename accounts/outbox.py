"""Queues email, so that no visitor waits for a mail server or learns anything from the delay."""

import logging
from datetime import timedelta

from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Mail, User

logger = logging.getLogger(__name__)

# The wait after each failed try. They end well within the three days that a reset link lasts.
WAITS = [timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 30, 120, 360)]
KEPT = timedelta(days=30)
_DONE: dict[str, object] = {"next_try": None, "body": "", "headers": {}}


def queue(user: User, subject: str, body: str, headers: dict[str, str] | None = None) -> None:
    Mail.objects.create(
        user=user, address=user.email, subject=subject, body=body, headers=headers or {}
    )


def send_due() -> None:
    due = Mail.objects.filter(next_try__lte=timezone.now()).select_related("user")
    for mail in due.order_by("next_try")[:20]:
        row = Mail.objects.filter(pk=mail.pk)
        if not mail.user.is_active or mail.user.email != mail.address:
            row.delete()
            continue
        # Booking the next try first claims this one among the workers, and outlives a crash.
        later = timezone.now() + WAITS[min(mail.tries, len(WAITS) - 1)]
        if not row.filter(tries=mail.tries).update(tries=mail.tries + 1, next_try=later):
            continue
        try:
            EmailMessage(mail.subject, mail.body, to=[mail.address], headers=mail.headers).send()
        except Exception as error:
            logger.error("An email could not be sent: %r", error)
            given_up = _DONE if mail.tries >= len(WAITS) else {}
            row.update(failure=repr(error)[:500], **given_up)
        else:
            row.update(failure="", **_DONE)


def failed() -> QuerySet[Mail]:
    return Mail.objects.exclude(failure="")


def prune() -> None:
    Mail.objects.filter(next_try=None, created_at__lt=timezone.now() - KEPT).delete()
