"""A site knows its own key, and no command goes on with another."""

from zipfile import ZipFile

import pytest
import requests

from tests.hosting.folders import FIRST_RELEASE, files_of, kept_by, stop_of
from tests.sites import PASSWORD, Site

STRAY = "another project's secret"


def key_in(backup):
    return ZipFile(backup).read("secret_key").decode()


def logged_in_as_ann(site):
    site.submit(
        "/accounts/login/", {"username": "ann", "password": PASSWORD}, ann := requests.Session()
    )
    return ann


@pytest.fixture
def in_a_service(older):
    """The first release's site, with its key in SECRET_KEY and a file that it never used."""
    older.env["SECRET_KEY"] = key_in(FIRST_RELEASE)
    (older.data_dir / "secret_key").write_text("never used")
    return older


@pytest.mark.parametrize("command", ["backup", "serve", "migrate"])
def test_a_stray_key_stops_a_command_and_changes_nothing(played, command):
    before, played.env["SECRET_KEY"] = files_of(played), STRAY
    target = [played.data_dir / "site.zip"] * (command == "backup")
    said = stop_of(played.run(command, *target, *["--port=0"] * (command == "serve")))
    assert ("Unset SECRET_KEY" in said, "poison-crown changekey" in said) == (True, True)
    assert files_of(played) == before


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_serve_and_migrate_store_the_fingerprint_and_other_commands_do_not(site, command):
    site.prepare().env["SECRET_KEY"] = STRAY
    site.run("createsuperuser", "--noinput", "--username=boss").check_returncode()
    site.env["SECRET_KEY"] = "its own"
    site.start().stop() if command == "serve" else site.run("migrate").check_returncode()
    assert not (site.data_dir / "secret_key").exists()
    site.env["SECRET_KEY"] = STRAY
    assert "SECRET_KEY is not this site's key" in stop_of(site.run("audit"))


def test_a_plain_shell_does_not_back_up_a_key_that_was_never_used(in_a_service, tmp_path):
    in_a_service.run("backup", backup := tmp_path / "site.zip").check_returncode()
    del in_a_service.env["SECRET_KEY"]
    assert "runs with SECRET_KEY, set it here too" in stop_of(in_a_service.run("backup", backup))
    assert key_in(backup) == key_in(FIRST_RELEASE)


@pytest.fixture
def with_a_wrong_key(tmp_path):
    """A backup that an earlier release took from a plain shell."""
    with ZipFile(tmp_path / "wrong.zip", "w") as zipped:
        zipped.writestr("database.sqlite3", ZipFile(FIRST_RELEASE).read("database.sqlite3"))
        zipped.writestr("secret_key", "never used")
    return tmp_path / "wrong.zip"


def test_restore_advises_no_switch_to_a_key_that_does_not_fit(in_a_service, with_a_wrong_key):
    assert in_a_service.run("restore", with_a_wrong_key).stdout.endswith("wrong.zip.\n")
    del in_a_service.env["SECRET_KEY"]
    said = in_a_service.run("restore", with_a_wrong_key).stdout
    assert "Neither the backup's key nor this folder's fits" in said


def test_restore_keeps_the_folders_key_if_that_is_the_one_that_fits(played, with_a_wrong_key):
    played.run("restore", with_a_wrong_key).check_returncode()
    assert (played.data_dir / "secret_key").read_text() == key_in(FIRST_RELEASE)


def test_a_stray_key_neither_blocks_a_restore_nor_gets_into_a_backup(played):
    (played.data_dir / "secret_key").unlink()
    played.env["SECRET_KEY"] = STRAY
    assert "unset SECRET_KEY before you start" in played.run("restore", FIRST_RELEASE).stdout
    assert STRAY not in map(key_in, kept_by(played))
    del played.env["SECRET_KEY"]
    assert "All is in order" in played.run("audit").stdout


def test_with_the_right_secret_key_set_the_file_is_neither_needed_nor_made(played):
    (played.data_dir / "secret_key").unlink()
    played.env["SECRET_KEY"] = key_in(FIRST_RELEASE)
    played.run("restore", played.data_dir / "site.zip").check_returncode()
    assert played.start().caller("ann").get("/me")
    assert not (played.data_dir / "secret_key").exists()


@pytest.mark.parametrize("given", [{}, {"SECRET_KEY": "a new one"}], ids=["random", "given"])
def test_the_key_can_be_changed_on_purpose(played, given):
    ann = logged_in_as_ann(played.start())
    played.stop()
    before, played.env = files_of(played), played.env | given
    assert "add --yes" in stop_of(played.run("changekey"))
    assert files_of(played) == before
    played.run("changekey", "--yes").check_returncode()
    assert "Hello, ann" not in ann.get(played.start().url).text
    assert "Hello, ann" in logged_in_as_ann(played).get(played.url).text
    played.stop()
    assert list(map(key_in, kept_by(played))) == [key_in(FIRST_RELEASE)]


def test_a_second_server_on_postgresql_needs_the_same_key(tmp_path, postgres):
    with Site(tmp_path / "a", **postgres) as first, Site(tmp_path / "b", **postgres) as second:
        first.start()
        second.env["SECRET_KEY"] = STRAY
        assert "SECRET_KEY is not this site's key" in stop_of(second.run("serve"))
