"""The computer's faces and lines, the staging of a move, and the words for one's own side."""

import re
from pathlib import Path

import pytest

from games.models.characters import CHARACTERS
from games.play import sessions, voiding
from tests.factories import MatchFactory, SessionFactory
from tests.tables import bet, bet_again, meet, move, play, resign, text_of

STATIC = Path(__file__).parents[2] / "config" / "static"


def table(client, record, since=0):
    return client.get(record.match.get_absolute_url(), {"since": since})


def test_every_character_and_mood_is_drawn():
    drawn = set(re.findall(r'symbol id="(\w+)"', (STATIC / "faces.svg").read_text("utf-8")))
    moods = {"calm", "glad", "sad", "shocked", "poisoned"}
    assert drawn == {character.face for character in CHARACTERS.values()} | moods


def test_a_character_has_its_level_beside_it_and_the_api_keeps_the_level(ann, as_ann, ann_api):
    record = MatchFactory(player=ann, opponent="medium", first=False, pile=30)
    assert re.search("Aunt Oliva Medium computer You .* Sit, eat!", text_of(table(as_ann, record)))
    document = ann_api.get(f"/api/v1/matches/{record.match.code}").json()
    assert document["players"][0]["name"] == "Medium computer"


@pytest.mark.parametrize(
    ("side", "card", "mood", "line", "sounds"),
    [
        ("slave", "slave", "shocked", "My king!", "upset win coins"),
        ("king", "king", "glad", "Crowns fall", "upset loss"),
        ("king", "citizen", "sad", "This game is yours", "win coins"),
        ("slave", "citizen", "glad", "The house thanks you", "loss"),
    ],
)
def test_the_dealer_reacts_to_what_happened(
    ann, as_ann, computer_round, side, card, mood, line, sounds
):
    computer_round(1)
    page = table(as_ann, move(bet(ann, side), card))
    assert (page.context["reaction"].mood, line in text_of(page)) == (mood, True)
    assert page.context["live"].staging.last_sounds == sounds
    assert ("The slave topples the king!" in page.text) == (side == card)


def test_a_resignation_is_no_win_to_boast_of(ann, as_ann):
    page = table(as_ann, resign(MatchFactory(player=ann, opponent="easy"), ann))
    assert page.context["reaction"][2:] == ("calm", "We never finished that one.")


def test_a_finished_game_that_is_voided_is_not_called_unfinished(ann, as_ann):
    record = move(bet(ann), "king")
    voiding.void(code=record.match.code, reason="Staged")
    assert table(as_ann, record).context["reaction"].line == "That one does not count."


def test_neither_the_sealed_round_nor_the_result_changes_a_line_or_the_wait(
    ann, as_ann, computer_round
):
    computer_round(2, 3, 5)
    seen = []
    for _ in range(3):
        record = move(bet(ann, "king", 25_000, purse=25_000), "citizen")
        line = table(as_ann, record).context["reaction"]
        record = move(record, "citizen")
        seen.append((line, table(as_ann, record, since=1).context["live"].staging[:2]))
        if record.match.active:
            resign(record, ann)
        sessions.leave(player_id=ann.pk, code=record.match.series.code)
    assert seen == [seen[0]] * 3
    assert seen[0][1] == ("animated turning suspense-3", "card none none turn none")


def test_a_clock_gets_no_suspense(ann, bob, as_ann):
    duel = play(meet(ann, bob, "duel"), *["citizen"] * 6)
    assert table(as_ann, duel, since=2).context["live"].staging.motion.endswith("suspense-0")


def test_the_card_table_explains_itself_until_a_game_has_been_played(ann, as_ann):
    first = bet(ann, stake=100_000)
    assert "Tap a card." in text_of(table(as_ann, first))
    resign(first, ann)
    assert "Tap a card." not in text_of(table(as_ann, sessions.duel_reader(player_id=ann.pk)))


@pytest.mark.parametrize(("purse", "is_shown"), [(100_000, False), (50_000, True)])
def test_the_purse_is_shown_only_when_it_is_not_the_balance(ann, as_ann, purse, is_shown):
    assert ("Purse" in text_of(table(as_ann, bet(ann, purse=purse)))) == is_shown


def test_the_review_speaks_to_the_player_and_names_who_cannot_win(ann, bob, as_ann, as_bob):
    record = MatchFactory(player=ann, opponent="perfect", first=True, pile=14)
    review = resign(record, ann).match.get_absolute_url() + "review/"
    assert "You never had a win" in text_of(as_ann.get(review))
    record = resign(move(MatchFactory(player=ann, opponent="perfect", first=True, pile=14), 1), ann)
    review = record.match.get_absolute_url() + "review/?step=0"
    assert "Chef Tartufo is winning. You have no bite that wins" in text_of(as_ann.get(review))
    assert "Chef Tartufo is winning. ann has no bite that wins" in text_of(as_bob.get(review))


def test_the_reader_says_what_it_noticed_once(ann, as_ann):
    record = sessions.duel_reader(player_id=ann.pk)
    said = text_of(table(as_ann, move(record, record.seats[0].side, 0)))
    assert said.count("so it guessed") == 1


def test_a_session_is_one_line_of_history_and_ends_on_a_line_to_share(ann, as_ann, computer_round):
    def listed(result):
        return len(as_ann.get("/history/", {"result": result}).context["lines"])

    computer_round(1, 1)
    first = move(bet(ann, "slave"), "slave")
    second = bet_again(first)
    assert "Under way +₩90,000" in text_of(as_ann.get("/history/"))
    move(second, "king")
    said = text_of(as_ann.get("/history/"))
    assert said.count("Madame Soldo") == 1
    assert re.search(r"Under way \+₩80,000 .* Resume Games won 1–1 Game 1 Won \+₩90,000", said)
    assert [listed(result) for result in ("open", "won", "lost", "aborted")] == [1, 0, 0, 0]
    sessions.leave(player_id=ann.pk, code=first.match.series.code)
    assert [listed(result) for result in ("open", "won", "lost", "aborted")] == [0, 1, 0, 0]
    summary = as_ann.get(first.match.series.get_absolute_url())
    assert summary.context["to_share"].startswith("King and Slave ⛓️✅ 👑❌ +₩80,000 http")
    voiding.void(code=first.match.code, reason="Staged")
    assert [listed(result) for result in ("open", "won", "lost", "aborted")] == [0, 0, 1, 0]


def test_a_sessions_line_to_share_has_an_address_for_phones(ann, as_ann, computer_round, settings):
    settings.NETWORK_URL, settings.ALLOWED_HOSTS = "http://192.168.1.5:8000", ["*"]
    computer_round(1)
    session = move(bet(ann, "slave"), "slave").match.series
    sessions.leave(player_id=ann.pk, code=session.code)
    summary = as_ann.get(session.get_absolute_url(), headers={"Host": "127.0.0.1:8000"})
    assert summary.context["to_share"].endswith(" http://192.168.1.5:8000/king-and-slave/")


def test_a_session_with_no_game_yet_can_be_resumed_from_history(ann, as_ann):
    assert SessionFactory(player=ann).get_absolute_url() in as_ann.get("/history/").text
