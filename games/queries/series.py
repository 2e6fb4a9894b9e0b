"""Sessions and duels, game by game."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, QuerySet

from games.database.prepared import prepared
from games.database.snapshot import snapshot
from games.models import LedgerEntry, Player, Seat, Series, Voiding
from games.models.codes import Ending, Opponent, Result, Status
from games.models.history import habits_of
from games.models.matches import own_session
from games.models.voided_money import Reckoning, when_voided
from games.rules import betting
from games.rules.king_and_slave import SIDES
from games.rules.tells import Tell


@dataclass(frozen=True)
class Bet:
    match_id: str
    number: int
    side: str
    stake: int
    payout: int
    result: str
    expected: int
    resigned: bool

    @property
    def gain(self) -> int:
        return self.payout - self.stake


@dataclass(frozen=True)
class SessionView:
    id: str
    status: str
    cards: int
    purse: int
    balance: int
    bets: list[Bet]
    opening_purse: int

    @property
    def active(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def matches(self) -> list[str]:
        return [bet.match_id for bet in self.bets]

    @property
    def under_way(self) -> Bet | None:
        return next((bet for bet in self.bets if bet.result == Result.OPEN), None)

    def game_after(self, match_id: str) -> str | None:
        """Returns the latest game, if the session goes on and has left this one behind."""
        return self.matches[-1] if self.active and self.matches[-1] != match_id else None

    @property
    def next_number(self) -> int:
        return len(self.bets) + 1

    @property
    def wins(self) -> int:
        return sum(bet.result == Result.WON for bet in self.bets)

    @property
    def settled(self) -> list[Bet]:
        return [bet for bet in self.bets if bet.result in (Result.WON, Result.LOST)]

    @property
    def gain(self) -> int:
        return sum(bet.gain for bet in self.settled)

    @property
    def expected(self) -> int:
        return sum(bet.expected for bet in self.settled if not bet.resigned)

    @property
    def given_up(self) -> int:
        """The money lost by resigning. That is a choice, so it does not count as luck."""
        return sum(bet.gain for bet in self.settled if bet.resigned)

    @property
    def corrected(self) -> int:
        """How far staff's corrections have moved the purse from what its games make it."""
        played = sum(bet.gain for bet in self.bets if bet.result != Result.ABORTED)
        return self.purse - self.opening_purse - played

    @property
    def luck(self) -> int:
        return self.gain - self.expected - self.given_up


@snapshot()
def session(code: str, viewer_id: int | None, kind: str = Series.Kind.SESSION) -> SessionView:
    """Reads the viewer's own session with its bets, or a trial for money if `kind` says so."""
    series = own_session(code, viewer_id or 0, kind)
    seats = Seat.objects.filter(match__series=series, index=0).select_related("match")
    bets = [
        Bet(
            seat.match.code,
            seat.match.number,
            seat.side,
            seat.stake,
            seat.payout,
            seat.result,
            betting.expected_gain(seat.side, seat.stake, seat.multiplier, series.cards),
            resigned=seat.match.ending == Ending.RESIGNED,
        )
        for seat in seats.order_by("match__number")
    ]
    balance = Player.objects.values_list("balance", flat=True).get(pk=viewer_id or 0)
    return SessionView(
        code, series.status, series.cards, series.purse, balance, bets, series.opening_purse
    )


class Voided(NamedTuple):
    reason: str
    money: Reckoning | None


def voided(trial_code: str) -> Voided:
    """Why a trial was voided, and what that did to its player's balance."""
    reason = Voiding.objects.filter(match__series__code=trial_code).latest("pk").reason
    return Voided(reason, when_voided(list(Seat.objects.filter(match__series__code=trial_code))))


@prepared
def a_finished_card_game(player_id: int | None) -> QuerySet[Seat, int]:
    played = Seat.objects.filter(player=player_id, side__in=SIDES)
    return played.filter(result__in=[Result.WON, Result.LOST]).values_list("pk", flat=True)[:1]


def moved_money_last(match_code: str, player_id: int | None) -> bool:
    newest = LedgerEntry.objects.filter(player=player_id or 0).order_by("-pk")
    code, kind = newest.values_list("seat__match__code", "kind").first() or (None, None)
    return code == match_code and kind != LedgerEntry.Kind.VOID


def habits(player_id: int, cards: int) -> list[tuple[str, list[Tell]]]:
    return [(side, habits_of(player_id, side, cards)) for side in SIDES]


class _ReaderScore(NamedTuple):
    games: int
    won: int
    by_chance: float


def score_against_the_reader(player_id: int) -> _ReaderScore:
    """Counts the games against the Reader that the cards decided, and the wins among them."""
    seats = Seat.objects.filter(
        player=player_id, against=Opponent.READER, match__ending=Ending.CARDS
    )
    rows = list(seats.values_list("side", "match__cards", "result").annotate(n=Count("pk")))
    # The wins that a player who cannot be read would expect.
    expected = sum(n * betting.win_chance(side, cards) for side, cards, _result, n in rows)
    return _ReaderScore(
        games=sum(n for *_rest, n in rows),
        won=sum(n for _side, _cards, result, n in rows if result == Result.WON),
        by_chance=float(expected),
    )
