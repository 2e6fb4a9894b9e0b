import re
import unicodedata
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import outbox, throttle
from accounts.models import Token, User
from config import settings as real_settings
from games.models import Player
from tests.factories import PASSWORD, PlayerFactory
from tests.tables import call, hotseat, meet, page_client, text_of

pytestmark = pytest.mark.django_db


def sign_up(client, name, **more):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields | more)


def log_in(client, name="ann", password=PASSWORD, address="127.0.0.1"):
    fields = {"username": name, "password": password}
    return client.post("/accounts/login/", fields, REMOTE_ADDR=address)


@pytest.mark.parametrize("name", ["민준", "Niccolò", "हिन्दी", "น้ำ", "مريم", "-1+1", "a.b@c"])
def test_names_in_any_script(client, name):
    assert sign_up(client, name).url == "/"
    player = Player.objects.get()
    assert (player.balance, client.get(player.get_absolute_url()).status_code) == (100_000, 200)


@pytest.mark.parametrize("name", ["a b", "a/b", "..", "<b>", "\u3164", "a\u200bb", "x" * 31, "a\0"])
def test_names_that_cannot_be_told_or_linked_are_refused(client, name):
    assert "username" in sign_up(client, name).context["form"].errors


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Émile", "éMILE"),
        ("한글", unicodedata.normalize("NFD", "한글")),
        ("ann", "ａｎｎ"),
        ("Straße", "STRASSE"),
    ],
)
def test_case_and_unicode_form_make_no_other_name(client, admin_client, name, twin):
    PlayerFactory(username=name, date_joined=timezone.now() - timedelta(hours=1))
    assert "That name is taken." in text_of(sign_up(client, twin))
    fields = {
        "username": twin,
        "password1": PASSWORD,
        "password2": PASSWORD,
        "usable_password": "true",
    }
    refusal = admin_client.post("/admin/accounts/user/add/", fields)
    assert list(refusal.context["adminform"].form.errors) == ["username"]
    assert admin_client.get("/admin/games/player/", {"q": twin}).context["cl"].result_count == 1
    assert admin_client.get(f"/players/{twin}/").status_code == 200
    assert log_in(client, twin).status_code == 302


def test_a_double_click_on_sign_up_logs_in_but_a_namesake_with_the_same_password_does_not():
    first, second, classmate = Client(), Client(), Client()
    for browser in (first, classmate):
        browser.get("/accounts/signup/")
    # The same browser, which never got the first answer.
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value
    assert sign_up(first, "Marco").url == sign_up(second, "Marco").url == "/"
    assert "That name is taken." in text_of(sign_up(classmate, "Marco"))
    assert (get_user(second).username, get_user(classmate).is_authenticated) == ("Marco", False)


