"""Who sits at a match, as one viewer may know them."""

from dataclasses import dataclass

from games.models import Match, Mode, Opponent, Seat


@dataclass(frozen=True)
class SeatView:
    index: int
    name: str
    # The name of the profile to link to, if there is one.
    profile: str
    bot: str
    side: str
    player_id: int | None
    # A guest who is still here. Like a computer, they have no profile and no rating.
    guest: bool = False


def seat_views(
    match: Match, seats: list[Seat], viewer_id: int | None, *, holds_seat: bool = False
) -> list[SeatView]:
    """`holds_seat` says that the match's venue counts one of them as this viewer's."""
    plays = any(viewer_id and seat.player_id == viewer_id for seat in seats)
    # Whoever has left a room keeps their games, but not the names of those who stayed.
    has_left = plays and not holds_seat
    return [
        _by_nickname(seat, hidden=has_left and seat.player_id != viewer_id)
        if seat.name and match.mode != Mode.HOTSEAT
        else _view(seat, _name(seat, to_a_player=plays))
        for seat in seats
    ]


def _by_nickname(seat: Seat, *, hidden: bool) -> SeatView:
    """With no link, which would tell the room whose account it is."""
    name, player = str(seat), seat.player
    if hidden and seat.name != Seat.ERASED:
        name = str(Opponent.PERSON.label)
    elif player and player.user and not player.active:
        name = player.name_for(acquaintance=False)
    return SeatView(seat.index, name, "", "", seat.side, seat.player_id)


def _name(seat: Seat, *, to_a_player: bool) -> str:
    """A name that was typed, by a guest or for one screen, is for the game's players alone."""
    if seat.name and to_a_player:
        return seat.name
    return seat.player.name_for(to_a_player) if seat.player else str(Seat(bot=seat.bot))


def _view(seat: Seat, name: str) -> SeatView:
    player = seat.player
    profile = str(player) if player and player.has_profile else ""
    guest = bool(player and player.active and player.is_guest)
    return SeatView(seat.index, name, profile, seat.bot, seat.side, seat.player_id, guest)
