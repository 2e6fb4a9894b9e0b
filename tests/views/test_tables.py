import re

import pytest
from django.test import Client

from games.models import Match
from games.play import challenges, meeting, pizza
from tests.factories import PASSWORD, MatchFactory
from tests.tables import (
    balance,
    bet,
    fresh,
    hotseat,
    meet,
    move,
    moved_to,
    offer,
    page_client,
    play,
    play_best,
    resign,
    text_of,
    win_card_game,
)

HTMX = {"HX-Request": "true"}


def post_move(client, code, turn, action, **options):
    return client.post(f"/matches/{code}/moves/", {"turn": turn, "action": action}, **options)


def test_the_example_session_through_the_pages(ann, as_ann, computer_round):
    computer_round(3, 2, 5)
    session = as_ann.post("/king-and-slave/", {"purse": "100,000원"}).url
    games = [
        ("slave", "30000", ["citizen", "citizen", "slave"], "₩70,000", "₩370,000"),
        ("king", "100.000", ["king"], "₩270,000", "₩470,000"),
        ("king", "100 000", ["king"], "₩370,000", "₩570,000"),
    ]
    stakes = ["₩30,000", "₩100,000", "₩100,000"]
    for number, (side, stake, cards, during, after) in enumerate(games, 1):
        assert f"{number} of 3" in text_of(as_ann.get(session))
        table = as_ann.post(session, {"number": number, "side": side, "stake": stake}, follow=True)
        for turn, card in enumerate(cards, 1):
            assert f"Stake {stakes[number - 1]} Balance {during}" in text_of(table)
            table = post_move(as_ann, table.context["match"].id, turn, card, follow=True)
        assert f"Stake {stakes[number - 1]} Balance {after}" in text_of(table)
    summary = text_of(as_ann.get(session))
    assert "Wins 3 Left in the purse ₩570,000" in summary
    assert "Session result +₩470,000 Expected from these bets +₩150,000 Luck +₩320,000" in summary
    statement = as_ann.get("/balance/")
    assert [entry.balance_after for entry in statement.context["page"]][::2] == [
        570_000,
        470_000,
        370_000,
        100_000,
    ]
    assert all(f"/matches/{match.code}/" in statement.text for match in Match.objects.all())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,5", "no decimals"),
        ("150", "multiple of 100"),
        ("200000", "more than your balance"),
        ("<b>", "in digits"),
    ],
)
def test_a_bad_purse_names_the_cause_and_keeps_the_text(as_ann, typed, cause):
    field = as_ann.post("/king-and-slave/", {"purse": typed}).context["form"]["purse"]
    assert (field.value(), cause in field.errors[0]) == (typed, True)


def test_resent_forms_and_stale_tabs_show_the_true_state(ann, as_ann, computer_round):
    computer_round(5)
    session = {as_ann.post("/king-and-slave/", {"purse": 5000}).url for _ in range(2)}.pop()
    wager = {"number": 1, "side": "king", "stake": 1000}
    (table,) = {as_ann.post(session, wager).url for _ in range(2)}
    stale = as_ann.post(session, wager | {"stake": 2000}, follow=True)
    assert (stale.request["PATH_INFO"], balance(ann)) == (table, 99_000)
    assert "A different bet was already placed" in text_of(stale)
    code = stale.context["match"].id
    post_move(as_ann, code, 1, "citizen")
    shown = text_of(post_move(as_ann, code, 1, "king", headers=HTMX))
    assert ("The game has moved on" in shown, "Round 2 of 5" in shown) == (True, True)


def test_a_double_click_starts_one_pizza_game(as_ann):
    assert len({as_ann.post("/pizza/", {"opponent": "easy"}).url for _ in range(2)}) == 1
    as_ann.post("/pizza/", {"opponent": "medium"})
    assert Match.objects.count() == 2


def test_a_barred_bite_is_disabled_with_its_reason_and_refused(ann, as_ann):
    code = hotseat(ann, 1, 3, 2, 1, 3).match.code
    page = as_ann.get(f"/matches/{code}/")
    assert "1 pizza 2 pizzas 3 just eaten" in text_of(page)
    assert page.text.count('aria-disabled="true"') == 1
    assert "just ate 3" in text_of(post_move(as_ann, code, 6, 3, follow=True))


def test_the_skip_plays_out_in_words(ann, as_ann):
    code = hotseat(ann, 1, 3, 2, 1, 3, names=("A", "<i>B")).match.code
    table = as_ann.post(
        f"/matches/{code}/moves/", {"turn": 6, "action": 1, "since": 5}, headers=HTMX
    )
    assert [beat.text for beat in table.context["board"].beats] == [
        "<i>B eats 1 pizza.",
        "A is skipped: one pizza is left, and 1 was just eaten.",
        "<i>B must eat the poisoned pizza.",
    ]
    assert "<i>" not in table.text


