import csv
import io
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone, translation

from games.models import LedgerEntry, Match, Player, Series, codes
from games.web import attachments, spreadsheet
from tests.factories import PASSWORD, PlayerFactory
from tests.tables import balance, bet, fresh, hotseat, on_the_boards, resign, text_of

MODELS = [Match, Series, Player, LedgerEntry]


def url(model, rest=""):
    return f"/admin/games/{model._meta.model_name}/{rest}"


def found(client, model, **query):
    return client.get(url(model), query).context["cl"].result_count


@pytest.mark.parametrize("model", MODELS)
def test_records_can_be_read_searched_and_exported_but_not_changed(
    ann, admin_client, as_ann, model
):
    code = resign(bet(ann), ann).match.code
    pk = model.objects.last().pk
    assert found(admin_client, model, q="ANN") >= found(admin_client, model, q=code) == 1
    assert found(admin_client, model, q="nobody") == 0
    assert admin_client.get(url(model, f"{pk}/change/")).status_code == 200
    export = admin_client.post(url(model), {"action": "export_csv", "_selected_action": pk})
    assert len(export.getvalue().splitlines()) == 2
    for rest in (f"{pk}/change/", f"{pk}/delete/", "add/"):
        assert admin_client.post(url(model, rest), {"post": "yes"}).status_code == 403
    assert as_ann.get(url(model), follow=True).status_code == 403


def test_a_match_shows_its_seats_its_moves_and_its_replay(ann, as_staff):
    match = hotseat(ann, 1, 3, 2, 1, 3, 2, names=("Left", "Right")).match
    page = as_staff.get(url(Match, f"{match.pk}/change/"))
    assert "1 Left eats 1 pizza. 11" in text_of(page)
    assert "6 Right eats the poisoned pizza. 0" in text_of(page)
    assert f"/matches/{match.code}/review/" in page.text


def test_filters_and_the_date_drill_down(ann, as_staff, time_machine):
    now = timezone.now()
    for when in ("2020-03-04 12:00 +0000", "2021-05-06 12:00 +0000"):
        time_machine.move_to(when)
        hotseat(ann)
    time_machine.move_to(now)
    assert (
        found(as_staff, Match, game__exact="pizza"),
        found(as_staff, Match, rated__exact=1),
    ) == (2, 0)
    assert found(as_staff, Player, user__is_active__exact=1) == 2
    assert "created_at__year=2020" in as_staff.get(url(Match)).text
    assert "created_at__month=5" in as_staff.get(url(Match), {"created_at__year": 2021}).text
    assert (
        found(as_staff, Match, created_at__year=2021, created_at__month=5, created_at__day=6) == 1
    )


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("created_at__year=9999", 400),
        ("status__regex=(", 400),
        ("of_player=x", 400),
        ("of_player=" + "9" * 30, 400),
        # Django's own way: back to the list, marked as an error.
        ("rated__exact=x", 302),
    ],
)
def test_odd_filters_are_turned_away(as_staff, query, status):
    answer = as_staff.get(f"{url(Match)}?{query}")
    assert (answer.status_code, answer.get("Location", "?e=1")[-4:]) == (status, "?e=1")


def test_the_csv_opens_properly_in_a_spreadsheet(db, as_staff):
    for name in ("민준", "-2+3"):
        player = PlayerFactory(username=name)
        resign(bet(player), player)
    chosen = {"action": "export_csv", "_selected_action": 1, "select_across": 1, "index": 0}
    content = as_staff.post(url(Match), chosen).getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)
    assert [(row["seat_0"], row["net"]) for row in rows] == [("'-2+3", -10000), ("민준", -10000)]


@pytest.mark.parametrize(
    "text", ["=A1", "+1", "-x", "@x", " =1", "＝1", "007", "1e5", "3-4", "TRUE"]
)
def test_text_stays_text(text):
    assert spreadsheet.cell(text) == f"'{text}"


@pytest.mark.parametrize("name", ["Bo;=1+1;x", "Bo,=1+1", "\t=1", 'Bo;"@x', "Bo\n-1"])
@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("it", ";"), ("ko", ",")])
def test_no_separator_starts_a_formula(name, language, separator):
    with translation.override(language):
        download = attachments.as_csv("x", ["id", "name"], [["a", name]])
        text = download.getvalue().decode("utf-8-sig")
    assert text.startswith(f'"id"{separator}"name"')
    assert not re.search(r'[;,\t\n]["\s]*[=+\-@]', text)


def test_voiding_needs_a_reason_and_is_logged(ann, as_staff, as_ann):
    record = resign(bet(ann), ann)
    void = url(Match, f"{record.match.pk}/void/")
    assert as_ann.post(void, {"reason": "mine"}).url.startswith("/admin/login/")
    assert as_staff.post(void, {"reason": " "}).status_code == 200
    as_staff.post(void, {"reason": "power cut"})
    assert "already aborted" in text_of(as_staff.post(void, {"reason": "power cut"}, follow=True))
    assert (fresh(record).match.ending, balance(ann)) == ("voided", 100_000)
    assert str(ann.ledger.last().by) == str(fresh(record).match.voiding.by) == "keeper"
    assert "power cut" in as_staff.get(url(Match, f"{record.match.pk}/change/")).text
    assert "power cut" in LogEntry.objects.get().change_message
    assert "power cut" in text_of(as_ann.get("/balance/"))


def test_a_resent_adjustment_is_paid_once(ann, as_staff):
    adjust = url(Player, f"{ann.pk}/adjust/")
    for expected in (95_000, 90_000):
        form = as_staff.get(adjust).context["form"].initial | {"amount": "−5,000", "reason": "fine"}
        as_staff.post(adjust, form), as_staff.post(adjust, form)
        assert balance(ann) == expected
    assert "below zero" in text_of(as_staff.post(adjust, {"amount": "-900000", "reason": "x"}))


def test_a_deactivated_player_leaves_the_boards_and_cannot_play(
    ann, as_staff, as_ann, ann_api, client
):
    on_the_boards(*Player.objects.all())
    as_staff.post(url(Player), {"action": "deactivate", "_selected_action": ann.pk})
    assert [row.username for row in client.get("/leaderboard/").context["rows"]] == ["keeper"]
    assert (as_ann.get("/history/").status_code, ann_api.get("/api/v1/me").status_code) == (
        302,
        401,
    )
    login = client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert "This account was deactivated" in text_of(login)
    as_staff.post(url(Player), {"action": "reactivate", "_selected_action": ann.pk})
    assert len(client.get("/leaderboard/").context["rows"]) == 2


def test_a_new_id_is_exported_as_it_is(monkeypatch):
    drawn = ["273e924342", "2739243425", "e273924342"]
    monkeypatch.setattr(codes, "get_random_string", lambda *terms: drawn.pop(0))
    assert spreadsheet.cell(codes.new_id()) == "e273924342"
