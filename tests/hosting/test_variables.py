import sys
import tomllib

import pytest
import requests
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from config import environment
from tests.hosting.test_serve import one_line
from tests.sites import ROOT


def test_a_key_may_start_with_a_dollar(site):
    site.env |= {"SECRET_KEY": "$abc", "PYTHONPATH": str(ROOT)}
    site.command = (sys.executable, "-c", "from config.settings import *; print(SECRET_KEY)")
    assert site.run().stdout == "$abc\n"
    site.env["abc"] = "another variable"
    assert site.run().stdout == "another variable\n"


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        ("https://CAFFÈ.example/", "xn--caff-8oa.example"),
        ("https://straße.example:8443", "xn--strae-oqa.example:8443"),
        ("https://games.example:443", "games.example"),
        ("http://[::1]:8000", "[::1]:8000"),
        ("http://club_pc", "club_pc"),
    ],
)
def test_the_site_url_is_spelled_as_browsers_do(monkeypatch, typed, host):
    monkeypatch.setenv("SITE_URL", typed)
    assert environment.site().netloc == host


@pytest.mark.parametrize("typed", ["http://[", "https://a.example:x", "https://è..example"])
def test_an_unreadable_site_url_is_named(monkeypatch, typed):
    monkeypatch.setenv("SITE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="SITE_URL must be"):
        environment.site()


def test_a_site_with_an_accent_admits_its_visitors(site):
    site.env["SITE_URL"] = "https://caffè.example"
    assert requests.get(site.start().url, headers={"Host": "xn--caff-8oa.example"}).ok


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("EMAIL_URL", "smtp+tls://ann:tomato#basil@127.0.0.1:587"),
        ("EMAIL_URL", "smtp+tls://ann@localhost:12#basil@127.0.0.1:587"),
        ("EMAIL_URL", "smtp+tls://ann:#basil@127.0.0.1"),
        ("EMAIL_URL", "smtp+tls://ann:12/basil@127.0.0.1"),
        ("EMAIL_URL", "smtp+tls://ann:12?basil@127.0.0.1"),
        ("EMAIL_URL", "smtp+tls://ann:tomato[basil@127.0.0.1"),
        ("DATABASE_URL", "postgres://ann:tomato/x#basil@127.0.0.1/db"),
        ("DATABASE_URL", "postgres://ann:tomato?basil@127.0.0.1/db"),
        ("DATABASE_URL", "postgres://ann:12/basil@127.0.0.1/db"),
    ],
)
def test_a_password_that_breaks_its_url_gets_one_line_without_it(site, name, url):
    site.env[name] = url
    line = one_line(site.run("check"))
    assert (name in line, "percent-encode" in line) == (True, True)
    assert ("tomato" in line, "basil" in line) == (False, False)


@pytest.mark.parametrize(
    ("url", "password"),
    [
        ("postgres://ann:a%23b@localhost/db", "a#b"),
        ("postgres://ann:a#b@localhost/db", "a#b"),
        ("postgres://ann:a@b@localhost/db", "a@b"),
        ("postgres://ann:ab@localhost:5432/db?application_name=a@b", "ab"),
    ],
)
def test_a_database_url_that_is_read_rightly_passes(monkeypatch, url, password):
    monkeypatch.setenv("DATABASE_URL", url)
    database = environment.postgres()
    assert (database["HOST"], database["PASSWORD"]) == ("localhost", password)


def test_sqlite_syncs_fully_on_macos_and_gives_back_its_log(db):
    if connection.vendor != "sqlite":
        pytest.skip("SQLite only")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert cursor.execute("PRAGMA journal_size_limit").fetchone() == (16 * 2**20,)


@pytest.mark.parametrize("asked", ["--version", "version", "serve --version"])
def test_the_version_is_the_products_own(site, asked):
    number = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert site.run(*asked.split()).stdout == f"poison-crown {number}\n"
    assert not site.data_dir.exists()
