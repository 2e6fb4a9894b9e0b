"""A seat has one name for each viewer, wherever it is shown or searched for."""

import pytest
from django.core.exceptions import ValidationError

from accounts.guests import checked_nickname
from accounts.names import name_key, validate_name
from games.daily import play as daily
from games.models import Match
from games.play import pizza
from games.queries.matches import load, seats_by_move
from games.rooms.play import members, rooms
from tests.factories import GuestFactory
from tests.rooms.lessons import play_round, pupil, start
from tests.tables import hotseat, meet, move, page_client, play_best, resign, text_of, win_against
from tests.views.test_records import listed


@pytest.fixture
def room(ann, eve):
    room = rooms.open_room(player_id=eve.pk, name="3B")
    members.join(room, player_id=ann.pk, nickname="Annie")
    return room


@pytest.mark.parametrize("nickname", ["", "Élodie", "Иван"])
@pytest.mark.parametrize("typed", [str, str.lower, str.upper, '"{}"'.format, "“{}”".format])
def test_history_and_the_admin_find_a_guest_as_shown(ann, bob, as_ann, as_staff, nickname, typed):
    guest = GuestFactory(nickname=nickname)
    wanted, _other = meet(ann, guest).match, meet(ann, bob)
    assert listed(as_ann, name=typed(str(guest))) == [wanted.code]
    for name in (str(guest), guest.name_for(acquaintance=False)):
        found = as_staff.get("/admin/games/match/", {"q": typed(name)}).context["cl"]
        assert list(found.result_list) == [wanted]


def test_history_finds_either_name_on_one_screen(ann, as_ann):
    code = hotseat(ann, names=("Nonna", "Zoe")).match.code
    assert [listed(as_ann, name=name) for name in ("nonna", "zoe", "bob")] == [[code], [code], []]


@pytest.mark.parametrize("contest", ["pizza", "duel"])
def test_a_rename_reaches_the_seat_with_the_next_move(room, as_ann, contest):
    zoe = pupil(room, "Zoe")
    (table,) = start(room, contest)
    source = as_ann.get(table.match.get_absolute_url()).context["live"].source
    members.rename(room, zoe.key, "Zelda")
    move(table, 1 if contest == "pizza" else "citizen")
    assert "<bdi>Zelda</bdi>" in as_ann.get(source).text


def test_after_a_rooms_deletion_a_pupil_still_knows_which_seat_was_theirs(room, ann):
    pupil(room, "Zoe")
    play_round(room)
    rooms.delete(room)
    names = {seat.name for seat in load(Match.objects.first().code, ann.pk).seats}
    assert names == {"ann", "Former member"}


def test_practice_from_a_daily_review_credits_each_copied_move_to_its_player(ann, bob):
    course = play_best(daily.serve(player_id=ann.pk, number=3)).match.code
    code = pizza.retry(player_id=ann.pk, code=course, turn=4).match.code
    names = names_by_move(code, ann)
    assert names[:4] == [("ann", "Chef Tartufo")] * 3 + [("Chef Tartufo", "ann")]
    assert names_by_move(code, bob)[0] == ("Player A", "Player B")


@pytest.mark.parametrize(
    "name",
    [
        "Mia ❤️",
        "Mia 👩\u200d🚀",
        "Mia 👍🏽",
        "Mia 1️⃣",
        "Mia \U0001fa77",
        "Mia 🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "علی\u200cرضا",
        "ශ්\u200dරී",
    ],
)
def test_emoji_and_joiners_are_ordinary_text(name):
    assert checked_nickname(name) == name


def test_what_only_shapes_a_name_cannot_make_it_another():
    assert (name_key("Mia ❤️"), name_key("علی\u200cرضا")) == (name_key("Mia ❤"), name_key("علیرضا"))
    assert checked_nickname("M\u200dia") == "Mia"
    validate_name("علی\u200cرضا")
    with pytest.raises(ValidationError):
        validate_name("M\u200dia")


@pytest.mark.parametrize("stored", ["", "Friend"])
def test_play_again_works_after_a_change_of_language(ann, as_ann, stored):
    table = resign(hotseat(ann, names=("", stored)), ann).match.get_absolute_url()
    again = as_ann.get(table).context["again"]
    as_ann.post("/language/", {"language": "it"})
    assert "Amico" in text_of(as_ann.post(again.url, again.fields, follow=True))
    assert Match.objects.count() == 2


def test_the_next_level_and_a_refused_form_keep_the_house_rule(ann):
    client, won = page_client(ann), win_against(ann, max_bite=5)
    step = client.get(won.match.get_absolute_url()).context["next_step"]
    assert step.fields == {"opponent": "medium", "max_bite": 5}
    refused = client.post("/pizza/", {"opponent": "hotseat", "name_b": "ann", "max_bite": 5})
    assert "open>" in refused.text.partition('data-enter="first-choice"')[2][:30]


def names_by_move(code, viewer):
    return [tuple(seat.name for seat in seats) for seats in seats_by_move(load(code, viewer.pk))]
