"""Refusals of the rules and the writers that no longer story reaches."""

import pytest

from games.play import challenges, meeting, players, wallet
from games.play.terms import Terms
from games.rooms.play import members, passes, rooms, rounds
from games.rules import king_and_slave, typed
from tests.factories import GuestFactory, MatchFactory
from tests.rooms.lessons import pupil, start
from tests.tables import offer, refused


@pytest.mark.parametrize(
    ("code", "deed"),
    [
        ("unknown_card", lambda: king_and_slave.deal("king").check(0, "queen")),
        ("unknown_side", lambda: king_and_slave.deal("queen")),
        ("hand_size", lambda: king_and_slave.deal("king", 6)),
        ("amount_unreadable", lambda: typed.read_change("-+500")),
        ("unknown_option", lambda: Terms("chess", rated=False, seconds_per_move=30).check()),
        ("entry_too_long", lambda: wallet.checked_reason("x" * 201)),
        ("room_name_empty", lambda: rooms.checked_name("\u200b ")),
        ("entry_too_long", lambda: rooms.checked_name("x" * 61)),
    ],
)
def test_what_makes_no_sense_is_refused(code, deed):
    with refused(code):
        deed()


def test_nobody_plays_an_unknown_computer_or_blocks_themselves(ann):
    with refused("unknown_option"):
        MatchFactory(player=ann, opponent="grandmaster")
    with refused("challenge_yourself"):
        challenges.set_block(player_id=ann.pk, other_id=ann.pk, blocked=True)


def test_a_deleted_account_neither_plays_nor_is_challenged_or_renamed(ann, bob):
    players.close_account(player_id=bob.pk)
    for deed in (
        lambda: MatchFactory(player=bob),
        lambda: offer(ann, target_id=bob.pk),
        lambda: players.rename(player_id=bob.pk, name="robert"),
    ):
        with refused("account_closed"):
            deed()


def test_accepting_twice_on_the_pages_gives_one_game(ann, bob):
    code = offer(ann, on_pages=True).code
    first, second = (meeting.agree(player_id=bob.pk, code=code).match for _ in range(2))
    assert first == second is not None


def test_a_room_has_its_limits(ann, bob, monkeypatch):
    room = rooms.open_room(player_id=ann.pk, name="Club")
    monkeypatch.setattr(rooms, "MOST_ROOMS", 1)
    monkeypatch.setattr(rounds, "MOST_ROUNDS", 0)
    zoe, bobby = pupil(room, "Zoe"), members.join(room, player_id=bob.pk, nickname="Bobby")
    passes.replace_code(room, zoe.key, lost=zoe.personal_code)
    for code, deed in [
        ("too_many_rooms", lambda: rooms.open_room(player_id=ann.pk, name="Another")),
        ("too_many_rounds", lambda: start(room)),
        ("own_room", lambda: members.join(room, player_id=ann.pk, nickname="Miss")),
        ("has_an_account", lambda: passes.replace_code(room, bobby.key, lost="")),
        ("wrong_personal_code", lambda: passes.use_code(zoe, player_id=GuestFactory().pk)),
        ("no_such_member", lambda: members.rename(room, "nobody", "Ada")),
    ]:
        with refused(code):
            deed()
