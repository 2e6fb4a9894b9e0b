"""Reads a day's courses, streaks and counts, as one player may see them."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q

from games.daily import rules
from games.daily.models import Serving
from games.models import Result
from games.models.site_settings import site, today


class Course(NamedTuple):
    number: int
    pile: int
    match: str | None
    # A seat's result, or empty before the attempt.
    result: str

    @property
    def finished(self) -> bool:
        return self.result not in ("", Result.OPEN)


@dataclass(frozen=True)
class DayView:
    date: date
    bites: tuple[int, ...]
    courses: list[Course]

    @property
    def finished(self) -> bool:
        return all(course.finished for course in self.courses)

    @property
    def has_a_loss(self) -> bool:
        return any(course.result == Result.LOST for course in self.courses)

    @property
    def next(self) -> Course | None:
        return next((course for course in self.courses if not course.finished), None)


def day(when: date, player_id: int | None) -> DayView:
    menu = rules.day(when)
    servings = Serving.objects.filter(day=when)
    own = servings.filter(player=player_id) if player_id else servings.none()
    served = {number: rest for number, *rest in own.values_list("number", "match__code", "result")}
    courses = [
        Course(number, pile, *served.get(number, (None, "")))
        for number, pile in enumerate(menu.piles, 1)
    ]
    return DayView(when, menu.bites, courses)


def streak(player_id: int | None, when: date | None = None) -> int:
    """Counts the player's streak up to `when`, or today. A past day without a win gives 0."""
    if player_id is None:
        return 0
    won = Serving.objects.filter(player=player_id, result=Result.WON, late=False)
    days, when = set(won.values_list("day", flat=True)), when or today()
    if when < today() and when not in days:
        return 0
    return rules.streak(days, today=when, excused=map(date.fromisoformat, site().short_days))


def counts(when: date) -> dict[int, tuple[int, int]]:
    """Counts who has solved each course, and who has tried it, even if they then walked away."""
    rows = Serving.objects.filter(day=when).exclude(result=Result.ABORTED).values_list("number")
    counted = rows.annotate(solved=Count("pk", filter=Q(result=Result.WON)), tried=Count("pk"))
    return {number: (solved, tried) for number, solved, tried in counted}


def withheld_menus(viewer_id: int | None) -> set[tuple[int, ...]]:
    """Returns the menus whose solutions this viewer may not see yet.

    Today's is withheld until they finish it, and yesterday's while they have a course of it open.
    """
    now = today()
    begun = Serving.objects.filter(player=viewer_id or 0, day__gte=now - timedelta(days=1))
    days = set(begun.filter(result=Result.OPEN).values_list("day", flat=True))
    days |= set() if day(now, viewer_id).finished else {now}
    return {rules.day(each).bites for each in days}
