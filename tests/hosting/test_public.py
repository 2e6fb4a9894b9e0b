"""`serve --public`, and what a host is told about a proxy."""

import re
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from config import environment
from config.management.commands import serve
from games.models.site_settings import SiteSettings, expect
from tests.hosting.test_serve import one_line
from tests.sites import ROOT

PUBLIC = "https://games.example.org"


@pytest.mark.parametrize("known", ["", "https://GAMES.example.org:443/"])
def test_public_sets_the_address_and_adds_this_machine_to_the_proxies(monkeypatch, known):
    monkeypatch.setenv("SITE_URL", known)
    monkeypatch.setenv("TRUSTED_PROXIES", "10.0.0.5")
    environment.publish(PUBLIC)
    assert environment.site().geturl() == PUBLIC
    assert environment.proxies() == ["10.0.0.5/32", "127.0.0.1/32", "::1/128"]


@pytest.mark.parametrize(
    ("typed", "known", "cause"),
    [
        ("games.example.org", "", "--public must be an address"),
        ("", "", "--public must be an address"),
        (f"{PUBLIC}/games", "", "--public cannot have a path"),
        (PUBLIC, "http://games.example.org", "--public and SITE_URL name different"),
    ],
)
def test_a_bad_public_address_gets_one_line_and_starts_nothing(site, typed, known, cause):
    site.env["SITE_URL"] = known
    assert cause in one_line(site.run("serve", f"--public={typed}"))
    assert not site.data_dir.exists()


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ({}, "Anyone who has the address may sign up, and new guests are on"),
        ({"sign_up": "code"}, "Only those who have the sign-up code may sign up"),
        ({"sign_up": "closed", "guests": False}, "Nobody may sign up, and new guests are off"),
    ],
)
def test_a_public_site_says_who_may_sign_up(db, settings, chosen, said):
    settings.SITE_URL, printed = PUBLIC, StringIO()
    expect(SiteSettings.objects.create(**chosen))
    serve.Command(printed).announce("127.0.0.1", 8000)
    assert said in printed.getvalue()


def test_an_idle_connection_outlasts_caddys_two_minutes():
    assert serve.Command().server_config().timeout_keep_alive > 120


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", []),
        ("LocalHost", ["127.0.0.1/32", "::1/128"]),
        ("172.17.0.1/16, fd00::1,", ["172.17.0.0/16", "fd00::1/128"]),
        ("*", ["0.0.0.0/0", "::/0"]),
    ],
)
def test_trusted_proxies_are_read_as_meant(monkeypatch, typed, meant):
    monkeypatch.setenv("TRUSTED_PROXIES", typed)
    assert environment.proxies() == meant


@pytest.mark.parametrize("typed", ["caddy", "127.0.0.1:80", "10.0.0.0/33", "10.0.0.1 10.0.0.2"])
def test_a_proxy_that_cannot_be_read_is_refused(monkeypatch, typed):
    monkeypatch.setenv("TRUSTED_PROXIES", typed)
    with pytest.raises(ImproperlyConfigured, match="TRUSTED_PROXIES takes"):
        environment.proxies()


@pytest.mark.parametrize("passed_on", ["127.0.0.1:8000", "games.example.org"])
def test_a_form_behind_a_proxy_with_no_site_url_names_the_cause(db, settings, caplog, passed_on):
    settings.ALLOWED_HOSTS = ["*"]
    browser = Client(enforce_csrf_checks=True, headers={"Host": passed_on, "Origin": PUBLIC})
    token = browser.get("/accounts/login/").cookies["csrftoken"].value
    page = browser.post("/accounts/login/", {"csrfmiddlewaretoken": token})
    assert (page.status_code, "--public" in page.text, "expired" in page.text) == (403, True, False)
    assert re.search(f"{PUBLIC}.*--public.*SITE_URL", caplog.text)


@pytest.mark.parametrize(
    ("section", "words"),
    [("A private site", "New guests"), ("With your own ASGI server", "--forwarded-allow-ips")],
)
def test_a_recipe_names_what_is_easy_to_forget(section, words):
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    assert words in manual.partition(f"### {section}\n")[2].partition("\n#")[0]


def test_every_link_to_the_hosting_pages_has_its_heading():
    pages = {page.name: page.read_text("utf-8") for page in ROOT.glob("docs/*.md")}
    for name, text in pages.items():
        for target, anchor in re.findall(r"\]\((hosting[\w-]*\.md)?#([\w-]+)\)", text):
            headings = re.findall(r"^#+ (.*)", pages[target or name].lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