def test_passwords_are_hashed_with_argon2(client, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    sign_up(client, "ann")
    kind, memory, passes = re.match(
        r"argon2\$(\w+)\$.*m=(\d+),t=(\d+)", User.objects.get().password
    ).groups()
    # OWASP's minimum.
    assert (kind, int(memory) >= 19 * 1024, int(passes) >= 2) == ("argon2id", True, True)


def test_a_login_with_an_older_costlier_hash_logs_nobody_out(client, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
    elsewhere = page_client(PlayerFactory(username="ann"))
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    assert log_in(client).status_code == 302
    assert elsewhere.get("/history/").status_code == 200


def test_a_new_password_or_an_expiry_ends_a_login(ann, bob, time_machine):
    browsers = [page_client(ann), page_client(bob)]
    ann.user.set_password("olive-anchovy-4")
    ann.user.save()
    assert [browser.get("/history/").status_code for browser in browsers] == [302, 200]
    time_machine.move_to(timezone.now() + timedelta(days=91))
    assert browsers[1].get("/history/").status_code == 302


@pytest.mark.parametrize(
    ("onward", "url"), [("/pizza/", "/pizza/"), ("//example.com/", "/"), ("pizza", "/")]
)
def test_sign_up_leads_on_only_within_the_site(client, onward, url):
    assert sign_up(client, "ann", next=onward).url == url


def test_guessing_is_throttled_but_never_locks_out_the_owner(ann, time_machine):
    own_browser, classmate = Client(), Client()
    log_in(own_browser)
    own_browser.post("/accounts/logout/")
    assert [log_in(classmate, "ANN", "wrong").status_code for _ in range(9)] == [200] * 8 + [429]
    assert "Wait 10 minutes" in text_of(log_in(classmate))
    assert call(classmate, "/tokens", {"username": "ann", "password": PASSWORD}).status_code == 429
    assert classmate.post("/admin/login/", {"username": "ann", "password": "x"}).status_code == 429
    assert log_in(own_browser).status_code == 302
    assert log_in(Client(), address="127.0.0.2").status_code == 302
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    assert log_in(classmate).status_code == 302


def test_sign_ups_are_limited_well_above_a_class():
    answers = [sign_up(Client(), f"pupil{n}").status_code for n in range(121)]
    assert answers == [302] * 120 + [429]


def test_writes_are_limited(ann, ann_api, as_ann, monkeypatch, settings, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(throttle, "WRITES_PER_MINUTE", 2)
    answers = [call(ann_api, "/pizza", {"opponent": "easy"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert int(answers[-1]["Retry-After"]) <= 60
    assert as_ann.post("/pizza/", {"opponent": "easy"}).status_code == 429
    settings.RATE_LIMITS = False
    assert call(ann_api, "/pizza", {"opponent": "easy"}).status_code == 200


def test_changing_the_password_and_the_email(as_ann, ann_api):
    new = {"new_password1": "olive-anchovy-4", "new_password2": "olive-anchovy-4"}
    assert as_ann.post("/accounts/password/", new | {"old_password": "no"}).status_code == 200
    assert as_ann.post("/accounts/password/", new | {"old_password": PASSWORD}).status_code == 302
    assert ann_api.get("/api/v1/me").status_code == 401
    as_ann.post("/accounts/email/", {"email": "a@example.org", "password": "olive-anchovy-4"})
    assert get_user(as_ann).email == "a@example.org"


def test_reset_by_email_where_it_is_set_up(client, settings, mailoutbox):
    Token.objects.create(user=PlayerFactory(username="ann", email="a@example.org").user)
    assert "sends no email" in text_of(client.post("/accounts/reset/", {"email": "a@example.org"}))
    settings.EMAIL_ENABLED, settings.SITE_URL = True, "https://games.example.org"
    client.post("/accounts/reset/", {"email": "a@example.org"})
    outbox.send_due()
    (mail,) = mailoutbox
    assert mail.subject == "Reset your Poison & Crown password"
    form_url = client.get(re.search(r"https://games.example.org(\S+)", mail.body)[1]).url
    client.post(form_url, {"new_password1": "olive-anchovy-4", "new_password2": "olive-anchovy-4"})
    assert (log_in(client, password="olive-anchovy-4").status_code, Token.objects.count()) == (
        302,
        0,
    )


def test_tokens_are_hashed_listed_and_revoked(as_ann, bob):
    token = as_ann.post("/accounts/tokens/", follow=True).context["new_token"]
    assert as_ann.get("/accounts/settings/").context["new_token"] == ""
    stored, bearer = Token.objects.get(), Client(headers={"Authorization": f"Bearer {token}"})
    assert token[12:] not in str(vars(stored)) + as_ann.get("/accounts/settings/").text
    assert stored.prefix in as_ann.get("/accounts/settings/").text
    page_client(bob).post(f"/accounts/tokens/{stored.pk}/revoke/")
    assert bearer.get("/api/v1/me").status_code == 200
    as_ann.post(f"/accounts/tokens/{stored.pk}/revoke/")
    assert bearer.get("/api/v1/me").status_code == 401


def test_deleting_an_account_leaves_shared_history_without_the_name(bob):
    leaver = PlayerFactory(username="marguerite")
    games, client = (
        [meet(leaver, bob), hotseat(leaver, names=("marguerite", ""))],
        page_client(leaver),
    )
    assert client.post("/accounts/delete/", {"password": "no"}).status_code == 200
    assert client.post("/accounts/delete/", {"password": PASSWORD}).url == "/"
    for path in ["/history/", *(f"/matches/{game.match.code}/review/" for game in games)]:
        page = page_client(bob).get(path).text
        assert ("Deleted player" in page, "marguerite" in page) == (True, False)
    assert sign_up(Client(), "marguerite").status_code == 302
