import time

import pytest
from django.utils import timezone

from accounts import outbox
from accounts.models import Mail, User
from tests.factories import PlayerFactory
from tests.sites import PASSWORD, free_port
from tests.tables import text_of


@pytest.fixture
def mail_is_down(db, settings):
    settings.EMAIL_ENABLED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    PlayerFactory(username="ann", email="a@example.org")


def ask(client, address="a@example.org"):
    page = client.post("/accounts/reset/", {"email": address}, follow=True)
    outbox.send_due()
    return text_of(page)


def test_a_failure_is_shown_to_staff_and_tried_again(
    mail_is_down, client, as_staff, settings, time_machine
):
    told = ask(client)
    assert ask(client, "nobody@example.org") == told
    assert "will try to email" in told
    assert "1 email could not be sent" in text_of(as_staff.get("/admin/"))
    mail = Mail.objects.get()
    for path in ("/admin/accounts/mail/", f"/admin/accounts/mail/{mail.pk}/change/"):
        page = as_staff.get(path).text
        assert ("ConnectionRefusedError" in page, "/accounts/reset/" in page) == (True, False)
    assert as_staff.get("/admin/accounts/mail/?body__contains=a").status_code == 400
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    outbox.send_due()
    assert Mail.objects.get().tries == 1
    time_machine.move_to(timezone.now() + outbox.WAITS[0])
    outbox.send_due()
    assert list(Mail.objects.values_list("tries", "next_try", "body")) == [(2, None, "")]
    assert "could not be sent" not in text_of(as_staff.get("/admin/"))


def test_it_is_given_up_in_the_end_and_pruned_later(mail_is_down, client, as_staff, time_machine):
    ask(client)
    for wait in outbox.WAITS:
        time_machine.move_to(timezone.now() + wait)
        outbox.send_due()
    assert list(Mail.objects.values_list("tries", "next_try", "body")) == [(7, None, "")]
    assert "Given up" in text_of(as_staff.get("/admin/accounts/mail/"))
    time_machine.move_to(timezone.now() + outbox.KEPT)
    outbox.prune()
    assert not Mail.objects.exists()


@pytest.mark.drill
def test_a_running_site_sends_by_itself(site, tmp_path):
    site.env["EMAIL_URL"] = f"filemail:///{tmp_path}/mail"
    fields = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    site.start().submit("/accounts/signup/", fields | {"email": "a@example.org"})
    site.submit("/accounts/reset/", {"email": "a@example.org"})
    for _ in range(200):
        if sent := "".join(file.read_text() for file in tmp_path.glob("mail/*")):
            break
        time.sleep(0.1)
    assert f"{site.url}/accounts/reset/" in sent


def test_a_link_does_not_go_to_an_address_that_was_given_up(mail_is_down, client, time_machine):
    ask(client)
    User.objects.update(email="new@example.org")
    time_machine.move_to(timezone.now() + outbox.WAITS[0])
    outbox.send_due()
    assert not Mail.objects.exists()
