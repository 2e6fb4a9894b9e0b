"""All that the core knows of rooms."""

from django.contrib.auth.signals import user_logged_out
from django.urls import reverse
from django.utils.translation import gettext as _

from games import hooks
from games.messages import MESSAGES
from games.models import Game, Match
from games.rooms import audit, demo, refusals
from games.rooms.models import VENUE, Pass
from games.rooms.pages import panels
from games.rooms.play import attendance, members, passes, rooms, rounds
from games.rooms.queries import export, roster
from games.rooms.rules.points import AS_SLAVE
from games.rules.errors import Forbidden


class RoomVenue:
    """A game's key is its room's id."""

    def admit(self, key: str, viewer_id: int | None) -> None:
        if not roster.belongs(key, viewer_id):
            raise Forbidden("not_your_room")

    def seat_held(self, key: str, match: Match, viewer_id: int) -> int | None:
        return roster.seat_held(match, viewer_id)

    def setting(self, key: str, *, game: str, over: bool) -> hooks.Setting:
        note = _("A win is 1 point. You play the same pile twice, each starting once.")
        if game == Game.KING_AND_SLAVE:
            note = _("A win is 1 point as king, and %(points)s as slave.") % {"points": AS_SLAVE}
        url = reverse("room", args=[key]) if over else ""
        return hooks.Setting(_("Room game"), note, url, _("Back to the room"), leads_on=over)

    def attend(self, key: str, player_id: int) -> None:
        attendance.hear(player_id, key)


def register() -> None:
    MESSAGES.update(refusals.MESSAGES)
    hooks.venues[VENUE] = RoomVenue()
    hooks.match_ended.append(rounds.score)
    hooks.account_closing.extend([passes.forget, rooms.orphan])
    hooks.account_kept.append(passes.keep_places)
    hooks.seats_held.append(roster.seats_held)
    hooks.account_renamed.append(members.follow_rename)
    hooks.kept_players.append(lambda: Pass.objects.values("player"))
    user_logged_out.connect(passes.note_logout)
    hooks.api_called.append(attendance.hear)
    hooks.frequent_jobs.append(attendance.store)
    hooks.periodic_jobs.append(rooms.prune)
    hooks.export_lists.update(rooms=export.memberships, rooms_hosted=export.hosted)
    hooks.audits.append(audit.faults)
    hooks.demos.append(demo.add_lesson)
    hooks.panels["home"].append(panels.own_rooms)
    hooks.panels["welcome"].append(panels.way_in)
    hooks.panels["leaving"].append(panels.what_leaving_costs)
