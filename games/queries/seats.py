"""Who sits at a match, as one viewer may know them. Every table, log and list takes names here.

Only the admin does not: staff see each seat as it is stored.
"""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.lookalikes import is_reserved
from games.models import Match, Mode, Opponent, Seat
from games.models.characters import CHARACTERS, opponents


@dataclass(frozen=True)
class SeatView:
    index: int
    name: str
    # The name of the profile to link to, if there is one.
    profile: str = ""
    bot: str = ""
    side: str = ""
    player_id: int | None = None
    # A guest who is still here. Like a computer, they have no profile and no rating.
    guest: bool = False
    # The name, if it was typed for a game on one screen and is none of the site's own.
    typed: str = ""
    # A computer's drawing, and what kind of computer it is.
    face: str = ""
    level: str = ""
    # The viewer sits here, and not on both sides of one screen.
    is_you: bool = False
    is_crowned: bool = False

    @property
    def label(self) -> str:
        return _("You") if self.is_you else self.name

    def tell(self, to_them: str, of_them: str, **values: object) -> str:
        """Words a sentence for the viewer: `to_them` if they sit here, or else `of_them`."""
        return (to_them if self.is_you else of_them) % {"name": self.name, **values}


def seat_views(
    match: Match, seats: list[Seat], viewer_id: int | None, own: int | None, *, holds_seat: bool
) -> list[SeatView]:
    """Builds both seats as one viewer sees them.

    `own` is the viewer's seat. `holds_seat` says that the match's venue counts one as theirs.
    """
    plays = any(viewer_id and seat.player_id == viewer_id for seat in seats)
    return [
        _view(seat, match.mode, shown_name(seat, match.mode, viewer_id, plays, holds_seat), own)
        for seat in seats
    ]


def shown_name(seat: Seat, mode: str, viewer_id: int | None, plays: bool, holds_seat: bool) -> str:
    """Names a seat for one viewer. Only players see a name typed by a guest or for one screen."""
    player, is_own = seat.player, seat.player_id == viewer_id
    if seat.bot in CHARACTERS:
        return str(CHARACTERS[seat.bot].name)
    if mode == Mode.HOTSEAT and seat.name and plays:
        return seat.name
    if not _has_nickname(seat, mode) or (is_own and seat.name == Seat.ERASED):
        return player.name_for(plays) if player else str(Seat(bot=seat.bot))
    # Whoever has left a room keeps their games, but not the names of those who stayed.
    if plays and not (holds_seat or is_own) and seat.name != Seat.ERASED:
        return str(Opponent.PERSON.label)
    return player.name_for(False) if player and player.user and not player.active else str(seat)


def public_name(seat: Seat) -> str:
    """Names a seat at a game between people, as a stranger sees it."""
    return shown_name(seat, Mode.PEOPLE, None, plays=False, holds_seat=False)


def computer(bot: str) -> SeatView:
    """Builds a seat for a computer's character, to show it away from any table."""
    return _view(Seat(index=1, bot=bot), Mode.COMPUTER, str(CHARACTERS[bot].name), None)


def _has_nickname(seat: Seat, mode: str) -> bool:
    return bool(seat.name) and mode != Mode.HOTSEAT


def _view(seat: Seat, mode: str, name: str, own: int | None) -> SeatView:
    if character := CHARACTERS.get(seat.bot):
        level = "" if (label := str(opponents()[seat.bot])) == name else label
        return SeatView(seat.index, name, "", seat.bot, seat.side, face=character.face, level=level)
    # A link or a crown would tell a room whose account a nickname is.
    player = None if _has_nickname(seat, mode) else seat.player
    profile = str(player) if player and player.has_profile else ""
    guest = bool(player and player.active and player.is_guest)
    typed = name if mode == Mode.HOTSEAT and name == seat.name and not is_reserved(name) else ""
    is_you = seat.index == own and mode != Mode.HOTSEAT
    is_crowned = bool(player and player.active and player.is_crowned) and mode != Mode.HOTSEAT
    named = (seat.index, name, profile, seat.bot, seat.side, seat.player_id, guest, typed)
    return SeatView(*named, is_you=is_you, is_crowned=is_crowned)
