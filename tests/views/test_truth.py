"""Each sentence is true in the odd case too, and nothing that was typed is dropped in silence."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from games.models.record import Record
from games.play import clocks, matches, pizza, sessions, voiding
from tests.factories import MatchFactory, PlayerFactory, SessionFactory
from tests.tables import (
    bet,
    bet_again,
    hotseat,
    meet,
    move,
    offer,
    page_client,
    pair,
    play,
    play_best,
    resign,
    text_of,
    win_card_game,
)  # fmt: skip
from tests.views.test_records import listed


def table(client, record, rest=""):
    return client.get(f"/matches/{record.match.code}/{rest}")


def play_again(client, record):
    again = table(client, record).context["again"]
    return Record.find(client.post(again.url, again.fields).url.split("/")[2])


def test_copied_moves_stay_with_those_who_made_them(ann, as_ann):
    original = hotseat(ann, 2, 3, 1, 3, 2, pile=11, names=("Ada", "Ben"))
    assert "Try again from here" in text_of(table(as_ann, original, "review/?step=2"))
    practice = play_best(pizza.retry(player_id=ann.pk, code=original.match.code, turn=3))
    page = table(as_ann, practice)
    assert page.context["board"].log[:2] == ["Ada eats 2 pizzas.", "Ben eats 3 pizzas."]
    assert "You took over from another game at move 3, in the place of Ada" in text_of(page)
    review = text_of(table(as_ann, practice, "review/?step=0"))
    assert "You took over a lost position at move 3" in review
    assert "copied from the original game. Ada is winning" in review
    assert "in the place of Ada" in review
    again = play_again(as_ann, practice)
    assert (again.steps, again.match.origin_id) == (original.steps[:2], original.match.pk)


def test_trying_again_says_whose_seat_it_gives(ann, bob, as_ann):
    record = play_best(meet(ann, bob))
    own = record.seat_of(ann.pk)
    assert "Try again from here" in text_of(table(as_ann, record, f"review/?step={own}"))
    assert "in the place of bob" in text_of(table(as_ann, record, f"review/?step={1 - own}"))


@pytest.mark.parametrize(
    ("options", "repeated"),
    [({}, set()), ({"pile": 40}, {"pile"}), ({"pile": 40, "first": False}, {"pile", "first"})],
)
def test_play_again_on_one_screen_repeats_what_was_chosen(ann, as_ann, options, repeated):
    record = resign(MatchFactory(player=ann, opponent="hotseat", **options), ann)
    assert set(table(as_ann, record).context["again"].fields) & {"pile", "first"} == repeated
    if len(repeated) == 2:
        again = play_again(as_ann, record)
        assert (again.match.pile, again.seats[1].player_id) == (40, ann.pk)


def test_an_old_card_game_does_not_show_todays_money(ann, as_ann, computer_round):
    computer_round(5, 5)
    first = move(bet(ann), "king")
    assert "Stake ₩10,000 Balance ₩110,000" in text_of(table(as_ann, first))
    bet_again(first, stake=50_000)
    page = text_of(table(as_ann, first))
    assert ("Stake ₩10,000 Payout ₩20,000" in page, "₩60,000" in page) == (True, False)
    voiding.void(code=first.match.code, reason="staged")
    assert "Balance ₩" not in text_of(table(as_ann, first))


def test_a_resignation_is_not_bad_luck_and_the_purse_is_not_all_the_money(ann, as_ann):
    session = resign(bet(ann, stake=20_000, purse=20_000), ann).match.series
    summary = text_of(as_ann.get(session.get_absolute_url()))
    assert "Left in the purse ₩0 Your balance is now ₩80,000." in summary
    assert "Expected from these bets ₩0 Given up by resigning −₩20,000 Luck ₩0" in summary


def test_the_reader_does_not_claim_a_card_that_it_never_played(ann, as_ann, computer_round):
    computer_round(5, 5)
    move(bet_again(move(bet(ann), "king"), "slave"), "slave")
    page = text_of(table(as_ann, resign(sessions.duel_reader(player_id=ann.pk), ann)))
    assert ("for that round" in page, "sent its" in page, "hid its" in page) == (True, False, False)


def test_home_tells_the_daily_limit_and_whose_turn_it_is(ann, bob, as_ann):
    for _ in range(10):
        resign(meet(ann, bob), bob)
    offer(bob, target_id=ann.pk)
    home = text_of(as_ann.get("/?part=1"))
    assert ("Rated" in home, "Not rated: you two" in home) == (False, True)
    assert home.startswith("Waiting for you")
    duel = meet(ann, bob, "duel")
    move(duel, "citizen", duel.seat_of(ann.pk))
    assert text_of(as_ann.get("/?part=1")).startswith("Under way")


def test_nothing_in_an_aborted_duel_is_called_rated(ann, bob, as_ann, time_machine):
    first = meet(ann, bob, "duel")
    win_card_game(first, first.seat_of(ann.pk))
    assert "Rated" in text_of(as_ann.get("/history/"))
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    clocks.tick()
    history = text_of(as_ann.get("/history/"))
    assert "Rated" not in history
    assert "bob Stopped at 1–0 King and Slave duel" in history
    assert "Not rated" in text_of(table(as_ann, first))
    voided = resign(meet(ann, bob), bob)
    voiding.void(code=voided.match.code, reason="staged")
    assert "Rated" not in text_of(as_ann.get("/history/"))


def test_nobody_is_told_to_start_a_game_that_ended_before_its_first_bite(ann, as_ann):
    record = MatchFactory(player=ann, pile=11, first=True)
    assert "You start." in text_of(table(as_ann, record))
    assert "You start." not in text_of(table(as_ann, resign(record, ann)))


def test_an_aborted_game_says_who_left(ann, bob, as_ann, time_machine):
    left, missed = move(pair(ann, bob), 1), move(pair(ann, bob), 1)
    matches.resign(player_id=left.player_ids[0], code=left.match.code)
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    clocks.tick()
    for record, seat, what in [(left, 0, "left before both had moved"), (missed, 1, "never moved")]:
        own, rivals = (page_client(record.seats[each].player) for each in (seat, 1 - seat))
        assert f"You {what}" in text_of(table(own, record))
        assert f"{record.seats[seat]} {what}" in text_of(table(rivals, record))


def test_no_refill_is_offered_while_a_stake_is_down(ann, as_ann):
    earlier = SessionFactory(player=ann, purse=0)
    staked = bet(ann, stake=100_000)
    paths = ["/", "/balance/", "/king-and-slave/", earlier.get_absolute_url()]
    assert not any("Claim" in text_of(as_ann.get(path, follow=True)) for path in paths)
    resign(staked, ann)
    assert all("Claim" in text_of(as_ann.get(path)) for path in paths)


def test_a_second_tab_is_told_that_it_got_the_others_game(ann, as_ann):
    def sit(**fields):
        return text_of(as_ann.post("/king-and-slave/", {"purse": 5000} | fields, follow=True))

    assert "already had" not in sit() + sit()
    assert all("already had a session" in sit(**other) for other in ({"purse": 900}, {"cards": 4}))
    session, wager = ann.series.get(), {"number": 1, "side": "king", "stake": 1000}
    deals = [as_ann.post(session.get_absolute_url(), wager, follow=True) for _ in range(2)]
    assert "already dealt" not in text_of(deals[0]) + text_of(deals[1])
    move(Record.of(Match.objects.get()), "king")
    assert "already dealt" in text_of(as_ann.post(session.get_absolute_url(), wager, follow=True))


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ({"name_a": "", "name_b": "ANN"}, "different names"),
        ({"name_a": "marco", "name_b": "m\u0430rco"}, "different names"),
        ({"name_a": "friend", "name_b": ""}, "different names"),
        ({"name_b": "ann\u200b"}, "different names"),
        ({"name_b": "Easy computer"}, "The site uses"),
    ],
)
def test_two_on_one_screen_can_be_told_apart(as_ann, names, cause):
    assert cause in text_of(as_ann.post("/pizza/", {"opponent": "hotseat"} | names))


def test_history_finds_whatever_name_it_shows(ann, as_ann):
    guest = hotseat(ann, names=("", "Émile Bob")).match.code
    marco, mar = (meet(ann, PlayerFactory(username=name)).match.code for name in ("marco", "mar"))
    easy, cards = MatchFactory(player=ann, opponent="easy").match.code, bet(ann).match.code
    assert listed(as_ann, name="bob") == listed(as_ann, name="émile") == [guest]
    assert (listed(as_ann, name="mar"), listed(as_ann, name='"mar"')) == ([mar, marco], [mar])
    assert listed(as_ann, name="computer") == listed(as_ann, opponent="dealer") == [cards, easy]
    assert listed(as_ann, opponent="dealer", game="pizza") == [easy]


def test_a_review_opens_at_the_viewers_own_deciding_mistake(ann, bob, client):
    record = meet(ann, bob)
    Match.objects.update(pile=15)
    # The starter leaves 14, which wins. From 11 only a bite of 1 keeps that.
    record = play_best(play(record, 1, 3, 2))
    loser, winner = (page_client(ann if pk == ann.pk else bob) for pk in record.player_ids)
    steps = [table(viewer, record, "review/").context["step"] for viewer in (loser, winner, client)]
    assert steps == [2, 0, 0]
    assert len(table(loser, record, "review/").context["advantage"].mistakes) == 1
