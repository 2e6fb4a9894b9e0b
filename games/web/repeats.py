"""Recognises a form sent twice, by a double tap or after a lost answer, so that it acts once."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.throttle import one_at_a_time
from games.models import Submission
from games.play.transaction import writing
from games.web.access import typed_values

M = TypeVar("M", bound=Model)

DOUBLE_TAP = timedelta(seconds=5)


@dataclass(frozen=True)
class Sent:
    # `by` is who sent it, or None if they cannot be recognised. `asks` is what it asks for.
    by: object
    asks: object
    lasts: timedelta

    @classmethod
    def by_player(cls, request: HttpRequest) -> "Sent":
        return cls(request.user.pk, (request.path, typed_values(request)), DOUBLE_TAP)

    @classmethod
    def by_browser(cls, request: HttpRequest, asks: object, lasts: timedelta) -> "Sent":
        """Identifies a sender who is not logged in by their CSRF cookie."""
        # Logging in changes that cookie, so a browser that sends it again never saw the answer.
        return cls(request.COOKIES.get(settings.CSRF_COOKIE_NAME), asks, lasts)

    def earlier(self, among: QuerySet[M]) -> M | None:
        recent = Submission.objects.filter(key=self._key, expires_at__gt=timezone.now())
        return among.filter(pk__in=recent.values("made")).last() if self.by else None

    def once(self, among: QuerySet[M], make: Callable[[], M]) -> M:
        """Calls `make`, unless this form has just made a row that is still in `among`."""
        with writing():
            one_at_a_time()
            if (made := self.earlier(among)) is None:
                self.remember(made := make())
            return made

    def remember(self, made: Model) -> None:
        Submission.objects.create(
            key=self._key, made=made.pk, expires_at=timezone.now() + self.lasts
        )

    @property
    def _key(self) -> str:
        facts = repr((self.by, self.lasts, self.asks))
        return salted_hmac("sent", facts, algorithm="sha256").hexdigest()
