from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Game, Match, Seat
from games.models.venues import Setting, Venue
from games.rooms.models import VENUE, seats_of
from games.rooms.play import attendance
from games.rooms.queries import roster
from games.rooms.rules.points import AS_SLAVE
from games.rules.errors import Forbidden


class RoomVenue(Venue):
    """Its key is the room's id."""

    name = VENUE
    counts = is_public = False
    has_own_way_on = plays_in_rounds = True

    def admit(self, viewer_id: int | None) -> None:
        if not roster.belongs(self.key, viewer_id):
            raise Forbidden("not_your_room")

    def setting(self, *, game: str, over: bool) -> Setting:
        note = _("A win is 1 point. You play the same pile twice, each starting once.")
        if game == Game.KING_AND_SLAVE:
            note = _("A win is 1 point as king, and %(points)s as slave.") % {"points": AS_SLAVE}
        url = reverse("room", args=[self.key]) if over else ""
        return Setting(_("Room game"), note, url, _("Back to the room"))

    def attend(self, player_id: int) -> None:
        attendance.hear(player_id, self.key)

    def seat_held(self, match: Match, viewer_id: int | None) -> int | None:
        return roster.seat_held(match, viewer_id or 0)

    @classmethod
    def seats_held(cls, player_id: int) -> QuerySet[Seat]:
        return seats_of(roster.places_of(player_id))
