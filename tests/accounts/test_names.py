import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.accounts.test_accounts import log_in, sign_up
from tests.factories import PASSWORD, PlayerFactory

pytestmark = pytest.mark.django_db


def refusal(client, name):
    return " ".join(sign_up(client, name).context["form"].errors["username"])


@pytest.mark.parametrize(
    "name",
    [
        "ㅋㅋㅠㅠ", "ａｎｎ", "민준Kim", "Ivan_Иван", "IvanИван", "Δelta", "Саша", "Nguyễn", "Ọ̀ṣun",
        "山田たろう", "ក្រុម", "မြန်မာ", "ज़िंदगी", "x²",
    ],
)  # fmt: skip
def test_a_name_is_stored_as_typed(client, admin_client, name):
    assert sign_up(client, name).status_code == 302
    user = User.objects.exclude(username="admin").get()
    admin_client.post(f"/admin/accounts/user/{user.pk}/change/", {"username": name, "is_active": 1})
    user.refresh_from_db()
    assert (user.username, log_in(client, name).status_code) == (name, 302)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("m\u0430rco", "another alphabet"),
        ("b\u03bfb", "another alphabet"),
        ("\u0430\u0440\u0435", "too much like"),
        ("\u0430l\u0456\u0441\u0435", "another alphabet"),
        ("\u0410\u0440\u0435", "too much like"),
        ("AIice", "too much like"),
        ("ali\u0307ce", "too much like"),
        ("z\u0351\u0352\u0357o", "marks"),
        ("a\u0e4a\u0e4b", "marks"),
        ("\u0e01\u0e49\u0e49", "marks"),
        ("b\u0336ob", "marks"),
        ("\u0301bob", "marks"),
        *(
            (name, "The site uses")
            for name in ["Computer", "c0mputer", "Easy_computer", "PERFECT", "TheReader", "컴퓨터"]
        ),
    ],
)
def test_a_new_name_may_not_pose_as_another(client, admin_client, name, cause):
    PlayerFactory(username="ape"), PlayerFactory(username="Alice")
    assert cause in refusal(client, name)
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    page = admin_client.post("/admin/accounts/user/add/", fields | {"usable_password": "true"})
    assert cause in page.context["adminform"].form.errors["username"][0]
    with pytest.raises(CommandError, match=cause):
        call_command("createsuperuser", username=name, email="a@example.org", interactive=False)


@pytest.mark.parametrize("name", ["Computer", "m\u0430rco"])
def test_an_account_that_already_has_such_a_name_keeps_working(client, admin_client, name):
    user = PlayerFactory(username=name).user
    fields = {"username": name, "email": "a@example.org", "is_active": 1}
    assert admin_client.post(f"/admin/accounts/user/{user.pk}/change/", fields).status_code == 302
    assert log_in(client, name).status_code == 302
    assert client.post("/pizza/", {"opponent": "hotseat", "name_a": name}).status_code == 302


@pytest.mark.parametrize(
    ("first", "second"), [("Ian", "Lan"), ("Amie", "Arnie"), ("Nicolo", "Nicolò")]
)
def test_names_that_only_nearly_look_alike_are_both_welcome(client, first, second):
    PlayerFactory(username=first)
    assert sign_up(client, second).status_code == 302


def test_changepassword_finds_a_name_as_the_login_does(monkeypatch):
    PlayerFactory(username="p10")
    monkeypatch.setattr("getpass.getpass", lambda prompt: "olive-anchovy-4")
    call_command("changepassword", "P10")
    assert User.objects.get().check_password("olive-anchovy-4")


def test_a_pasted_zero_width_space_does_not_hide_a_name(client):
    PlayerFactory(username="민수")
    assert log_in(client, "민수\u200b").status_code == 302