def test_nobody_acts_in_anothers_match(ann, bob):
    record = bet(ann)
    for verb in ("moves", "resign", "undo", "rematch"):
        path = f"/matches/{record.match.code}/{verb}/"
        assert page_client(bob).post(path, {"turn": 1, "action": "king"}).status_code == 403
        assert Client().post(path).url.startswith("/accounts/login/")
    assert page_client(bob).get(f"/sessions/{record.match.series.code}/").status_code == 403
    assert "Purse" not in text_of(page_client(bob).get(record.match.get_absolute_url()))
    assert fresh(record).match.version == 1


def test_an_expired_login_comes_back_with_what_was_typed(ann, client):
    login = moved_to(client.post("/king-and-slave/", {"purse": "12,300", "cards": 4}, headers=HTMX))
    form = client.post(login, {"username": "ann", "password": PASSWORD}, follow=True).context[
        "form"
    ]
    assert (form["purse"].value(), form["cards"].value()) == ("12,300", "4")


def test_a_form_outdated_by_another_tab_can_be_sent_again_but_not_from_another_site(ann):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann.user)
    page = client.post(
        "/king-and-slave/", {"purse": "12,300"}, headers={"Origin": "http://testserver"}
    )
    again = dict(page.context["typed"]) | {"csrfmiddlewaretoken": str(page.context["csrf_token"])}
    forged = client.post(
        "/king-and-slave/", {"purse": "12,300"}, headers={"Origin": "http://example.com"}
    )
    assert (forged.status_code, "12,300" in forged.text) == (403, False)
    client.post("/king-and-slave/", again)
    assert ann.series.get().purse == 12_300


def test_hints_and_reviews_wait_for_a_counted_game_to_end(ann, as_ann, client):
    counted = MatchFactory(player=ann, opponent="easy").match
    practice = MatchFactory(player=ann, opponent="easy", pile=11, first=True).match
    assert "To win, eat: 1" in text_of(as_ann.get(practice.get_absolute_url()))
    for viewer in (as_ann, client):
        assert "Hint" not in text_of(viewer.get(counted.get_absolute_url()))
        assert viewer.get(f"/matches/{counted.code}/review/").url == counted.get_absolute_url()
        assert viewer.get(f"/api/v1/matches/{counted.code}/review").status_code == 409
    assert as_ann.post(f"/matches/{counted.code}/retry/", {"turn": 1}).status_code == 409


def test_the_review_names_the_deciding_mistake(ann, as_ann):
    review = f"/matches/{hotseat(ann, 2, 3, 1, 3, 2, pile=11, names=('A', 'B')).match.code}/review/"
    page = text_of(as_ann.get(review))
    assert "A had a last chance to win at move 1." in page
    assert "Eating 1 wins: it leaves 10, where every bite loses" in page
    # Each had too few real choices to tell skill from luck.
    assert "Accuracy" not in page
    assert "data-at-the-mistake" in as_ann.get(review).text
    assert "data-at-the-mistake" not in as_ann.get(review, {"step": 1}).text
    left = [
        as_ann.get(review, {"step": step}).context["board"].game.left for step in (2, 1, 99, "x")
    ]
    assert left == [6, 9, 0, 11]


def test_the_review_is_honest_when_there_was_no_mistake(ann, as_ann):
    lost = hotseat(ann, 1, 3, 2, 1, 3, 2, names=("A", "B"))
    assert "B never had a win" in text_of(as_ann.get(f"/matches/{lost.match.code}/review/"))
    given_up = resign(hotseat(ann, names=("A", "B")), ann)
    assert "A resigned in a winning position" in text_of(
        as_ann.get(f"/matches/{given_up.match.code}/review/")
    )


def test_a_practice_review_judges_only_the_moves_made_in_it(ann, client):
    original = hotseat(ann, 2, 3, 1, 3, 2, pile=11)
    practice = resign(pizza.retry(player_id=ann.pk, code=original.match.code, turn=3), ann)
    page = client.get(f"/matches/{practice.match.code}/review/")
    assert (page.context["step"], page.context["mistake"]) == (2, None)
    assert page.context["moves"] == []


def test_a_review_gives_an_accuracy_that_rests_on_enough_choices(ann, as_ann):
    record = play_best(MatchFactory(player=ann, opponent="perfect", pile=29, first="me"))
    page = text_of(as_ann.get(f"/matches/{record.match.code}/review/"))
    assert re.search(r"Accuracy You Random bites would get [^%]* 100% (\d)/\1 Only moves", page)


def test_a_card_review_shows_both_hands_and_the_reveal_even_after_resigning(
    ann, client, computer_round
):
    computer_round(4)
    record = resign(move(bet(ann), "citizen"), ann)
    page = client.get(f"/matches/{record.match.code}/review/?step=1")
    assert page.context["board"].far.cards == ["slave", "citizen", "citizen", "citizen"]
    assert "No card was a mistake" in text_of(page)
    assert f"printf %s '{record.match.secret}'" in text_of(page)


