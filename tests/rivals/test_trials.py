"""Trials through the writers: the rules, the money, and what `audit` makes of them."""

import pytest

from games import audit
from games.daily import rules as daily
from games.models import LedgerEntry, Match, Seat, Series, Standing
from games.models.history import habits_of
from games.models.site_settings import today
from games.play import matches, pizza, players, sessions, voiding
from games.queries import profiles
from games.rivals import play, queries
from games.rivals.ladder import RIVALS
from games.rivals.models import Bookmark, Trial
from games.rivals.rules.court import Court, Seen
from games.rules.solver import solve
from tests.factories import GuestFactory, SessionFactory, UserFactory
from tests.rivals.climbing import beat, begin, deal, give, leave, slave_in, stake_on, view
from tests.tables import balance, move, play_best, refused, resign


def boards(player):
    return dict(Standing.objects.filter(player=player).values_list("board", "value"))


def test_the_whole_ladder_is_climbed_on_the_grant_and_counts_on_two_boards(ann):
    assert [view(beat(ann, rival)).status for rival in RIVALS] == ["won"] * len(RIVALS)
    purses = sum(rival.rules.purse for rival in RIVALS.values() if rival.is_at_court)
    assert balance(ann) == 100_000 + 19 * purses
    beat(ann, "guard")
    assert boards(ann) == {"rivals": len(RIVALS), "balance": balance(ann)}
    assert profiles.record(ann.pk) == []
    assert habits_of(ann.pk, "slave", 5)[0].reached == 0
    assert audit.faults() == []


@pytest.mark.parametrize("rival", ["apprentice", "cook", "chef"])
def test_a_kitchen_game_is_the_deal_that_was_shown_with_the_chosen_starter(ann, rival):
    trial = begin(ann, rival)
    for _ in range(3):
        shown = view(trial).deal
        record = deal(trial)
        assert (record.first_pizza(), view(trial).deal) == (shown, None)
        assert record.seat_of(ann.pk) == len(record.steps) == (not solve(shown).wins)
        assert shown.left in RIVALS[rival].rules.piles
        play_best(record)
    assert len({match.menu for match in trial.series.matches.all()}) == (
        3 if rival == "chef" else 1
    )
    assert (view(trial).status, view(trial).deal, balance(ann)) == ("won", None, 100_000)


@pytest.mark.daily
def test_the_chef_never_deals_the_days_menu(ann):
    menus = set()
    for _ in range(150):
        menus.add(view(trial := begin(ann, "chef")).deal.bites)
        leave(trial)
    assert len(menus) > 30
    assert daily.day(today()).bites not in menus


@pytest.mark.daily
def test_a_waiting_deal_whose_menu_has_become_the_days_is_replaced(ann):
    trial, todays = begin(ann, "chef"), daily.day(today()).bites
    Trial.objects.update(menu="".join(map(str, todays)))
    with refused("deal_replaced"):
        deal(trial)
    shown = view(trial).deal
    assert deal(trial).first_pizza().bites == shown.bites != todays


def test_one_lost_game_loses_a_kitchen_trial(ann):
    trial = begin(ann, "cook")
    play_best(deal(trial))
    resign(deal(trial), ann)
    assert view(trial).status == "lost"
    with refused("trial_over"):
        deal(trial, start=True)
    assert "rivals" not in boards(ann)


def test_a_finished_kitchen_game_can_be_practised_while_its_trial_goes_on(ann):
    record = play_best(deal(begin(ann, "cook")))
    assert pizza.retry(player_id=ann.pk, code=record.match.code, turn=1).match.mode == "practice"


def test_kitchen_trials_stand_beside_each_other_and_beside_a_purse(ann):
    begin(ann, "cook"), begin(ann, "chef"), begin(ann, "guard")
    with refused("trial_open"):
        begin(ann, "cook")
    with refused("future_trial"):
        play.begin(player_id=ann.pk, rival="apprentice", number=2)


def test_a_player_has_one_purse_on_a_table(ann):
    session = SessionFactory(player=ann)
    with refused("session_open"):
        begin(ann, "guard")
    sessions.leave(player_id=ann.pk, code=session.code)
    trial = begin(ann, "guard")
    for other in (lambda: begin(ann, "jester"), lambda: SessionFactory(player=ann)):
        with refused("session_open"):
            other()
    with refused("no_such_session"):
        sessions.bet(player_id=ann.pk, code=trial.series.code, number=1, side="king", stake=100)


def test_a_court_trial_pays_five_times_and_ends_after_game_twelve(ann):
    trial = begin(ann, "guard")
    assert stake_on(trial, 1000, wins=True).seats[0].payout == 5000
    for _ in range(11):
        assert view(trial).status == "active"
        stake_on(trial, 100, wins=False)
    assert (view(trial).status, view(trial).purse, balance(ann)) == ("lost", 12_900, 102_900)
    assert audit.faults() == []


def test_all_in_ends_a_trial_only_when_the_game_is_lost(ann):
    record = deal(trial := begin(ann, "guard"), stake=10_000)
    assert (view(trial).status, view(trial).purse, audit.faults()) == ("active", 0, [])
    with refused("game_under_way"):
        leave(trial)
    resign(record, ann)
    assert (view(trial).status, balance(ann)) == ("lost", 90_000)


