"""Real threads, each with its own connection, on a real SQLite file or on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import Attempt
from accounts.throttle import Limit, Throttled
from games import audit
from games.models import Heartbeat, Match, Player, RatingChange
from games.models.record import Record
from games.play import clocks, matches, meeting, pizza, players, sessions, voiding, wallet
from games.play.terms import Terms
from games.play.transaction import writing
from games.rules.errors import GameError
from games.rules.solver import best_bites
from tests.factories import PlayerFactory, UserFactory
from tests.tables import (
    balance,
    bet,
    following,
    fresh,
    meet,
    move,
    offer,
    pair,
    play,
    resign,
    win_card_game,
)

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 8


def race(*deeds):
    """Starts all at once, and returns "ok" or the refusal's code for each."""
    start = Barrier(len(deeds))

    def run(deed):
        try:
            connection.ensure_connection()
            start.wait(30)
            deed()
        except GameError as error:
            return error.code
        finally:
            connection.close()
        return "ok"

    with ThreadPoolExecutor(len(deeds)) as pool:
        return list(pool.map(run, deeds))


def mover(record, action, seat):
    """The request as it is now: it will be stale if another gets there first."""
    who = {"player_id": record.seats[seat].player_id, "code": record.match.code}
    return partial(matches.move, **who, turn=record.state().turn, action=action)


@pytest.fixture(autouse=True)
def _audited(transactional_db):
    yield
    assert audit.faults() == []


def test_a_double_click_is_one_move_and_one_payout(computer_round):
    for _ in range(ROUNDS):
        computer_round(2)
        player = PlayerFactory()
        record = bet(player)
        assert race(*[mover(record, "king", 0)] * 4) == ["ok"] * 4
        assert (len(fresh(record).steps), balance(player)) == (2, 110_000)


def test_two_tabs_with_different_bites_make_one_move(ann):
    for _ in range(ROUNDS):
        record = pizza.start(player_id=ann.pk, opponent="easy", first=True)
        assert sorted(race(mover(record, 1, 0), mover(record, 2, 0))) == ["ok", "stale_turn"]
        assert len(fresh(record).steps) == 2


def test_two_tabs_cannot_stake_the_same_money():
    for _ in range(ROUNDS):
        player = PlayerFactory()
        start = partial(sessions.start, player_id=player.pk, purse=100_000)
        assert sorted(race(start, start)) == ["ok", "session_open"]
        code = player.series.get().code
        all_in = partial(sessions.bet, player_id=player.pk, code=code, number=1, stake=100_000)
        results = race(partial(all_in, side="king"), partial(all_in, side="slave"))
        assert (sorted(results), balance(player)) == (["ok", "stale_bet"], 0)


def test_a_resignation_racing_the_last_card_settles_once(computer_round):
    for _ in range(ROUNDS):
        computer_round(2)
        player = PlayerFactory()
        record = bet(player)
        results = race(mover(record, "king", 0), partial(resign, record, player))
        assert sorted(results) == ["game_over", "ok"]
        assert balance(player) == (110_000 if results[0] == "ok" else 90_000)


def test_a_refill_and_a_grant_are_paid_once(ann):
    resign(bet(ann, stake=100_000), ann)
    assert race(*[partial(wallet.refill, player_id=ann.pk)] * 4).count("ok") == 1
    user = UserFactory()
    race(*[partial(players.join, user)] * 4)
    assert (balance(ann), Player.objects.get(user=user).balance) == (10_000, 100_000)


def test_two_people_accept_one_challenge(ann, bob, eve):
    for played in range(1, ROUNDS + 1):
        accept = partial(meeting.accept, code=offer(ann).code)
        results = race(partial(accept, player_id=bob.pk), partial(accept, player_id=eve.pk))
        assert (sorted(results), Match.objects.count()) == (["challenge_taken", "ok"], played)


def test_both_click_rematch_at_once(ann, bob):
    for _ in range(ROUNDS):
        record = resign(meet(ann, bob), ann)
        rematch = partial(meeting.rematch, code=record.match.code)
        race(partial(rematch, player_id=ann.pk), partial(rematch, player_id=bob.pk))
        second = record.match.rematches.get().match
        assert second.active
        resign(following(resign(Record.of(second), ann)), ann)


def test_both_cards_arrive_at_once(ann, bob):
    for _ in range(ROUNDS):
        record = meet(ann, bob, "duel")
        cards = [mover(record, seat.side, seat.index) for seat in record.seats]
        assert race(*cards) == ["ok", "ok"]
        assert (len(fresh(record).steps), fresh(record).match.ending) == (2, "cards")
        assert record.match.series.matches.count() == 2


def test_last_move_resignation_and_timeout_collide():
    for delay in range(ROUNDS):
        record = meet(PlayerFactory(), PlayerFactory())
        while not (after := record.pizza().play(bite := best_bites(record.pizza())[0])).over:
            if after.forced:
                break
            record = move(record, bite)
        Heartbeat.objects.all().delete()
        deadline = timezone.now() + timedelta(milliseconds=5 * delay)
        Match.objects.filter(pk=record.match.pk).update(deadline=deadline)
        seat = record.pizza().mover

        def expire(deadline=deadline):
            time.sleep(max(0, (deadline - timezone.now()).total_seconds()))
            clocks.tick()

        race(
            mover(record, bite, seat),
            partial(resign, record, record.seats[1 - seat].player),
            expire,
        )
        assert fresh(record).match.status == "finished"
        assert sorted(record.match.rating_changes.values_list("score", flat=True)) == [0, 1]


