"""A member is told what really happened, and the wall shows what really did."""

from functools import partial

import pytest
from django.test import Client

from games.models import Match
from games.play import pizza, players
from games.rooms.pages import slides
from games.rooms.play import members, passes, rooms, rounds
from games.rooms.queries import figures
from tests.accounts.test_accounts import sign_up
from tests.concurrency.test_races import race
from tests.factories import GuestFactory
from tests.rooms.lessons import play_round, pupil, pupils, start
from tests.tables import api_client, following, page_client, play_best, refused, resign, text_of


def says(client, path):
    return text_of(client.get(path, follow=True))


def test_a_tab_that_stays_in_the_room_is_not_told_to_wait_for_the_host(room, as_zoe):
    state = as_zoe.get(room.get_absolute_url()).context["state"]
    asking = f"{room.get_absolute_url()}?part=1&state={state}"
    (table,) = start(room)
    assert table.match.code in as_zoe.get(asking).text
    said = text_of(as_zoe.get(f"{asking}&stays=1"))
    assert ("Your game is open in another tab." in said, "Wait" in said) == (True, False)
    assert table.match.code in as_zoe.get(f"{asking}&back=1&stays=1").text


def test_a_removed_member_is_told_so_at_the_table_and_later(room, zoe, as_zoe):
    (table,) = start(room)
    members.remove(room, zoe.key)
    for path in (table.match.get_absolute_url(), room.get_absolute_url()):
        assert "The host has removed you from this room." in says(as_zoe, path)
    members.join(room, player_id=zoe.player_id, nickname="Zoe")
    passes.leave(room.members.get(nickname="Zoe"), player_id=zoe.player_id)
    assert "removed you" not in says(as_zoe, room.get_absolute_url())


def test_a_member_whose_code_is_replaced_is_told_how_to_come_back(room, zoe, as_zoe):
    (table,) = start(room)
    passes.replace_code(room, zoe.key, lost=zoe.personal_code)
    for path in (table.match.get_absolute_url(), room.get_absolute_url()):
        said = says(as_zoe, path)
        assert ("replaced your personal code" in said, "did not work" in said) == (True, False)
    members.remove(room, zoe.key)
    assert "has removed you" in says(as_zoe, room.get_absolute_url())


def test_the_code_of_one_who_has_kept_an_account_says_to_log_in(zoe, as_zoe):
    sign_up(as_zoe, "zoe")
    assert "Log in to it." in text_of(Client().post("/rooms/", {"code": zoe.personal_code}))


def test_deleting_the_room_is_not_called_the_end_of_a_round(room, as_zoe):
    (table,) = start(room)
    rooms.delete(room)
    said = says(as_zoe, table.match.get_absolute_url())
    assert ("room has been deleted" in said, "ended the round" in said) == (True, False)


def test_a_pair_that_scored_before_the_round_ended_says_so(room, zoe, as_zoe):
    (table,) = start(room)
    resign(table, zoe.player)
    rounds.end(room, 1)
    assert "Stopped at 0–1" in says(as_zoe, "/history/")


@pytest.mark.django_db(transaction=True)
def test_a_code_used_just_as_its_guest_is_forgotten_breaks_nothing(room):
    for number in range(8):
        member, other = pupil(room, f"Zoe {number}"), GuestFactory()
        user = member.player_id if number % 2 else other.pk
        outcomes = race(
            partial(passes.use_code, member, player_id=user),
            partial(players.close_account, player_id=member.player_id),
        )
        assert set(outcomes) <= {"ok", "no_such_member", "account_closed"}
        assert not room.passes.filter(member__removed=True).exists()


@pytest.mark.parametrize(("host", "warns"), [("127.0.0.1:8000", True), ("192.168.1.5:8000", False)])
def test_the_host_is_told_when_phones_cannot_follow_the_code(
    room, zoe, as_ann, settings, host, warns
):
    settings.ALLOWED_HOSTS = ["*"]
    for path in (room.get_absolute_url(), f"{room.get_absolute_url()}slips/"):
        assert ("--host 0.0.0.0" in as_ann.get(path, headers={"Host": host}).text) == warns


@pytest.mark.parametrize("typed", ["ㅠㅊㅇ234", "ㅠㅊㅇㄹ-허23"])
def test_a_code_typed_in_korean_letters_says_so(client, db, typed):
    assert "Switch the keyboard" in text_of(client.post("/rooms/", {"code": typed}))


def test_no_review_gives_the_deal_away_while_other_tables_play_it(room):
    pupils(room, 4)
    done, other = start(room)
    code, player = play_best(following(play_best(done))).match.code, done.seats[0].player
    assert "Other tables are still playing" in says(page_client(player), f"/matches/{code}/review/")
    assert (
        api_client(player).get(f"/api/v1/matches/{code}/review").json()["code"] == "round_not_over"
    )
    with refused("round_not_over"):
        pizza.retry(player_id=player.pk, code=code, turn=1)
    play_best(following(play_best(other)))
    assert page_client(player).get(f"/matches/{code}/review/").status_code == 200


def test_an_accuracy_comes_with_what_chance_gives(room, zoe, as_zoe):
    play_best(following(play_best(*start(room))))
    review = f"{Match.objects.first().get_absolute_url()}review/"
    for path in (room.get_absolute_url(), review):
        assert "Random bites would get" in says(as_zoe, path)


def test_the_debrief_offers_every_subject_and_counts_whom_the_results_list(room, zoe):
    for bite in range(4, 10):
        play_round(room, menu=(1, 2, bite))
    assert len(slides.draw(room, "129-1").others) == 5
    members.remove(room, zoe.key)
    counted = figures.of(room, figures.finished_rounds(room))
    assert {choice.place.member_id for choice in counted.choices} == {
        room.members.get(nickname="Tom").pk
    }
