import pytest
from django.test import Client

from accounts.models import User
from games.rooms.play import codes as drawing
from games.rooms.play import members, rooms
from games.rooms.queries import codes
from tests.rooms.lessons import points, pupil
from tests.tables import page_client, refused, text_of


def phone(room):
    client = Client()
    client.get(room.entrance)
    return client


def test_a_pupil_is_in_with_one_field_even_if_the_answer_is_lost(room):
    client = phone(room)
    cookie = client.cookies["csrftoken"].value
    for _ in range(2):
        again = Client()
        again.cookies["csrftoken"] = cookie
        page = again.post(room.entrance, {"nickname": " Tom  O’Neil "}, follow=True)
        assert "Tom O’Neil You are in" in text_of(page)
    assert (room.members.count(), User.objects.filter(is_guest=True).count()) == (1, 1)


@pytest.mark.parametrize("form", ["/r/{}", "/r/{}/", "/R/{}", "/r/%20{}%20"])
def test_the_address_is_read_as_it_is_typed(room, client, form):
    for code in (room.code.lower(), f"{room.code[:3]}%20{room.code[3:]}"):
        assert "Maths 3B" in text_of(client.get(form.format(code)))
    typed = f"http://games.example/r/{room.code.lower()}/"
    assert client.post("/rooms/", {"code": typed}).url == room.entrance


@pytest.mark.parametrize(
    ("nickname", "said"),
    [
        ("tom o'neil", "Tom O’Neil is already in this room"),
        ("Tom 0’Neil", "is already in this room"),
        ("Computer", "uses that name itself"),
        ("!!!", "at least one letter"),
        ("\u0958" * 30, "limit is 30"),
        ("x" * 31, "at most 30"),
    ],
)
def test_a_refused_nickname_says_why_and_leaves_no_guest(room, nickname, said):
    pupil(room, "Tom O’Neil")
    assert said in text_of(phone(room).post(room.entrance, {"nickname": nickname}))
    assert User.objects.filter(is_guest=True).count() == 1


def test_a_nickname_is_unique_in_its_room_alone_and_an_account_joins_as_itself(room, ann, bob):
    other = rooms.open_room(player_id=ann.pk, name="Club")
    pupil(other, "bob")
    client = page_client(bob)
    assert 'value="bob"' in client.get(room.entrance).text
    client.post(room.entrance, {"nickname": "bob"})
    assert list(room.members.values_list("player", "personal_code")) == [(bob.pk, None)]
    assert page_client(ann).get(room.entrance).url == room.get_absolute_url()


def test_a_pasted_list_gives_slips_that_open_a_locked_room(room, as_ann):
    for _ in range(2):
        as_ann.post(f"/rooms/{room.key}/members/", {"names": "Marco\nAnna\nmarco", "checked": 1})
    assert list(points(room)) == ["Marco", "Anna", "marco 2"]
    as_ann.post(f"/rooms/{room.key}/members/", {"locked": "yes"})
    assert "has locked this room" in text_of(phone(room).post(room.entrance, {"nickname": "Zoe"}))

    code = room.members.get(nickname="Anna").personal_code
    assert f"{code[:4]}-{code[4:]}" in text_of(as_ann.get(f"/rooms/{room.key}/slips/"))
    client = Client()
    client.get(f"{room.entrance}?personal={code}")
    assert not User.objects.filter(is_guest=True).exists()
    page = client.post(room.entrance, {"personal": f" {code[:4].lower()}-{code[4:]}"}, follow=True)
    assert "Anna You are in" in text_of(page)


def test_a_room_holds_200_and_says_so_to_the_next(room):
    members.enrol(room, [f"Pupil {number}" for number in range(199)])
    with refused("list_too_long"):
        members.enrol(room, ["Ada", "Bea"])
    pupil(room, "Ada")
    assert "it holds 200 members" in text_of(phone(room).post(room.entrance, {"nickname": "Bea"}))


def test_one_browser_runs_out_of_wrong_codes_long_before_its_class(room, monkeypatch):
    zoe, bored = pupil(room, "Zoe"), phone(room)
    assert [bored.get("/r/BBBBBB").status_code for _ in range(22)] == [404] * 20 + [429] * 2
    assert bored.post(room.entrance, {"personal": zoe.personal_code}).status_code == 429
    assert phone(room).get(room.entrance).status_code == 200

    monkeypatch.setitem(vars(codes.FROM_ONE_ADDRESS), "most", 21)
    assert Client().post("/rooms/", {"code": "BBBB-BBBB"}).status_code == 200
    assert Client().get(room.entrance).status_code == 429
    assert page_client(zoe.player).get(room.entrance).url == room.get_absolute_url()


def test_a_guest_cannot_host_and_a_double_click_opens_one_room(room, as_ann):
    with refused("guest_cannot_host"):
        rooms.open_room(player_id=pupil(room, "Zoe").player_id, name="Mine")
    assert len({as_ann.post("/rooms/new/", {"name": "Club"}).url for _ in range(2)}) == 1


def test_a_personal_code_typed_as_a_nickname_opens_its_slip_and_stays_off_the_wall(room):
    members.enrol(room, ["Zoe Park"])
    code = room.members.get().personal_code
    page = phone(room).post(room.entrance, {"nickname": f"{code[:4]}-{code[4:]}"}, follow=True)
    assert "Zoe Park You are in" in text_of(page)
    assert "does not work here" in text_of(
        phone(room).post(room.entrance, {"nickname": "BBBB-BBB2"})
    )
    assert room.members.count() == 1


def test_a_personal_code_is_never_all_digits_which_would_pass_for_a_nickname(db, monkeypatch):
    drawn = ["23456789", "B3456789"]
    monkeypatch.setattr(drawing, "get_random_string", lambda *terms: drawn.pop(0))
    assert drawing.for_member() == "B3456789"