def test_a_habit_goes_by_the_sealed_round_and_by_the_round_that_a_game_reached(ann, monkeypatch):
    seen, rounds = [], [4, 5, 2, 1]

    def draw_round(court, habit, last, rng):
        seen.append(last)
        return rounds.pop(0)

    monkeypatch.setattr(Court, "draw_round", draw_round)
    trial = begin(ann, "jester")
    slave_in(deal(trial, stake=100), 2)
    resign(move(move(deal(trial, stake=100), "citizen"), "citizen"), ann)
    slave_in(deal(trial, stake=100), 5)
    deal(trial, stake=100)
    assert seen == [None, Seen(4, 2), Seen(5, 3), Seen(2, 2)]
    assert [bet.seen for bet in view(trial).bets] == seen[1:]


def test_staff_taking_the_balance_ends_a_trial_at_court(ann):
    trial = begin(ann, "guard")
    give(ann, -95_000)
    assert (view(trial).status, view(trial).most) == ("active", 5000)
    give(ann, -5000)
    assert (view(trial).status, audit.faults()) == ("lost", [])


@pytest.mark.parametrize("rival", ["cook", "guard"])
def test_voiding_any_game_voids_the_trial_with_its_money_and_its_rung(ann, rival):
    trial = beat(ann, rival)
    voiding.void(code=view(trial).games[0], reason="A mistake")
    assert set(trial.series.matches.values_list("ending", flat=True)) == {"voided"}
    assert (view(trial).status, balance(ann)) == ("void", 100_000)
    assert not queries.rung(ann.pk, rival).beaten
    assert ("rivals" in boards(ann), audit.faults()) == (False, [])


def test_voiding_a_trial_under_way_frees_the_purse(ann):
    stake_on(trial := begin(ann, "guard"), 500, wins=False)
    record = deal(trial, stake=700)
    voiding.void(code=record.match.code, reason="A mistake")
    with refused("game_over"):
        matches.move(player_id=ann.pk, code=record.match.code, turn=1, action="slave")
    assert (view(trial).status, balance(ann), audit.faults()) == ("void", 100_000, [])
    assert begin(ann, "guard").number == 2


def test_voiding_a_trial_that_broke_even_leaves_a_later_purse_alone(ann):
    stake_on(trial := begin(ann, "guard"), 10_000, wins=True)
    stake_on(trial, 37_500, wins=False), stake_on(trial, 2500, wins=False)
    leave(trial)
    session = SessionFactory(player=ann, purse=100_000)
    voiding.void(code=view(trial).games[0], reason="A mistake")
    assert (Series.objects.get(pk=session.pk).purse, balance(ann)) == (100_000, 100_000)


def test_a_guests_progress_comes_with_their_new_account(db):
    guest = GuestFactory()
    beat(guest, "apprentice")
    play.mark_lesson(player_id=guest.pk, lesson="endings", steps_done=3, finished=False)
    assert boards(guest) == {}
    players.keep_guest(player_id=guest.pk, account=UserFactory.build())
    assert (boards(guest)["rivals"], queries.bookmarks(guest.pk)["endings"].steps_done) == (1, 3)


def test_deleting_an_account_ends_its_trials_and_forgets_its_lessons(ann):
    beat(ann, "cook"), begin(ann, "chef")
    deal(begin(ann, "apprentice")), deal(begin(ann, "guard"), stake=100)
    play.mark_lesson(player_id=ann.pk, lesson="endings", steps_done=3, finished=False)
    players.close_account(player_id=ann.pk)
    assert not Series.objects.filter(status="active").exists()
    assert (Bookmark.objects.count(), boards(ann), audit.faults()) == (0, {}, [])


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Series.objects.filter(cards=0).update(winner=None), "it is lost after 3 games"),
        (lambda: Series.objects.filter(cards=5).update(winner=0), "it is won after 1 games"),
        (lambda: Series.objects.filter(cards=5).update(purse=50_000), "more than its games"),
        (lambda: Series.objects.update(status="aborted"), "voided only in part"),
        (lambda: Trial.objects.filter(rival="guard").update(habit_k=9), "its habit is not"),
        (lambda: Trial.objects.filter(rival="cook").update(rival="chef"), "one of its deals"),
        (lambda: Trial.objects.filter(rival="cook").delete(), "it has no rival"),
        (lambda: Seat.objects.filter(stake=100).update(multiplier=10), "is not the court's"),
        (lambda: Standing.objects.filter(board="rivals").update(value=7), "shows 7, not 1"),
    ],
)
def test_the_audit_finds_a_damaged_trial(ann, damage, fault):
    beat(ann, "cook")
    stake_on(trial := begin(ann, "guard"), 100, wins=False)
    leave(trial)
    assert audit.faults() == []
    damage()
    assert fault in " ".join(audit.faults())


def test_a_short_balance_begins_nothing(ann):
    with refused("purse_short"):
        begin(ann, "mimic")
    assert (Trial.objects.count(), Match.objects.count(), LedgerEntry.objects.count()) == (0, 0, 1)
