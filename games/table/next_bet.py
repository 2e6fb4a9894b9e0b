"""The next bet of a session or a trial, as it is offered between two games."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models.venues import Venue
from games.queries.series import SessionView
from games.rules.betting import MULTIPLIER, UNIT


class NextBet(NamedTuple):
    url: str
    number: int
    # What is filled in. There is no stake when the only one allowed is all in.
    stake: int | None
    side: str
    # Each side to choose from, with what it pays. A trial has no choice.
    sides: list[tuple[str, int]]
    # Each stake that one tap fills in, with its label.
    chips: list[tuple[int, str]]
    # The game can be watched for the smallest stake, in one tap.
    may_watch: bool


def offered(session: SessionView, venue: Venue) -> NextBet:
    """Fills in the last bet again, as far as it is allowed, and never all in."""
    purse, last = session.purse, session.bets[-1] if session.bets else None
    most, is_trial = venue.most_to_stake(purse), bool(venue.games_in_a_trial)
    stake = min(last.stake if last else UNIT, most)
    shares = {_part(purse, 4): _("A quarter"), _part(purse, 2): _("Half")}
    chips = [(amount, label) for amount, label in shares.items() if 0 < amount < most]
    return NextBet(
        url=venue.where_to_bet(session.id),
        number=session.next_number,
        stake=stake if stake < purse else _part(purse, 2) or None,
        side=last.side if last else "",
        sides=[] if is_trial else [*MULTIPLIER.items()],
        chips=[*chips, (most, _("All in") if most == purse else _("Enough to win"))],
        may_watch=is_trial and purse > UNIT,
    )


def _part(purse: int, parts: int) -> int:
    return purse // parts // UNIT * UNIT
