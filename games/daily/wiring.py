"""Joins the pizza of the day to the core: its venue, hooks, panel and board."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from games import hooks
from games.daily import pages, play, queries, rules
from games.daily.models import Serving, board_of
from games.daily.venue import DailyVenue
from games.messages import MESSAGES
from games.models import Result, venues
from games.models.history import board_faults
from games.models.site_settings import today
from games.queries import export

REFUSALS = {
    "no_such_course": _("The courses are 1, 2 and 3."),
    "day_over": _("That day is over, and this is the new pizza of the day."),
    "course_unfinished": _(
        "This game is course %(number)s of today's pizza. Finish that course yourself to see it, "
        "or wait until tomorrow."
    ),
}


def register() -> None:
    MESSAGES.update(REFUSALS)
    hooks.ways_out["course_unfinished"] = hooks.WayOut(
        _("No spoilers"), "daily", _("Play the pizza of the day")
    )
    venues.register(DailyVenue)
    hooks.match_ended.append(play.note_result)
    hooks.account_kept.append(play.post_recent)
    hooks.withheld_menus.append(queries.withheld_menus)
    hooks.export_lists["daily"] = _export
    hooks.audits.append(_faults)
    hooks.demos.append(_demo)
    hooks.panels["today"].append(pages.at_home)
    hooks.boards["daily"] = hooks.Ranking(
        _("Pizza of the day"),
        _("Courses won"),
        _("Courses of today's pizza won, among those who have finished one."),
        lambda: board_of(today()),
    )


def _export(player_id: int) -> export.Batches:
    servings = Serving.objects.filter(player=player_id).select_related("match")
    fields = export.fields("day number result")
    return export.each(servings, lambda serving: fields(serving) | {"match": serving.match.code})


def _faults() -> Iterator[str]:
    servings = Serving.objects.filter(match__seats__index=0)
    wrong = servings.annotate(real=F("match__seats__result")).exclude(result=F("real"))
    for code in wrong.values_list("match__code", flat=True):
        yield f"Match {code}: the pizza of the day has another result for it."
    won = Serving.objects.filter(day=today(), result=Result.WON, player__user__is_guest=False)
    board = board_of(today())
    yield from board_faults([board], Counter((each.player_id, board) for each in won))


def _demo(sample_players: list[int], finish: Callable[..., object]) -> str:
    rng = Random()
    for player_id in sample_players:
        for number in range(1, len(rules.COURSES) + 1):
            record = play.serve(player_id=player_id, number=number)
            finish(record, {player_id: rng.choice(["medium", "perfect"])})
    return "They have played the pizza of the day." if sample_players else ""
