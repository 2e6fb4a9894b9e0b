from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AliasPath, BaseModel, ConfigDict, Field, StrictInt, StrictStr, create_model

from accounts.passwords import LONGEST_PASSWORD
from games.play.terms import LONGEST_CLOCK, SHORTEST_CLOCK
from games.rules import betting, pizza
from games.rules.king_and_slave import DEFAULT_CARDS, HAND_SIZES

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{1,16}$")]
Name = Annotated[str, Field(min_length=1, max_length=150)]
Page = Annotated[int, Field(ge=1, le=1_000_000)]
SeatNumber = Literal[0, 1]
Side = Literal["king", "slave"]
MaxBite = Annotated[int, Field(ge=pizza.MAX_BITES[0], le=pizza.MAX_BITES[-1])]
Bites = Annotated[list[Annotated[int, Field(ge=1, le=9)]], Field(min_length=3, max_length=5)]
Cards = Annotated[int, Field(ge=min(HAND_SIZES), le=max(HAND_SIZES))]


class Body(BaseModel):
    """A request's body. It is strict, so `true` is never a bite and a misspelt option fails."""

    model_config = ConfigDict(strict=True, extra="forbid")


class Credentials(Body):
    username: Name
    password: str = Field(min_length=1, max_length=LONGEST_PASSWORD)


class NewPizza(Body):
    opponent: Literal["easy", "medium", "perfect", "hotseat"]
    pile: int | None = Field(None, ge=pizza.SMALLEST_PILE, le=pizza.LARGEST_PILE)
    first: bool | None = Field(None, description="True: I start. Drawn at random if left out.")
    max_bite: MaxBite = pizza.CLASSIC_BITE
    bites: Bites | None = Field(None, description="A menu, such as [1, 2, 6]. Not with `max_bite`.")


class NewSession(Body):
    purse: int = Field(description=f"In units of {betting.UNIT}; at most {betting.TABLE_LIMIT}.")
    cards: Cards = DEFAULT_CARDS


class NewDuel(Body):
    cards: Cards = DEFAULT_CARDS


class NewBet(Body):
    number: int = Field(ge=1, le=betting.GAMES_PER_SESSION)
    side: Side
    stake: int = Field(description=f"In units of {betting.UNIT}; at most the purse.")


class NewMove(Body):
    turn: int = Field(ge=1)
    action: StrictInt | Annotated[StrictStr, Field(max_length=40)] = Field(
        description="A bite, or citizen, king or slave."
    )


class NewChallenge(Body):
    game: Literal["pizza", "duel"]
    rated: bool = False
    seconds_per_move: int = Field(120, ge=SHORTEST_CLOCK, le=LONGEST_CLOCK)
    opponent: Name | None = Field(None, description="Only this player may accept.")
    lobby: bool = Field(False, description="List it in the lobby.")
    max_bite: MaxBite = pizza.CLASSIC_BITE
    cards: Cards = DEFAULT_CARDS
    pair: bool = Field(False, description="Pizza: two games on one deal, each player starting one.")
    menu: bool = Field(False, description="Pizza: the site draws a menu at the deal.")


class Answer(BaseModel):
    """A response's body. It avoids ninja's Schema, which looks up every field in Python."""

    model_config = ConfigDict(from_attributes=True)


class Error(Answer):
    code: str
    message: str


class Token(Answer):
    token: str


class Rating(Answer):
    rating: float
    deviation: float
    games: int
    provisional: bool


class Ratings(Answer):
    pizza: Rating
    duel: Rating


class Me(Answer):
    username: str
    balance: int
    ratings: Ratings
    session: str | None = Field(description="Your open session of King and Slave.")


class Move(Answer):
    turn: int
    seat: SeatNumber
    action: int | str = Field(description="A bite (0 is the skip), or citizen, king or slave.")


class Occupant(Answer):
    name: str
    bot: str | None
    side: Side | None


class Duel(Answer):
    status: Literal["active", "finished", "aborted"]
    winner: SeatNumber | None = Field(description="Null in a finished duel means a draw.")


class Pair(Answer):
    status: Literal["active", "finished", "aborted"]
    winner: SeatNumber | None = Field(description="A seat of this match. Null in a drawn pair.")


class Match(Answer):
    id: str
    game: Literal["pizza", "king_and_slave"]
    mode: Literal["computer", "practice", "hotseat", "people"]
    status: Literal["active", "finished", "aborted"]
    version: int = Field(description="Rises with each change.")
    seat: SeatNumber | None = Field(description="The viewer's; in hot seat, the one to move.")
    winner: SeatNumber | None
    ending: str | None = Field(
        description="poison, cards, resigned, timeout, no_show, both_late or voided. "
        "In a room, also left_room or stopped."
    )
    players: list[Occupant] = Field(description="By seat.")
    turn: int = Field(description="The turn or round to play, from 1.")
    legal: list[int | str] = Field(description="Empty when the viewer has nothing to do.")
    awaited: list[SeatNumber] = Field(description="The seats that have yet to move.")
    moves: list[Move] = Field(description="No unrevealed card but the viewer's own.")
    rated: bool
    seconds_per_move: int | None
    deadline: datetime | None
    created_at: datetime
    pile: int | None
    left: int | None
    max_bite: int | None
    bites: list[int] | None = Field(description="Every bite on offer.")
    cards: int | None
    side: Side | None
    stake: int | None
    payout: int | None = Field(description="Stake included. Null until the game is over.")
    number: int | None = Field(description="Its place in a session, trial, pair or duel, from 1.")
    session: str | None = Field(description="Shown to the session's player only.")
    duel: Duel | None
    pair: Pair | None
    next: str | None = Field(description="The following game of a duel or a pair.")
    commitment: str | None = Field(description="SHA-256 of `reveal`, in hex.")
    reveal: str | None = Field(description="NONCE:ROUND. Null until the game is over.")


class Session(Answer):
    id: str
    status: Literal["active", "finished"]
    cards: int
    purse: int
    wins: int
    matches: list[str]


class JudgedMove(Answer):
    turn: int = Field(validation_alias=AliasPath("before", "turn"))
    seat: SeatNumber = Field(validation_alias=AliasPath("before", "mover"))
    action: int = Field(validation_alias="bite")
    winning: list[int]
    blunder: bool


class Review(Answer):
    moves: list[JudgedMove]


class Challenge(Answer):
    id: str
    url: str
    status: Literal["open", "accepted", "declined", "cancelled", "expired"]
    challenger: str
    opponent: str | None
    game: Literal["pizza", "duel"]
    rated: bool
    seconds_per_move: int
    max_bite: int
    cards: int
    pair: bool
    menu: bool
    expires_at: datetime
    match: str | None = Field(description="The first match, once accepted.")


class LedgerEntry(Answer):
    created_at: datetime
    kind: Literal["grant", "stake", "payout", "refill", "adjustment", "void"]
    amount: int
    balance_after: int
    match: str | None
    reason: str


class BoardRow(Answer):
    rank: int
    username: str
    value: int


def listing(name: str, item: Any) -> type[Answer]:
    """Makes the schema of a list: one page of items, and how many there are in all."""
    return create_model(name, __base__=Answer, items=list[item], count=int)
