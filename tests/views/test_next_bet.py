"""The next bet, made at the table."""

import re

import pytest
from django.test import Client

from games import audit
from games.models import Match
from games.play import sessions, transaction
from games.rivals.rules.court import Court
from tests.factories import SessionFactory
from tests.rivals.climbing import begin, deal, slave_in, view
from tests.tables import balance, move, resign, text_of


def lost_game(player, purse, stake, side="slave"):
    session = SessionFactory(player=player, purse=purse)
    record = sessions.bet(player_id=player.pk, code=session.code, number=1, side=side, stake=stake)
    return session, resign(record, player).match


def offered(client, match):
    return client.get(match.get_absolute_url()).context["next_bet"]


@pytest.mark.parametrize(
    ("purse", "stake", "filled_in"),
    [(10_000, 3_000, 3_000), (10_000, 5_000, 2_500), (10_000, 9_000, 500), (200, 100, None)],
)
def test_the_last_bet_is_offered_again_but_never_all_in(ann, as_ann, purse, stake, filled_in):
    bet = offered(as_ann, lost_game(ann, purse, stake)[1])
    assert (bet.number, bet.side, bet.stake) == (2, "slave", filled_in)


def test_only_the_player_gets_the_form(ann, as_bob):
    match = lost_game(ann, 10_000, 100)[1]
    for page in (
        as_bob.get(match.get_absolute_url()),
        Client().get(f"/matches/{match.code}/watch/"),
    ):
        assert (page.status_code, "next-bet" in page.text) == (200, False)


def test_a_bet_is_answered_with_its_table_and_a_repeat_stakes_nothing(ann, as_ann):
    session, first = lost_game(ann, 10_000, 1_000)
    url, bet = (
        f"{session.get_absolute_url()}?part=1",
        {"number": 2, "side": "king", "stake": "2,000"},
    )
    answers = [as_ann.post(url, sent) for sent in (bet, bet, bet | {"stake": 500})]
    second = Match.objects.get(number=2)
    assert [f'data-match="{second.code}"' in each.text for each in answers] == [True] * 3
    assert ['id="refusal"' in each.text for each in answers] == [False, False, True]
    assert (answers[0].text.count("aria-keyshortcuts"), balance(ann)) == (5, 97_000)
    old = as_ann.get(first.get_absolute_url()).context
    assert (old["next_bet"], old["live"].pause) == (None, 0)
    assert second.code in old["live"].next_source


@pytest.mark.parametrize(
    ("stake", "cause"), [("x", "amount"), ("150", "multiple"), ("9100", "9,000")]
)
def test_a_bad_stake_is_refused_at_the_table(ann, as_ann, stake, cause):
    session, first = lost_game(ann, 10_000, 1_000)
    bet = {"number": 2, "side": "king", "stake": stake}
    answer = as_ann.post(f"{session.get_absolute_url()}?part=1", bet)
    assert cause in answer.context["refusal"]
    assert (answer.context["match"].id, "next-bet" in answer.text) == (first.code, True)
    assert cause in text_of(as_ann.post(session.get_absolute_url(), bet))


def test_watching_plays_a_whole_game_for_the_smallest_stake_once(ann, as_ann, monkeypatch):
    monkeypatch.setattr(Court, "draw_round", lambda *_: 5)
    transaction.rng.seed(33)
    trial = begin(ann, "guard")
    for number in (1, 1, 2, 3, 4, 5, 6):
        sent = {"number": number, "watch": 1, "stake": "nonsense"}
        assert as_ann.post(f"{trial.get_absolute_url()}?part=1", sent).context["next_bet"]
    bets = view(trial).bets
    assert [bet.stake for bet in bets] == [100] * 6
    assert len({bet.seen.ended for bet in bets}) > 2
    assert list(audit.faults()) == []


def test_watching_never_plays_a_game_that_was_dealt_in_another_tab(ann, as_ann):
    record = deal(trial := begin(ann, "guard"), stake=100)
    answer = as_ann.post(f"{trial.get_absolute_url()}?part=1", {"number": 1, "watch": 1})
    assert (answer.context["match"].id, answer.context["match"].moves) == (record.match.code, [])


def test_the_terms_are_said_before_the_first_game_only(ann, as_ann):
    trial = begin(ann, "guard")
    said = ["fair for a guess" in as_ann.get(trial.get_absolute_url()).text]
    slave_in(deal(trial, stake=100), 1)
    said += [
        "fair for a guess" in as_ann.get(p).text
        for p in (trial.get_absolute_url(), "/rivals/guard/")
    ]
    assert said == [True, False, False]


def test_a_game_under_way_looks_the_same_wherever_the_king_is(
    ann, bob, as_ann, as_bob, monkeypatch
):
    def table(player, client, king):
        monkeypatch.setattr(Court, "draw_round", lambda *_: 2)
        slave_in(deal(trial := begin(player, "guard"), stake=100), 1)
        monkeypatch.setattr(Court, "draw_round", lambda *_: king)
        dealt = client.post(f"{trial.get_absolute_url()}?part=1", {"number": 2, "stake": 100})
        match = dealt.context["match"]
        client.post(f"/matches/{match.id}/moves/", {"turn": 1, "action": "citizen"})
        drawn = client.get(f"/matches/{match.id}/?part=1&since=0").text
        own = "|".join([match.id, match.commitment, trial.series.code, rf"\b{player}\b"])
        return re.sub(own, "", dealt.text + drawn)

    early, late = table(ann, as_ann, 3), table(bob, as_bob, 5)
    assert early == late
    assert 'data-king="2"' in early
    assert ("sealed-hand" in early, "next-bet" in early) == (False, False)


def test_a_computers_hand_is_shown_in_its_sealed_order(ann, as_ann, monkeypatch):
    monkeypatch.setattr(Court, "draw_round", lambda *_: 4)
    record = move(deal(begin(ann, "guard"), stake=100), "slave")
    page = as_ann.get(record.match.get_absolute_url()).text
    hand = re.findall(r'<li class="(king|citizen) (was-played)?', page)
    assert hand == [
        ("citizen", "was-played"),
        *[(c, "") for c in ("citizen", "citizen", "king", "citizen")],
    ]
