import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from io import StringIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import User
from config.backups import archive, automatic, drafts
from config.database import schema
from games.models import SiteSettings
from games.play import players
from tests.factories import PlayerFactory
from tests.management.terminals import answering


def run(*args):
    call_command(*args, stdout=(printed := StringIO()))
    return printed.getvalue()


def names_in(backup, folder):
    with ZipFile(backup) as zipped:
        database = zipped.extract(archive.DATABASE, folder)
    with closing(sqlite3.connect(database)) as copy:
        return [name for (name,) in copy.execute("SELECT username FROM accounts_user")]


@pytest.fixture(params=["stopped", "killed"])
def unwritable(on_sqlite, tmp_path, monkeypatch, request):
    """The files of a site that has ann, where SQLite cannot make its -shm, even as root."""
    live, database = connection.settings_dict["NAME"], tmp_path / "disk" / "site.sqlite3"
    database.parent.mkdir()
    PlayerFactory(username="ann")
    if request.param == "killed":
        shutil.copy(f"{live}-wal", f"{database}-wal")
    else:
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(live, database)
    connection.close()
    Path(f"{database}-shm").symlink_to(tmp_path / "no" / "room")
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", database)
        yield database
        connection.close()


def test_a_disk_that_takes_no_writes_is_backed_up_to_another(unwritable, tmp_path):
    (other := tmp_path / "other").mkdir()
    run("backup", other / "site.zip")
    assert list(other.iterdir()) == [other / "site.zip"]
    assert names_in(other / "site.zip", tmp_path) == ["ann"]


def test_files_that_change_while_they_are_copied_are_no_backup(unwritable, tmp_path, monkeypatch):
    def copy_and_change(source, target, copy=shutil.copyfile):
        copy(source, target)
        with source.open("ab") as file:
            file.write(bytes(4096))

    monkeypatch.setattr(shutil, "copyfile", copy_and_change)
    with pytest.raises(CommandError, match="changed while it was copied"):
        run("backup", tmp_path / "site.zip")
    assert not (tmp_path / "site.zip").exists()


def test_any_damaged_byte_of_a_zip_is_noticed_or_harmless(tmp_path):
    database, backup = tmp_path / "small", tmp_path / "site.zip"
    database.write_bytes(b"rows" * 50)
    archive.pack(backup, database, "key")
    whole, complaints = backup.read_bytes(), []
    for at in range(len(whole)):
        # 4 and 6 turn deflate into bzip2 and LZMA.
        for bits in (1, 4, 6, 0x20, 0xFF):
            backup.write_bytes(whole[:at] + bytes([whole[at] ^ bits]) + whole[at + 1 :])
            listed = archive.is_backup(backup)
            try:
                archive.unpack(backup, tmp_path)
            except BadZipFile as error:
                complaints.append(str(error))
            else:
                unpacked = [(tmp_path / n).read_bytes() for n in (archive.DATABASE, archive.KEY)]
                assert (listed, unpacked) == (True, [b"rows" * 50, b"key"])
    assert {len(complaint.splitlines()) for complaint in complaints} == {1}


@pytest.mark.parametrize("field", [6, 8, 10], ids=["version", "encrypted", "method"])
def test_restore_has_one_line_for_a_damaged_header(on_sqlite, tmp_path, field):
    run("backup", backup := tmp_path / "site.zip")
    content = bytearray(backup.read_bytes())
    content[content.rindex(b"PK\1\2") + field] = 0xC1
    backup.write_bytes(content)
    with pytest.raises(CommandError, match=r"^.* is not a whole backup \(.+\)\. Nothing changed.$"):
        run("restore", backup)


def test_a_migration_of_an_unknown_app_means_a_newer_release(on_sqlite, tmp_path):
    assert schema.is_current()
    recorder = MigrationRecorder(connection)
    recorder.record_applied("tournaments", "0001_initial")
    try:
        run("backup", tmp_path / "newer.zip")
    finally:
        recorder.record_unapplied("tournaments", "0001_initial")
    with pytest.raises(CommandError, match="newer release"):
        run("restore", tmp_path / "newer.zip")


