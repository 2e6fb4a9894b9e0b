import pytest

from games.models import Match, Standing
from games.play import matches, pizza, records
from games.queries.matches import load
from tests.tables import fresh, hotseat, meet, move, play_best, refused, resign, win_against


def actions(record):
    return [int(step.action) for step in fresh(record).steps]


def test_the_forced_steps_are_stored(ann):
    record = hotseat(ann, 1, 3, 2, 1, 3, 1)
    assert actions(record) == [1, 3, 2, 1, 3, 1, 0, 1]
    assert (record.match.status, record.match.winner, record.match.ending) == (
        "finished",
        0,
        "poison",
    )


def test_the_computer_opens_and_replies(ann):
    record = pizza.start(player_id=ann.pk, opponent="perfect", pile=11, first=False)
    assert actions(record) == [1]
    assert actions(move(record, 2))[:2] == [1, 2]
    assert fresh(record).awaited() == [1]


def test_the_starter_and_the_pile_are_drawn(ann):
    games = [pizza.start(player_id=ann.pk, opponent="easy") for _ in range(30)]
    assert {game.seat_of(ann.pk) for game in games} == {0, 1}
    assert len({game.match.pile for game in games}) > 8


def test_a_repeat_changes_nothing_and_anything_else_stale_is_a_conflict(ann):
    record = hotseat(ann, 1, 3)
    again = {"player_id": ann.pk, "code": record.match.code}
    assert matches.move(**again, turn=1, action=1).match.version == record.match.version
    with refused("stale_turn"):
        matches.move(**again, turn=1, action=2)
    with refused("future_turn"):
        matches.move(**again, turn=4, action=2)
    with refused("bite_repeated"):
        matches.move(**again, turn=3, action=3)
    assert actions(record) == [1, 3]


def test_only_the_player_to_move_may_move(ann, bob, eve):
    record = meet(ann, bob)
    with refused("not_your_turn"):
        move(record, 1, seat=1)
    with refused("not_your_match"):
        matches.move(player_id=eve.pk, code=record.match.code, turn=1, action=1)
    with refused("not_your_match"):
        resign(record, eve)


def test_resigning_twice_is_one_resignation(ann, bob):
    record = meet(ann, bob)
    assert resign(record, ann).match.version == resign(record, ann).match.version
    assert fresh(record).match.winner == record.seat_of(bob.pk)
    with refused("game_over"):
        resign(record, bob)


@pytest.mark.parametrize("options", [{"pile": 15}, {"first": True}, {"max_bite": 4}])
def test_only_classic_games_left_to_chance_count(ann, options):
    win_against(ann, "easy")
    win_against(ann, "easy", **options)
    hotseat(ann, 1, 3, 2, 1, 3, 2)
    by_level = Standing.objects.filter(board__in=["easy", "medium", "perfect"])
    assert list(by_level.values_list("board", "value")) == [("easy", 1)]


def test_open_games_are_limited(ann, monkeypatch):
    monkeypatch.setattr(records, "MOST_OPEN_GAMES", 2)
    practice = resign(
        move(pizza.start(player_id=ann.pk, opponent="easy", first=True), 1), ann
    ).match
    hotseat(ann), hotseat(ann)
    with refused("too_many_games"):
        pizza.undo(player_id=ann.pk, code=practice.code, version=practice.version)
    with refused("too_many_games"):
        hotseat(ann)


def test_practice_starts_from_a_position_and_leaves_the_original(ann, bob):
    original = hotseat(ann, 2, 3, 1, 3, 2, pile=11)
    practice = pizza.retry(player_id=bob.pk, code=original.match.code, turn=2)
    assert (practice.pizza().left, practice.pizza().last, practice.seat_of(bob.pk)) == (9, 2, 1)
    assert play_best(practice).match.winner == 1
    assert (fresh(original).steps, fresh(original).match.version) == (
        original.steps,
        original.match.version,
    )
    assert not Standing.objects.filter(board="perfect").exists()


def test_practice_needs_a_finished_game_and_a_real_position(ann):
    with refused("not_finished"):
        pizza.retry(player_id=ann.pk, code=hotseat(ann, 1).match.code, turn=1)
    code = hotseat(ann, 1, 3, 2, 1, 3, 1).match.code
    for turn in (0, 7, 8, 9, 50):
        with refused("no_such_position"):
            pizza.retry(player_id=ann.pk, code=code, turn=turn)


def test_undo_goes_back_one_choice_even_from_the_end_but_not_past_the_start(ann):
    code = hotseat(ann, 1, 3, 2, 1, 3, 1).match.code
    practice = move(pizza.retry(player_id=ann.pk, code=code, turn=6), 1)
    assert practice.match.status == "finished"
    undo = {"player_id": ann.pk, "code": practice.match.code}
    back = pizza.undo(**undo, version=practice.match.version)
    assert (actions(back), fresh(back).match.status) == ([1, 3, 2, 1, 3], "active")
    assert not load(back.match.code, ann.pk).can_undo
    with refused("stale_turn"):
        pizza.undo(**undo, version=practice.match.version)
    with refused("nothing_to_undo"):
        pizza.undo(**undo, version=back.match.version)


def test_a_counted_game_has_no_undo(ann):
    record = pizza.start(player_id=ann.pk, opponent="easy")
    record = move(record, record.pizza().legal[0])
    with refused("not_practice"):
        pizza.undo(player_id=ann.pk, code=record.match.code, version=record.match.version)
    assert Match.objects.get().version == record.match.version
