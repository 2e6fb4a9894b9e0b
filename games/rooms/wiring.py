"""Joins rooms to the core: their venue, hooks and panels."""

from django.contrib.auth.signals import user_logged_out
from django.db.models import Sum
from django.utils.translation import gettext_lazy as _

from games import hooks
from games.messages import MESSAGES
from games.models import venues
from games.queries.export import Batches
from games.rooms import audit, demo, refusals
from games.rooms.models import Pass, Room
from games.rooms.pages import panels
from games.rooms.play import attendance, members, passes, rooms, scoring
from games.rooms.queries import roster
from games.rooms.venue import RoomVenue


def register() -> None:
    MESSAGES.update(refusals.MESSAGES)
    hooks.ways_out["code_replaced"] = hooks.WayOut(
        _("You have a new code"), "rooms", _("Enter the code")
    )
    hooks.ways_out["removed"] = hooks.WayOut(
        _("No longer in the room"), "home", _("Back to the games")
    )
    venues.register(RoomVenue)
    hooks.match_ended.append(scoring.score)
    hooks.account_closing.extend([passes.forget, rooms.orphan])
    hooks.account_kept.append(passes.keep_places)
    hooks.account_renamed.append(members.follow_rename)
    hooks.kept_players.append(lambda: Pass.objects.values("player"))
    user_logged_out.connect(passes.note_logout)
    hooks.api_called.append(attendance.hear)
    hooks.frequent_jobs.append(attendance.store)
    hooks.periodic_jobs.append(rooms.prune)
    hooks.export_lists.update(rooms=_memberships, rooms_hosted=_hosted)
    hooks.audits.append(audit.faults)
    hooks.demos.append(demo.add_lesson)
    hooks.panels["home"].append(panels.own_rooms)
    hooks.panels["welcome"].append(panels.way_in)
    hooks.panels["leaving"].append(panels.what_leaving_costs)


def _memberships(player_id: int) -> Batches:
    own = roster.places_of(player_id).order_by("pk").values("room__name", "nickname")
    yield list(map(dict, own.annotate(points=Sum("places__points", default=0))))


def _hosted(player_id: int) -> Batches:
    hosted = Room.objects.filter(host=player_id).order_by("pk")
    yield list(map(dict, hosted.values("name", "code", "created_at")))