def test_tells_say_when_there_are_too_few_games(ann, as_ann, computer_round):
    computer_round(5)
    play(bet(ann), "citizen", "king")
    page = text_of(as_ann.get("/tells/"))
    assert "Too few games to tell: 1 of 10" in page
    assert "1 0% 0/1 too few to tell 1/5 2 100% 1/1 too few to tell 1/4" in page


def test_a_live_table_is_fetched_only_when_it_has_changed(ann, bob, as_ann):
    record = meet(ann, bob)
    path = f"{record.match.get_absolute_url()}?version=1"
    assert as_ann.get(path, headers=HTMX).status_code == 204
    move(record, 1)
    assert 'data-version="2"' in as_ann.get(path, headers=HTMX).text


def test_a_resignation_promised_as_free_never_loses(ann, bob, as_ann):
    record = meet(ann, bob, rated=False)
    assert 'name="free"' in as_ann.get(record.match.get_absolute_url()).text
    play(record, 1, 2)
    answer = as_ann.post(f"/matches/{record.match.code}/resign/?part=1", {"free": 1})
    assert ("The game goes on" in text_of(answer), fresh(record).match.active) == (True, True)


def test_accepting_a_withdrawn_rematch_makes_no_offer(ann, bob, as_ann):
    code = resign(meet(ann, bob), bob).match.code
    offered = meeting.rematch(player_id=bob.pk, code=code)
    assert f'name="accept" value="{offered.code}"' in " ".join(
        as_ann.get(f"/matches/{code}/").text.split()
    )
    challenges.withdraw(player_id=bob.pk, code=offered.code)
    answer = as_ann.post(f"/matches/{code}/rematch/?part=1", {"accept": offered.code})
    assert ("no longer open" in text_of(answer), ann.challenges_sent.count()) == (True, 1)


@pytest.mark.parametrize(("seconds", "opened_later_moves_on"), [(30, True), (86400, False)])
def test_a_duel_moves_on_for_those_who_follow_it(ann, bob, as_ann, seconds, opened_later_moves_on):
    record = meet(ann, bob, "duel", seconds=seconds)
    following = as_ann.get(record.match.get_absolute_url()).context["live"].source
    win_card_game(record, 0)
    opened_later = as_ann.get(f"{record.match.get_absolute_url()}?since=0").context["live"].source
    pauses = [as_ann.get(source).context["live"].pause for source in (following, opened_later)]
    assert pauses == [2, 2 if opened_later_moves_on else None]


def test_an_invitation_sends_its_logged_out_owner_to_log_in(ann, as_ann, client):
    link = offer(ann).get_absolute_url()
    assert f"{link}?part=1&own=1" in as_ann.get(link).text.replace("&amp;", "&")
    assert moved_to(client.get(f"{link}?part=1&own=1")) == f"/accounts/login/?next={link}"


@pytest.mark.parametrize("deciding_round", [1, 2])
def test_the_balance_stays_on_show_while_any_cards_turn(
    ann, as_ann, computer_round, deciding_round
):
    computer_round(deciding_round)
    path = f"{bet(ann).match.get_absolute_url()}moves/?part=1"
    answer = as_ann.post(path, {"turn": 1, "since": 0, "action": "citizen"}).text
    assert ('id="outcome"' in answer) == (deciding_round == 1)
    assert '<span class="before" aria-hidden="true">₩90,000' in answer


@pytest.mark.parametrize(
    ("ann_wins", "shown"),
    [
        ([True], ["0 – 0", "1 – 0", "level", "You lead"]),
        ([True, False], ["1 – 0", "1 – 1", "You lead", "level"]),
        ([True, True], ["1 – 0", "2 – 0", "You lead", "–"]),
    ],
)
def test_a_duels_old_score_stays_on_show_while_the_last_cards_turn(
    ann, bob, as_ann, ann_wins, shown
):
    record = meet(ann, bob, "duel")
    for wins in ann_wins:
        path = record.match.get_absolute_url()
        record = win_card_game(record, record.seat_of((ann if wins else bob).pk))
    page = as_ann.get(f"{path}?part=1&since=0&follows=1").text
    layers = re.findall(r'<span class="(before|after)"[^>]*>([^<]+)', page)[:4]
    assert layers == list(zip(["before", "after"] * 2, shown, strict=True))


def test_a_review_tags_where_a_mistake_landed_and_where_the_skull_was(ann, as_ann):
    record = move(MatchFactory(player=ann, opponent="perfect", pile=11, first="me"), 2)
    page = as_ann.get(f"/matches/{resign(record, ann).match.code}/review/")
    tagged = [(s.place, s.mark, *s.landing) for s in page.context["board"].pile.slots if s.landing]
    assert tagged == [(9, "3", 2, False), (10, "skull", 1, True)]
