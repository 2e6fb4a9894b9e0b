from datetime import date
from typing import Literal

from django.http import HttpRequest, JsonResponse
from ninja import Router
from pydantic import Field

from games.api import schemas
from games.api.base import ANONYMOUS, TOKEN_OR_NONE, answers, caller
from games.api.matches import as_seen
from games.daily import play, queries
from games.models import Result
from games.models.site_settings import today
from games.queries.documents import Document

router = Router(tags=["Pizza of the day"])


class Course(schemas.Answer):
    number: int
    pile: int
    match: str | None = Field(description="Your attempt, once begun.")
    result: Literal["won", "lost"] | None


class Daily(schemas.Answer):
    date: date
    bites: list[int]
    streak: int = Field(description="Days running on which you won a course.")
    courses: list[Course]


@router.get("/daily", auth=TOKEN_OR_NONE, response=answers(Daily))
def get_daily(request: HttpRequest) -> Document:
    """Today's menu and courses, in the site's time zone, with your own attempts."""
    player_id = None if caller(request) == ANONYMOUS else caller(request)
    view = queries.day(today(), player_id)
    courses = [
        course._asdict()
        | {"result": course.result if course.result in (Result.WON, Result.LOST) else None}
        for course in view.courses
    ]
    streak = queries.streak(player_id)
    return {"date": view.date, "bites": view.bites, "streak": streak, "courses": courses}


@router.post("/daily/{number}", response=answers(schemas.Match))
def start_course(request: HttpRequest, number: int) -> JsonResponse:
    """Your one attempt at today's course 1, 2 or 3. A repeat gives the same match."""
    return as_seen(request, play.serve(player_id=caller(request), number=number))
