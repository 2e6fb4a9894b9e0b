import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.models import User
from games.play import pizza, players
from tests.factories import PlayerFactory
from tests.sites import PASSWORD
from tests.tables import call, fresh, hotseat, meet, offer, page_client, resign, text_of


def act(client, player, action, **fields):
    path = f"/admin/games/player/{player.pk}/{action}/"
    return client.post(path, {"reason": "Asked for"} | fields, follow=True)


def link_for(client, player):
    return re.search(r"http://testserver/accounts/link/[\w/-]+", act(client, player, "link").text)[
        0
    ]


def history_of(staff, player):
    return text_of(staff.get(f"/admin/games/player/{player.pk}/history/"))


def test_staff_rename_a_player_by_the_rules_for_names_and_it_is_recorded(
    ann, bob, as_staff, client
):
    game = hotseat(ann, names=("ann", "Zia"))
    for wrong, why in [("BOB", "is taken"), ("a b", "no spaces"), ("Computer", "uses that name")]:
        assert why in text_of(act(as_staff, ann, "rename", name=wrong))
    act(as_staff, ann, "rename", name="Anna")
    assert "Anna – Friend" in client.get(game.match.get_absolute_url()).text
    assert [seat.name for seat in fresh(game).seats] == ["ann", "Zia"]
    assert call(client, "/tokens", {"username": "anna", "password": PASSWORD}).status_code == 200
    assert [(e.user.username, e.object_repr) for e in LogEntry.objects.all()] == [("keeper", "ann")]
    assert "Renamed from ann to Anna. Reason: Asked for" in history_of(as_staff, ann)


def test_a_rename_erases_the_names_typed_for_one_screen_if_staff_tick_the_box(ann, as_staff):
    game = hotseat(ann, names=("ann", "Zia"))
    act(as_staff, ann, "rename", name="Anna", erase_typed_names="on")
    assert [seat.name for seat in fresh(game).seats] == ["", ""]
    assert "to Anna. Erased the names typed for games on one screen." in history_of(as_staff, ann)


def test_a_login_link_takes_a_press_works_once_and_is_not_stored(ann, as_staff):
    link, first, second = link_for(as_staff, ann), Client(), Client()
    assert "logs you in, once" in text_of(first.get(link))
    assert "choose a new one" in text_of(first.post(link, follow=True))
    assert first.session["_auth_user_id"] == str(ann.user_id)
    assert "already used" in text_of(second.post(link, follow=True))
    assert "Made a login link. Reason: Asked for" in history_of(as_staff, ann)
    assert link.strip("/").rpartition("/")[2] not in LogEntry.objects.get().change_message


def test_a_link_expires_and_dies_when_its_player_becomes_staff(
    ann, bob, as_staff, client, time_machine
):
    promoted, late = link_for(as_staff, ann), link_for(as_staff, bob)
    User.objects.filter(pk=ann.user_id).update(is_staff=True)
    client.post(promoted)
    time_machine.move_to(timezone.now() + timedelta(days=3, minutes=1))
    client.post(late)
    assert "_auth_user_id" not in client.session


def test_a_login_by_link_ends_when_its_player_becomes_staff(ann, as_staff, client):
    client.post(link_for(as_staff, ann))
    User.objects.filter(pk=ann.user_id).update(is_staff=True)
    assert client.get("/admin/").url.startswith("/admin/login/")
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize("action", ["rename", "link"])
def test_neither_is_for_staff_nor_by_players(as_staff, ann, bob, action):
    for rights in ({"is_staff": True}, {"is_superuser": True}):
        assert act(as_staff, PlayerFactory(**rights), action, name="Other").status_code == 403
    assert act(page_client(bob), ann, action, name="Other").status_code == 403
    assert not LogEntry.objects.exists()


def test_a_deactivated_name_leaves_every_public_page_but_not_the_admin(bob, eve, as_staff):
    rude = PlayerFactory(username="MrSmithSucks")
    won, shared = (
        resign(meet(rude, bob), bob),
        resign(hotseat(rude, 1, 2, names=("MrSmithSucks", "Sucks2")), rude),
    )
    copies = [pizza.retry(player_id=bob.pk, code=r.match.code, turn=3) for r in (won, shared)]
    codes = [r.match.code for r in (won, shared, meet(rude, bob), *copies)]
    challenges = [offer(rude, in_lobby=True).code, offer(bob, target_id=rude.pk).code]
    players.set_active(player_id=rude.pk, active=False)

    paths = ["/", "/lobby/", "/history/", "/players/bob/", "/leaderboard/?board=week_wins"]
    paths += [f"/matches/{code}/{end}" for code in codes for end in ("", "review/")]
    paths += [f"/challenges/{code}/" for code in challenges]
    paths += [f"/api/v1/matches/{code}" for code in codes]
    paths += [f"/api/v1/challenges/{code}" for code in challenges]
    for viewer in (bob, eve):
        client, token = (
            page_client(viewer),
            {"Authorization": f"Bearer {tokens.issue(viewer.user)}"},
        )
        assert [p for p in paths if "Sucks" in client.get(p, follow=True, headers=token).text] == []
    assert "Deactivated player wins" in text_of(client.get(won.match.get_absolute_url()))
    assert "MrSmithSucks" in as_staff.get("/admin/games/match/").text


@pytest.mark.parametrize(
    "page",
    ["accounts/user", "accounts/mail", "auth/group", "games/match", "games/player", "rooms/room"],
)
def test_bad_filters_and_ids_are_refused_on_every_list(db, page):
    owner = page_client(PlayerFactory(is_staff=True, is_superuser=True))
    for query in ("date_joined__year=-1", "created_at__year=-1", "id__in=x"):
        assert owner.get(f"/admin/{page}/?{query}").status_code in (302, 400)
    for wrong in ("x", "9" * 30, ""):
        fields = {"action": "export_csv", "_selected_action": wrong}
        assert owner.post(f"/admin/{page}/", fields).status_code == 400


@pytest.mark.django_db(transaction=True)
def test_a_token_for_an_account_that_is_being_deleted_is_refused(ann, bob, client, monkeypatch):
    issue = tokens.issue

    def after_deletion(user):
        players.close_account(player_id=User.objects.get(pk=user.pk).player.pk)
        return issue(user)

    monkeypatch.setattr(tokens, "issue", after_deletion)
    assert call(client, "/tokens", {"username": "ann", "password": PASSWORD}).status_code == 401
    assert page_client(bob).post("/accounts/tokens/").status_code == 403
