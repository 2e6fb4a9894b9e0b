"""Lays out the card table from one side. It reads only a `MatchView`, so it cannot leak a card."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.queries.matches import MatchView
from games.queries.seats import SeatView
from games.rules import fairness
from games.rules.king_and_slave import CITIZEN, KING, SLAVE, KingAndSlave, round_winner
from games.table.rivalry import Ratings, ShownRating
from games.templatetags.table_talk import card_name


@dataclass(frozen=True)
class CardRound:
    number: int
    near: str
    far: str
    # "near", "far", or "" for a draw.
    winner: str
    verdict: str
    text: str


@dataclass(frozen=True)
class Hand:
    seat: SeatView
    rating: ShownRating | None
    # None stands for a card seen from the back.
    cards: list[str | None]
    has_chosen: bool
    # Once its game is over: a computer's whole hand, in the order that it had sealed.
    sealed: tuple[str, ...]

    @property
    def backs(self) -> list[None]:
        return [None] * len(self.cards)


@dataclass(frozen=True)
class CardBoard:
    theme = "cardroom"
    board_template = table_template = "table/_card_board.html"
    lessons_template = "review/_card_lessons.html"

    game: KingAndSlave
    near: Hand
    far: Hand
    # The round whose cards lie face up in the middle, unless the next one's have started to come.
    shown: CardRound | None
    spent: list[CardRound]
    turning: bool
    own_card: str | None
    log: list[str]
    seen: int
    news: list[str]

    @property
    def position(self) -> str:
        """How things stand, for a screen reader."""
        return f"{self.far.seat.name}: {_('has chosen')}." if self.far.has_chosen else ""

    @property
    def overtaken(self) -> bool:
        """Whether a card of the next round came before this viewer saw the last ones turn."""
        return self.shown is not None and (self.near.has_chosen or self.far.has_chosen)


def board(view: MatchView, ratings: Ratings, *, step: int | None, since: int | None) -> CardBoard:
    """Builds the board after `step` rounds. A round after `since` is new, and is shown turning."""
    assert isinstance(view.state, KingAndSlave)
    game, near = replace(view.state, rounds=view.state.rounds[:step]), view.seat or 0
    rounds = [_round(view, near, number, cards) for number, cards in enumerate(game.rounds, 1)]
    news = rounds[since:] if since is not None else []
    own = [m.action for m in view.moves if view.active and m.turn == game.turn]
    next_has_begun = len(view.awaited) == 1
    return CardBoard(
        game=game,
        near=_hand(view, game, near, own, ratings),
        far=_hand(view, game, 1 - near, own, ratings),
        shown=rounds[-1] if rounds and (news or not next_has_begun) else None,
        spent=rounds if next_has_begun else rounds[:-1],
        turning=bool(news),
        own_card=next(iter(own), None),
        log=[each.text for each in rounds],
        seen=len(rounds),
        news=[each.text for each in news],
    )


def _hand(view: MatchView, game: KingAndSlave, seat: int, own: list[str], ratings: Ratings) -> Hand:
    has_chosen = view.active and seat not in view.awaited
    cards: list[str | None] = list(game.hand(seat))
    if view.active and seat != view.seat:
        cards = [None] * (len(cards) - has_chosen)
    elif has_chosen:
        cards.remove(own[0])
    sealed: tuple[str, ...] = ()
    if view.reveal and view.seats[seat].bot:
        special, rounds = fairness.sealed_round(view.reveal), range(1, game.cards + 1)
        sealed = tuple(game.sides[seat] if each == special else CITIZEN for each in rounds)
    return Hand(view.seats[seat], ratings[seat], cards, has_chosen, sealed)


def _round(view: MatchView, near: int, number: int, cards: tuple[str, str]) -> CardRound:
    winner = round_winner(*cards)
    verdicts = {
        None: _("Two citizens: a draw."),
        KING: _("King beats citizen."),
        CITIZEN: _("Citizen beats slave."),
        SLAVE: _("Slave beats king."),
    }
    verdict = verdicts[None if winner is None else cards[winner]]
    text = _("%(first)s: %(first_card)s. %(second)s: %(second_card)s.") % {
        "first": view.seats[near].label,
        "first_card": card_name(cards[near]),
        "second": view.seats[1 - near].name,
        "second_card": card_name(cards[1 - near]),
    }
    place = "" if winner is None else "near" if winner == near else "far"
    return CardRound(number, cards[near], cards[1 - near], place, verdict, f"{text} {verdict}")
