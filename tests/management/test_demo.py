from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from config.backups import automatic
from games import audit
from games.models import Match, Standing
from games.rooms.play import members, rooms
from tests.factories import PlayerFactory
from tests.management.terminals import answering
from tests.tables import hotseat, page_client, text_of

HOW_TO_HOST = "To host a room with a finished lesson, run createsuperuser and then demo --yes."


def demo(*args):
    call_command("demo", *args, stdout=(printed := StringIO()))
    return printed.getvalue().splitlines()


@pytest.mark.drill
def test_it_really_plays_once_and_gives_the_first_superuser_one_lesson(on_sqlite):
    olive = PlayerFactory(username="demo_olive", is_superuser=True, is_active=False)
    said = ["Sample players added: 5.", "They have played the pizza of the day."]
    said += ["They have met the rivals.", HOW_TO_HOST]
    assert (demo(), automatic.existing(), olive.seats.count()) == (said, [], 0)
    assert Standing.objects.filter(board="pizza").count() == 5
    admin = PlayerFactory(is_superuser=True)
    for _ in range(2):
        assert demo("--yes")[1] == "Sample players added: 0."
    assert "After round 5" in text_of(page_client(admin).get(admin.rooms.get().get_absolute_url()))
    assert (audit.faults(), Match.objects.filter(status="active").count()) == ([], 0)


@pytest.mark.parametrize("typed", [None, "", "no"], ids=["no terminal", "enter", "no"])
def test_a_site_that_was_played_on_is_left_alone_unless_the_host_says_yes(ann, monkeypatch, typed):
    hotseat(ann)
    answering(monkeypatch, typed)
    with pytest.raises(CommandError, match="nothing was added"):
        demo()
    assert Match.objects.count() == 1


@pytest.mark.parametrize("has", ["an account", "a class list"])
def test_a_site_with_people_and_no_games_is_in_use_too(on_sqlite, monkeypatch, has):
    room = rooms.open_room(player_id=PlayerFactory(is_superuser=True).pk, name="3B")
    PlayerFactory() if has == "an account" else members.enrol(room, ["Ida"])
    answering(monkeypatch, None)
    with pytest.raises(CommandError, match="nothing was added"):
        demo()
    assert not Match.objects.exists()


def test_it_takes_a_backup_first(on_sqlite, monkeypatch):
    hotseat(PlayerFactory())
    answering(monkeypatch, "y")
    monkeypatch.setattr("config.management.commands.demo.SKILLS", {})
    said = demo()
    (kept,) = automatic.existing()
    assert f"kept in {kept} until" in said[0]
