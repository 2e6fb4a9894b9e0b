from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Ending, Game, Match, Seat, Status
from games.models.venues import Setting, Venue
from games.rooms.models import VENUE, Place, Room, Round, seats_of
from games.rooms.play import attendance
from games.rooms.queries import roster
from games.rooms.refusals import MESSAGES
from games.rooms.rules.points import AS_SLAVE
from games.rules.errors import Conflict


class RoomVenue(Venue):
    """The venue of a room's games. Its key is the room's id."""

    name = VENUE
    counts = is_public = False
    has_own_way_on = plays_in_rounds = True

    def admit(self, viewer_id: int | None) -> None:
        if not roster.belongs(self.key, viewer_id):
            raise roster.shut_out(self.key, viewer_id)

    def setting(self, *, game: str, over: bool) -> Setting:
        note = _("A win is 1 point. You play the same pile twice, each starting once.")
        if game == Game.KING_AND_SLAVE:
            note = _("A win is 1 point as king, and %(points)s as slave.") % {"points": AS_SLAVE}
        url = reverse("room", args=[self.key]) if over else ""
        return Setting(_("Room game"), note, url, _("Back to the room"))

    def explain(self, ending: str, viewer_id: int | None) -> str:
        if (
            ending == Ending.STOPPED
            and not Room.objects.filter(key=self.key).exclude(host=None).exists()
        ):
            return _("This game was never finished, and its room has been deleted.")
        if ending == Ending.LEFT_ROOM and roster.shut_out(self.key, viewer_id).code == "removed":
            return str(MESSAGES["removed"])
        words = {
            Ending.STOPPED.value: _("The host ended the round. An unfinished game scores nothing."),
            Ending.BOTH_LATE.value: _(
                "Both players ran out of time. An unfinished game scores nothing."
            ),
            Ending.LEFT_ROOM.value: _("You are no longer in that room."),
        }
        return words.get(ending, "")

    def check_reviewable(self, match_code: str) -> None:
        """Refuses a pizza review until the round is over, as all its tables share one deal."""
        rounds = Round.objects.filter(places__series__matches__code=match_code, pile__gt=0)
        if Place.objects.filter(round__in=rounds, series__status=Status.ACTIVE).exists():
            raise Conflict("round_not_over")

    def attend(self, player_id: int) -> None:
        attendance.hear(player_id, self.key)

    def seat_held(self, match: Match, viewer_id: int | None) -> int | None:
        return roster.seat_held(match, viewer_id or 0)

    @classmethod
    def seats_held(cls, player_id: int) -> QuerySet[Seat]:
        return seats_of(roster.places_of(player_id))
