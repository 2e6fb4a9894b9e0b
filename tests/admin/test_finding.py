"""Staff find what they look for, and are told what a correction really did."""

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import User
from games import audit
from games.models import LedgerEntry, Match, Player, Series
from games.play import players
from tests.admin.test_admin import found, url
from tests.factories import PASSWORD, PlayerFactory, UserFactory
from tests.tables import bet, bet_again, hotseat, meet, move, page_client, resign, text_of


@pytest.mark.parametrize(("model", "own"), [(Match, 1), (Series, 1), (LedgerEntry, 2)])
def test_one_players_records_alone(ann, as_staff, model, own):
    for player in (ann, PlayerFactory(username="anna"), PlayerFactory(username="joanna")):
        bet(player)
    assert found(as_staff, model, q="ann") == 3 * own
    assert found(as_staff, model, q='"ANN"') == found(as_staff, model, q="“ann”") == own
    assert found(as_staff, model, of_player=ann.pk) == own
    assert f"{url(model)}?of_player={ann.pk}" in as_staff.get(url(Player, f"{ann.pk}/change/")).text


def test_a_login_that_staff_add_is_a_player_at_once(admin_client):
    fields = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    page = admin_client.post(
        "/admin/accounts/user/add/", fields | {"usable_password": "true"}, follow=True
    )
    player = Player.objects.get(user__username="ann")
    assert (player.balance, url(Player, f"{player.pk}/change/") in page.text) == (100_000, True)
    assert "Logins and permissions" in text_of(admin_client.get("/admin/"))


def test_a_shortfall_is_told_before_and_after_voiding(ann, as_staff, computer_round):
    computer_round(5, 5)
    won = move(bet(ann, stake=20_000), "king")
    bet_again(won, stake=120_000)
    void, short = url(Match, f"{won.match.pk}/void/"), "The balance falls short by ₩20,000"
    assert f"The balance will change by ₩0. {short}" in text_of(as_staff.get(void))
    assert short in text_of(as_staff.post(void, {"reason": "staged"}, follow=True))
    page = as_staff.get(url(Match, f"{won.match.pk}/change/"))
    assert f"The balance changed by ₩0. {short}" in text_of(page)
    assert [words for words in (void, "staffs", ">None<") if words in page.text] == []
    assert as_staff.get(void).status_code == 302
    assert audit.faults() == []


def test_a_purse_that_an_adjustment_shrinks_is_told_to_both(ann, as_ann, as_staff):
    session = resign(bet(ann), ann).match.series
    adjust = url(Player, f"{ann.pk}/adjust/")
    assert "a purse of ₩90,000" in text_of(as_staff.get(adjust))
    done = as_staff.post(adjust, {"amount": "-5만", "reason": "fine"}, follow=True)
    assert "shrank from ₩90,000 to ₩40,000" in text_of(done)
    assert "this purse differs by −₩50,000" in text_of(as_ann.get(session.get_absolute_url()))


def test_reactivating_says_whom_it_could_not(ann, bob, eve, as_staff):
    players.close_account(player_id=ann.pk)
    players.set_active(player_id=bob.pk, active=False)
    for chosen, told in [
        ([ann.pk], ["Left alone, because the account was deleted for good: 1."]),
        ([bob.pk, eve.pk], ["Players reactivated: 1.", "Left as they already were: 1."]),
    ]:
        page = as_staff.post(
            url(Player), {"action": "reactivate", "_selected_action": chosen}, follow=True
        )
        assert list(map(str, page.context["messages"])) == told


def test_what_deleted_staff_did_stays_on_record(ann, bob, as_staff, admin_client):
    match = meet(ann, bob).match
    as_staff.post(url(Match, f"{match.pk}/void/"), {"reason": "power cut"})
    as_staff.post("/accounts/delete/", {"password": PASSWORD})
    history = text_of(admin_client.get(url(Match, f"{match.pk}/history/")))
    assert ("power cut" in history, "deleted staff" in history, "keeper" in history) == (
        True,
        True,
        False,
    )
    stand_in = LogEntry.objects.get().user
    players.join_stragglers()
    assert (stand_in.is_active, Player.objects.filter(user=stand_in).exists()) == (False, False)
    assert "deleted staff" not in admin_client.get("/admin/accounts/user/").text


def test_the_last_superuser_is_warned_before_deleting_the_account(db):
    client = page_client(PlayerFactory(username="host", is_staff=True, is_superuser=True))
    other = UserFactory(is_staff=True, is_superuser=True)
    assert "last superuser" not in text_of(client.get("/accounts/delete/"))
    other.delete()
    assert "last superuser" in text_of(client.post("/accounts/delete/", {"password": PASSWORD}))
    assert User.objects.count() == 1
    client.post("/accounts/delete/", {"password": PASSWORD, "understood": "on"})
    assert not User.objects.exists()


def test_the_last_superuser_cannot_untick_their_own_rights(admin_client, admin_user):
    page = admin_client.post(f"/admin/accounts/user/{admin_user.pk}/change/", {"username": "admin"})
    assert ("last superuser" in text_of(page), User.objects.get().is_superuser) == (True, True)


def test_an_italian_export_has_semicolons_and_the_admin_the_sites_look(ann, as_staff):
    export = {"action": "export_csv", "_selected_action": ann.pk}
    csv = as_staff.post(url(Player), export, headers={"Accept-Language": "it"}).getvalue()
    assert b'"ann";100000;1;' in csv
    page = as_staff.get("/admin/").text
    assert (
        page.index("responsive.css") < page.index("css/pages/admin.css") < page.index("site-name")
    )


def test_a_match_is_found_by_any_name_that_its_row_shows(ann, as_staff):
    hotseat(ann, names=("", "Émile")), bet(ann)
    assert [found(as_staff, Match, q=name) for name in ("émile", "Computer", "nobody")] == [1, 1, 0]
    assert "None" not in text_of(as_staff.get(url(LedgerEntry, f"{ann.ledger.first().pk}/change/")))