def test_results_in_a_ring_of_players_do_not_deadlock():
    ring = [PlayerFactory() for _ in range(4)]
    for _ in range(3):
        games = [
            (play(meet(player, ring[index - 1]), 1, 2), player) for index, player in enumerate(ring)
        ]
        assert race(*(partial(resign, *game) for game in games)) == ["ok"] * 4
    assert RatingChange.objects.count() == 24


def test_voiding_and_deleting_race_a_move():
    for _ in range(ROUNDS):
        one, other = PlayerFactory(), PlayerFactory()
        record = meet(one, other, "duel")
        record = move(record, record.seats[0].side, 0)
        race(
            mover(record, "citizen", 1),
            partial(voiding.void, code=record.match.code, reason="test"),
            partial(players.close_account, player_id=one.pk),
        )
        assert set(record.match.series.matches.values_list("status", flat=True)) == {"aborted"}


def test_an_account_closed_as_its_duel_moves_on_leaves_no_game_open():
    for _ in range(2 * ROUNDS):
        record = meet(PlayerFactory(), PlayerFactory(), "duel")
        record = move(record, record.seats[0].side, 0)
        leave = partial(players.close_account, player_id=record.player_ids[0])
        race(mover(record, "citizen", 1), leave)
        assert not Match.objects.filter(status="active").exists()


def test_two_games_of_one_duel_are_voided_at_once(ann, bob):
    for _ in range(ROUNDS):
        first = meet(ann, bob, "duel")
        games = (first, win_card_game(first, 0))
        results = race(*(partial(voiding.void, code=game.match.code, reason="x") for game in games))
        assert sorted(results) == ["already_void", "ok"]


def test_tries_in_parallel_cannot_pass_a_throttle():
    limit = Limit("test", 1, timedelta(minutes=1))

    def spend():
        with suppress(Throttled):
            limit.spend("someone")

    race(*[spend] * 4)
    assert Attempt.objects.count() == 1


def test_both_resigning_the_first_of_a_pair_deals_one_second_game(ann, bob):
    for _ in range(ROUNDS):
        first = play(pair(ann, bob), 1, 2)
        both = (partial(matches.resign, player_id=p.pk, code=first.match.code) for p in (ann, bob))
        assert sorted(race(*both)) == ["game_over", "ok"]
        assert Match.objects.filter(series=first.match.series_id).count() == 2


def test_a_pair_is_voided_or_left_whole_while_its_second_game_is_dealt():
    for _ in range(ROUNDS):
        one, other = PlayerFactory(), PlayerFactory()
        first = play(pair(one, other), 1, 2)
        race(
            partial(matches.resign, player_id=one.pk, code=first.match.code),
            partial(voiding.void, code=first.match.code, reason="staged"),
            partial(players.close_account, player_id=other.pk),
        )
        games = Match.objects.filter(series=first.match.series_id)
        assert set(games.values_list("ending", flat=True)) == {"voided"}


def test_keeping_a_guests_games_races_their_expiry_and_a_win():
    for number in range(ROUNDS):
        guest = PlayerFactory(is_guest=True, last_login=timezone.now() - timedelta(days=400))
        record = bet(guest)
        keep = partial(
            players.keep_guest,
            player_id=guest.pk,
            account=UserFactory.build(username=f"kept{number}"),
        )
        kept, *_ = race(
            keep,
            partial(players.close_unreachable_guests, timezone.now()),
            mover(record, "king", 0),
        )
        assert str(Player.objects.get(pk=guest.pk)) == (
            f"kept{number}" if kept == "ok" else "Deleted player"
        )


def test_two_taps_at_once_make_one_guest_and_one_game():
    for number in range(ROUNDS):
        browsers = [Client(), Client()]
        for browser in browsers:
            browser.cookies["csrftoken"] = str(number) * 32
        race(
            *(
                partial(each.post, "/pizza/", {"as_guest": 1, "opponent": "easy"})
                for each in browsers
            )
        )
        assert (Player.objects.count(), Match.objects.count()) == (number + 1, number + 1)


def test_four_who_seek_at_once_make_two_games():
    terms = Terms("pizza", rated=True, seconds_per_move=30, pair=True)
    for number in range(1, ROUNDS + 1):
        people = [PlayerFactory() for _ in range(4)]
        race(*(partial(meeting.seek, player_id=each.pk, terms=terms) for each in people))
        assert (Match.objects.count(), [p.seats.count() for p in people]) == (2 * number, [1] * 4)


def test_two_takers_and_a_returning_sender_make_one_game(ann, bob, eve):
    for number in range(1, ROUNDS + 1):
        code = offer(ann, on_pages=True).code
        takers = (partial(meeting.agree, player_id=each.pk, code=code) for each in (bob, eve))
        results = race(*takers, partial(meeting.attend, player_id=ann.pk, code=code))
        assert (sorted(results), Match.objects.count()) == (["challenge_taken", "ok", "ok"], number)
        resign(Record.of(Match.objects.latest("pk")), ann)


def test_whoever_waited_for_a_guests_lock_sees_that_they_signed_up():
    guest = PlayerFactory(is_guest=True)

    def keep(name, before, holding):
        time.sleep(before)
        with writing():
            players.keep_guest(player_id=guest.pk, account=UserFactory.build(username=name))
            time.sleep(holding)

    outcomes = race(partial(keep, "one", 0, 0.6), partial(keep, "two", 0.2, 0))
    assert sorted(outcomes) == ["not_a_guest", "ok"]
