import csv
import io
import json

import pytest
from django.test import Client

from games.database import batches
from games.models import SiteSettings
from games.play import challenges, players, wallet
from games.queries import boards
from tests.factories import PASSWORD, GuestFactory, PlayerFactory, SessionFactory
from tests.tables import (
    bet,
    hotseat,
    meet,
    offer,
    on_the_boards,
    page_client,
    resign,
    text_of,
    win_against,
)


def listed(client, **query):
    return [line.match.id for line in client.get("/history/", query).context["lines"]]


def test_history_puts_unfinished_games_first_and_filters(ann, bob, as_ann):
    waiting, lost = hotseat(ann).match.code, resign(bet(ann, stake=100_000), ann).match.code
    won = resign(meet(ann, bob), bob).match.code
    assert listed(as_ann) == [waiting, won, lost]
    assert listed(as_ann, game="king_and_slave") == listed(as_ann, result="lost") == [lost]
    assert listed(as_ann, opponent="person") == listed(as_ann, name="BOB") == [won]
    assert listed(as_ann, name="ann") == [waiting]


def test_a_session_with_no_bet_obeys_the_filters(ann, as_ann):
    link = SessionFactory(player=ann).get_absolute_url()
    fitting = [{}, {"result": "open"}, {"game": "king_and_slave", "name": "soldo"}]
    others = [{"result": "won"}, {"game": "pizza"}, {"opponent": "person"}, {"name": "bob"}]
    assert [q for q in fitting + others if link in as_ann.get("/history/", q).text] == fitting


@pytest.mark.parametrize("typed", ['"Zoë Ann"', "“zoë ann”", '"Zoë Ann (guest)"', "ë a"])
def test_history_finds_a_guest_by_the_whole_nickname(ann, as_ann, typed):
    wanted, longer = (meet(ann, GuestFactory(nickname=name)) for name in ("Zoë Ann", "Zoë Anna"))
    assert wanted.match.code in listed(as_ann, name=typed)
    assert (longer.match.code in listed(as_ann, name=typed)) == (typed == "ë a")


def test_history_has_pages(ann, as_ann):
    codes = [hotseat(ann).match.code for _ in range(21)]
    assert listed(as_ann) + listed(as_ann, page=2) == codes[::-1]


def test_equal_values_share_a_rank_across_pages_and_your_row_is_always_there(db, monkeypatch):
    monkeypatch.setattr(boards, "PAGE_SIZE", 2)
    people = [PlayerFactory(username=name) for name in "abcde"]
    on_the_boards(*people)
    for player, amount in [(people[3], 100), (people[4], -100)]:
        wallet.adjust(player_id=player.pk, amount=amount, reason="test")
    client = page_client(people[4])
    pages = [client.get("/leaderboard/", {"page": page}) for page in (1, 2, 3)]
    rows = [(row.rank, row.username) for page in pages for row in page.context["rows"]]
    assert rows == [(1, "d"), (2, "a"), (2, "b"), (2, "c"), (5, "e")]
    assert all(text_of(page).count("5 e you ₩99,900") == 1 for page in pages)
    players.set_active(player_id=people[3].pk, active=False)
    assert boards.own_row("balance", people[4].pk).rank == 4


def test_a_profile_shows_the_record_and_the_head_to_head(ann, bob, eve):
    win_against(ann, "easy")
    for rival, loser in [(bob, bob), (bob, bob), (eve, ann)]:
        resign(meet(ann, rival), loser)
    page = text_of(page_client(bob).get("/players/ann/"))
    assert "Poisoned Pizza Easy computer 1 –" in page
    assert "Poisoned Pizza Another player 2 0 1" in page
    assert "You against ann Game Won Drawn Lost Poisoned Pizza 0 0 2" in page


def test_a_link_survives_the_friends_sign_up(ann, as_ann, client):
    terms = {"game": "duel", "seconds_per_move": 30, "rated": 1, "audience": "link"}
    link = as_ann.post("/lobby/", terms).url
    assert f"/accounts/signup/?next={link}" in client.get(link).text
    fields = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(f"/accounts/signup/?next={link}", fields).url == link
    table = client.post(f"{link}accept/").url
    assert as_ann.get(link).url == table
    assert "It may be your game. If so, open this link in" in text_of(Client().get(link))


def test_a_challenge_by_name_reaches_the_navigation(ann, bob, as_ann):
    terms = {"game": "pizza", "audience": "link"}
    assert "no player with that name" in text_of(as_ann.post("/lobby/", terms | {"opponent": "x"}))
    as_ann.post("/lobby/", terms | {"opponent": " BOB "})
    assert text_of(page_client(bob).get("/waiting/")) == "Challenges 1"
    meet(ann, bob, "duel")
    assert text_of(page_client(bob).get("/waiting/")) == "Your move 1"


def test_the_daily_limit_is_told_before_the_game(ann, bob):
    for _ in range(10):
        resign(meet(ann, bob), bob)
    challenge = offer(ann, in_lobby=True)
    for path in ("/lobby/", challenge.get_absolute_url()):
        assert "Not rated: you two" in text_of(page_client(bob).get(path))


def test_downloads(ann, as_ann):
    resign(bet(ann), ann)
    hotseat(ann, names=("", "=1+1"))
    everything = json.loads(as_ann.get("/accounts/data.json").getvalue())
    assert (everything["balance"], len(everything["matches"]), len(everything["ledger"])) == (
        90_000,
        2,
        2,
    )
    history, ledger = (
        list(csv.DictReader(io.StringIO(as_ann.get(path).getvalue().decode("utf-8-sig"))))
        for path in ("/accounts/history.csv", "/accounts/ledger.csv")
    )
    assert [(row["opponent"], row["net"]) for row in history] == [
        ("'=1+1", "0"),
        ("Computer", "-10000"),
    ]
    assert [row["amount"] for row in ledger] == ["-10000", "100000"]


@pytest.mark.parametrize(
    "path", ["/pizza/", "/king-and-slave/", "/lobby/", "/history/", "/balance/", "/tells/"]
)
def test_where_there_are_no_guests_private_pages_ask_for_a_login(client, db, path):
    SiteSettings.objects.create(pk=1, guests=False)
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_downloads_are_whole_and_in_order_across_batches(ann, as_ann, monkeypatch):
    monkeypatch.setattr(batches, "SIZE", 2)
    codes = [hotseat(ann).match.code for _ in range(5)]
    streamed = json.loads(as_ann.get("/accounts/data.json").getvalue())
    assert [match["id"] for match in streamed["matches"]] == codes[::-1]
    monkeypatch.setattr(batches, "SIZE", 100)
    assert streamed == json.loads(as_ann.get("/accounts/data.json").getvalue())


def test_the_lobby_lists_your_own_first_then_the_oldest_and_hides_the_blocked(
    ann, bob, eve, as_ann
):
    older, newer = offer(bob, in_lobby=True), offer(eve, in_lobby=True)
    received, sent = offer(eve, target_id=ann.pk), offer(ann, in_lobby=True)
    offer(bob), offer(bob, target_id=eve.pk)
    game = meet(bob, ann).match

    def rows():
        return [(row.kind, row.code) for row in as_ann.get("/lobby/?part=1").context["rows"]]

    own = [("game", game.code), ("received", received.code), ("sent", sent.code)]
    assert rows() == [*own, ("public", older.code), ("public", newer.code)]
    challenges.set_block(player_id=bob.pk, other_id=ann.pk, blocked=True)
    assert rows() == [*own, ("public", newer.code)]
