from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from accounts import guests, tokens
from accounts.routes import Who
from accounts.throttle import NEW_GUESTS, client_address
from games.api import schemas
from games.api.base import ANONYMOUS, TOKEN_OR_NONE, answers, caller, declared
from games.api.schemas import Answer, Body, Id
from games.database.snapshot import snapshot
from games.play import players
from games.play.terms import LONGEST_CLOCK, SHORTEST_CLOCK
from games.play.transaction import writing
from games.queries.documents import Document
from games.rooms.models import LONGEST_ROOM_NAME
from games.rooms.play import attendance, members, rooms, rounds
from games.rooms.queries import codes, roster, tables
from games.web import links

router = Router(tags=["Rooms"])

RoundNumber = Annotated[int, Field(ge=1, le=10_000)]


class NewRoom(Body):
    name: str = Field(min_length=1, max_length=LONGEST_ROOM_NAME)


class NewMember(Body):
    code: str = Field(min_length=1, max_length=200, description="In any letter case.")
    nickname: schemas.Name


class NewRound(Body):
    number: RoundNumber
    game: Literal["pizza", "duel"]
    seconds_per_move: int = Field(30, ge=SHORTEST_CLOCK, le=LONGEST_CLOCK)
    menu: bool | schemas.Bites = Field(
        False, description="Pizza: true draws a menu, and a list such as [1, 2, 6] names one."
    )


class RoomMember(Answer):
    id: str
    nickname: str
    points: int
    rank: int
    present: bool = Field(description="A script is present for 60 seconds after any call.")


class RoomTable(Answer):
    members: list[str | None] = Field(description="Two ids. A null second is the computer.")
    match: str = Field(description="The game under way, or else the table's last.")


class RoomRound(Answer):
    number: int
    status: Literal["active", "finished"]
    game: Literal["pizza", "duel"]
    tables: list[RoomTable]


class Room(Answer):
    id: str
    name: str
    code: str
    url: str = Field(description="Where a browser joins.")
    locked: bool
    members: list[RoomMember] = Field(
        description="By rank. Only the host is given those who have yet to come in."
    )
    round: RoomRound | None = Field(description="The latest.")
    match: str | None = Field(description="The game that you should be at.")


class Joined(Answer):
    token: str = Field(description="Yours, or a new guest's if you sent none.")
    member: str = Field(description="Your id among the room's members.")
    room: Room


@router.post("/rooms", response=answers(Room))
def open_room(request: HttpRequest, body: NewRoom) -> Document:
    """Opens a room. You are its host, and no member."""
    room = rooms.open_room(player_id=caller(request), name=body.name)
    return _document(request, room.key, caller(request))


@router.post("/rooms/join", auth=TOKEN_OR_NONE, response=answers(Joined))
@declared(open_to=Who.ANYONE)
def join_room(request: HttpRequest, body: NewMember) -> Document:
    """Joins by the code on the wall. Without a token you become a guest."""
    room, player_id = codes.room(request, body.code), caller(request)
    token = tokens.sent_in(request.headers.get("Authorization", ""))
    if player_id == ANONYMOUS:
        NEW_GUESTS.spend(client_address(request))
    with writing():
        if player_id == ANONYMOUS:
            player_id = players.join(guest := guests.new()).pk
            token = tokens.issue(guest)
        member = members.join(room, player_id=player_id, nickname=body.nickname)
    return {"token": token, "member": member.key, "room": _document(request, room.key, player_id)}


@router.get("/rooms/{id}", response=answers(Room))
@declared(open_to=Who.GUESTS)
def get_room(request: HttpRequest, id: Id) -> Document:
    """For its host and members. Poll it to learn your `match`."""
    return _document(request, id, caller(request))


@router.post("/rooms/{id}/rounds", response=answers(Room))
def start_round(request: HttpRequest, id: Id, body: NewRound) -> Document:
    """Pairs everyone who is present. For the host. A repeated number changes nothing."""
    rounds.start(
        roster.hosted(id, caller(request)),
        number=body.number,
        contest=body.game,
        seconds_per_move=body.seconds_per_move,
        menu=body.menu,
    )
    return _document(request, id, caller(request))


@router.post("/rooms/{id}/rounds/{number}/end", response=answers(Room))
def end_round(request: HttpRequest, id: Id, number: RoundNumber) -> Document:
    """Aborts the games under way, which score nothing. For the host."""
    rounds.end(roster.hosted(id, caller(request)), number)
    return _document(request, id, caller(request))


@router.delete("/rooms/{id}/members/{member}", response=answers(Room))
def remove_member(request: HttpRequest, id: Id, member: Id) -> Document:
    """Their rival wins what is left of the pair. For the host."""
    members.remove(roster.hosted(id, caller(request)), member)
    return _document(request, id, caller(request))


def _document(request: HttpRequest, key: str, viewer_id: int) -> Document:
    room, member = roster.enter(key, viewer_id)
    if member:
        attendance.arrive(member, room.key, viewer_id)
    with snapshot():
        latest = tables.latest(room)
        return {
            "id": room.key,
            "name": room.name,
            "code": room.code,
            "url": links.for_others(request, room.entrance),
            "locked": room.locked,
            "members": [
                each._asdict() for each in roster.standings(room) if each.came_in or not member
            ],
            "round": _round(latest) if latest else None,
            "match": roster.game_of(member) if member else None,
        }


def _round(latest: tables.Latest) -> Document:
    return {
        "number": latest.round.number,
        "status": "active" if latest.active else "finished",
        "game": latest.round.contest,
        "tables": [
            {
                "members": sorted((s.member for s in table.sitters), key=lambda pk: pk is None),
                "match": table.match,
            }
            for table in tables.tables(latest.round)
        ],
    }