@pytest.mark.parametrize("command", ["audit", "backup"])
def test_the_wal_shrinks_after_a_long_read(on_sqlite, tmp_path, command):
    PlayerFactory()
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    assert log.stat().st_size > 0
    run(command, *[tmp_path / "site.zip"] * (command == "backup"))
    assert log.stat().st_size == 0
    assert connection.cursor().execute("PRAGMA busy_timeout").fetchone() == (20_000,)


def test_a_backup_never_replaces_another_sites(on_sqlite, tmp_path):
    """The key may well be the same, where SECRET_KEY is set."""
    backup = tmp_path / "site.zip"
    for name in ("ann", "bob"):
        run("backup", backup)
        PlayerFactory(username=name)
    only_copy = backup.read_bytes()
    run("flush", "--noinput")
    for _ in ("empty", "with a player of its own"):
        with pytest.raises(CommandError, match=r"another site's backup.*use restore"):
            run("backup", backup)
        PlayerFactory()
    assert (backup.read_bytes(), names_in(backup, tmp_path)) == (only_copy, ["ann"])


def test_until_anyone_has_joined_the_key_tells_sites_apart(on_sqlite, tmp_path, settings):
    run("backup", tmp_path / "site.zip")
    settings.SECRET_KEY = "another"
    with pytest.raises(CommandError, match="another site's backup"):
        run("backup", tmp_path / "site.zip")


def test_a_restore_is_on_disk_before_it_takes_the_databases_name(on_sqlite, tmp_path, monkeypatch):
    run("backup", tmp_path / "site.zip")
    database, synced = Path(connection.settings_dict["NAME"]), []
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, database.stat().st_ino))
    )
    old = database.stat().st_ino
    run("restore", tmp_path / "site.zip")
    new = database.stat().st_ino
    assert synced[:2] == [(new, old), (database.parent.stat().st_ino, new)]


def test_the_draft_of_a_killed_backup_goes_and_a_living_one_stays(on_sqlite, tmp_path):
    (folder := tmp_path / "nightly").mkdir()
    (hosts_own := folder / ".backup-20270101").mkdir()
    dying = f"""
import os, pathlib
from config.backups import drafts
with drafts.folder_in(pathlib.Path({str(folder)!r})):
    os._exit(9)"""
    subprocess.run([sys.executable, "-c", dying])
    assert len(list(folder.iterdir())) == 2
    with drafts.folder_in(folder) as living:
        run("backup", folder / "site.zip")
        assert set(folder.iterdir()) == {living, hosts_own, folder / "site.zip"}


@pytest.fixture
def since_the_backup(on_sqlite, tmp_path):
    """Ann has deleted her account, and the site has become one for members."""
    ann = PlayerFactory(username="ann")
    run("backup", tmp_path / "site.zip")
    players.close_account(player_id=ann.pk)
    SiteSettings.objects.create(members_only=True)
    return tmp_path / "site.zip"


def test_on_a_terminal_restore_says_what_it_undoes_and_asks(since_the_backup, monkeypatch):
    answering(monkeypatch, "")
    with pytest.raises(CommandError, match="Nothing changed"):
        call_command("restore", since_the_backup, stdout=(said := StringIO()))
    assert "Deleted accounts and guests that come back: 1." in said.getvalue()
    assert "Members only is on now, and will be off." in said.getvalue()
    assert not User.objects.exists()


@pytest.mark.parametrize(("typed", "flags"), [("y", []), ("n", ["--yes"]), (None, [])])
def test_restore_goes_ahead_when_told_or_in_a_script(since_the_backup, monkeypatch, typed, flags):
    answering(monkeypatch, typed)
    said = run("restore", since_the_backup, *flags)
    (kept,) = automatic.existing()
    assert f"kept in {kept} until {timezone.now() + timedelta(days=14):%Y-%m-%d}" in said
    assert User.objects.get().username == "ann"
