"""Mail through a real SMTP server on loopback, with TLS and a login."""

import ssl
import sys
from contextlib import contextmanager
from queue import Queue

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from config import environment
from tests.sites import PASSWORD, ROOT, free_port

SEND = "from django.core.mail import send_mail; send_mail('Hi', 'Text', None, ['a@example.org'])"


class Inbox(Queue):
    async def handle_DATA(self, server, session, envelope):
        secure = server.transport.get_extra_info("ssl_object") is not None
        self.put((secure, session.authenticated, envelope.rcpt_tos, envelope.content))
        return "250 OK"


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=tuple(login) == (b"ann", b"to#mato"), handled=False)


@contextmanager
def mail_server(site, scheme, *, implicit, trusted=True):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    roots, port, inbox = site.data_dir.with_name("roots.pem"), free_port(), Inbox()
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(roots)
    site.env["SSL_CERT_FILE"] = str(roots)
    site.env["EMAIL_URL"] = f"{scheme}://ann:to%23mato@127.0.0.1:{port}"
    site.env |= {"DJANGO_SETTINGS_MODULE": "config.settings", "PYTHONPATH": str(ROOT)}
    tls = {"ssl_context": context, "auth_require_tls": False}
    server = Controller(
        inbox,
        hostname="127.0.0.1",
        port=port,
        server_hostname="localhost",
        authenticator=check_login,
        **(tls if implicit else {"tls_context": context}),
    )
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


@pytest.mark.parametrize(
    ("scheme", "implicit"),
    [("smtp+tls", False), ("smtp+ssl", True), ("smtps", True)],
)
def test_mail_goes_out_encrypted_and_logged_in(site, scheme, implicit):
    site.command = (sys.executable, "-c", SEND)
    with mail_server(site, scheme, implicit=implicit) as inbox:
        assert site.run().stderr == ""
    assert inbox.get_nowait()[:3] == (True, True, ["a@example.org"])


@pytest.mark.parametrize("implicit", [True, False])
def test_a_server_with_a_strange_certificate_gets_nothing(site, implicit):
    site.command = (sys.executable, "-c", SEND)
    with mail_server(
        site, "smtps" if implicit else "smtp+tls", implicit=implicit, trusted=False
    ) as inbox:
        assert "CERTIFICATE_VERIFY_FAILED" in site.run().stderr
    assert inbox.empty()


@pytest.mark.parametrize("port", [":465", "", ":587"])
def test_smtps_is_tls_from_the_first_byte_on_any_port(monkeypatch, port):
    monkeypatch.setenv("EMAIL_URL", f"smtps://ann:x@localhost{port}")
    mail = environment.email()
    assert (mail.get("EMAIL_USE_SSL", False), mail["EMAIL_USE_TLS"]) == (True, False)


@pytest.mark.drill
def test_a_running_site_delivers_a_reset_link(site):
    site.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    with mail_server(site, "smtps", implicit=True) as inbox:
        site.run("createsuperuser", "--noinput", "--username", "host", "--email", "h@example.org")
        assert site.start().submit("/accounts/reset/", {"email": "h@example.org"}).ok
        *how, text = inbox.get(timeout=30)
    assert how == [True, True, ["h@example.org"]]
    assert f"{site.url}/accounts/reset/".encode() in text
