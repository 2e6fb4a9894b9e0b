"""All that the core knows of rooms."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games import _hooks
from games.messages import MESSAGES
from games.models import Game, Match
from games.rooms import _audit, _demo, _messages
from games.rooms._play import attendance, members, rooms, rounds
from games.rooms._queries import export, roster
from games.rooms._rules.points import AS_SLAVE
from games.rooms._views import panels
from games.rooms.models import VENUE, Member
from games.rules.errors import Forbidden


class RoomVenue:
    """A game's key is its room's id."""

    def admit(self, key: str, viewer_id: int | None) -> None:
        if not roster.belongs(key, viewer_id):
            raise Forbidden("not_your_room")

    def seat_held(self, key: str, match: Match, viewer_id: int) -> int | None:
        return roster.seat_held(match, viewer_id)

    def setting(self, key: str, *, game: str, over: bool) -> _hooks.Setting:
        note = _("A win is 1 point. You play the same pile twice, each starting once.")
        if game == Game.KING_AND_SLAVE:
            note = _("A win is 1 point as king, and %(points)s as slave.") % {"points": AS_SLAVE}
        url = reverse("room", args=[key]) if over else ""
        return _hooks.Setting(_("Room game"), note, url, _("Back to the room"), leads_on=over)

    def attend(self, key: str, player_id: int) -> None:
        attendance.hear(player_id, key)


def register() -> None:
    MESSAGES.update(_messages.MESSAGES)
    _hooks.venues[VENUE] = RoomVenue()
    _hooks.match_ended.append(rounds.score)
    _hooks.account_closing.extend([members.forget, rooms.orphan])
    _hooks.account_kept.append(members.end_codes)
    _hooks.seats_held.append(roster.seats_held)
    _hooks.account_renamed.append(members.follow_rename)
    _hooks.kept_players.append(lambda: Member.objects.exclude(player=None).values("player"))
    _hooks.api_called.append(attendance.hear)
    _hooks.frequent_jobs.append(attendance.store)
    _hooks.periodic_jobs.append(rooms.prune)
    _hooks.export_lists.update(rooms=export.memberships, rooms_hosted=export.hosted)
    _hooks.audits.append(_audit.faults)
    _hooks.demos.append(_demo.add_lesson)
    _hooks.panels["home"].append(panels.own_rooms)
    _hooks.panels["welcome"].append(panels.way_in)
    _hooks.panels["leaving"].append(panels.what_leaving_costs)
