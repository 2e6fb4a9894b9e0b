import errno
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from io import StringIO
from pathlib import Path
from unittest.mock import Mock
from zipfile import BadZipFile, ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from config.backups import archive, automatic, drafts
from config.database import schema
from games.models import Match, SiteSettings
from games.play import players
from tests.factories import PlayerFactory
from tests.management.terminals import answering
from tests.tables import hotseat, move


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


@pytest.mark.parametrize("since", ["a game", "a move"])
def test_a_stale_copy_replaces_a_later_backup_only_when_told_to(on_sqlite, tmp_path, since):
    game = hotseat(ann := PlayerFactory())
    run("backup", stale := tmp_path / "stale.zip")
    hotseat(ann) if since == "a game" else move(game, 1)
    run("backup", backup := tmp_path / "site.zip")
    later = backup.read_bytes()
    run("restore", stale)
    with pytest.raises(CommandError, match=r"has later games .*\(1 of them\).* add --yes"):
        run("backup", backup)
    assert backup.read_bytes() == later
    run("backup", backup, "--yes"), run("backup", backup)
    assert backup.read_bytes() != later


def test_a_share_that_sets_no_mode_and_syncs_no_folder_takes_a_backup(
    on_sqlite, tmp_path, monkeypatch
):
    def files_only(descriptor, sync=os.fsync):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")
        sync(descriptor)

    PlayerFactory(username="ann")
    with monkeypatch.context() as share:
        for call in ("chmod", "fchmod"):
            share.setattr(os, call, Mock(side_effect=OSError(errno.EPERM, "Not permitted")))
        share.setattr(os, "fsync", files_only)
        run("backup", tmp_path / "site.zip")
    assert names_in(tmp_path / "site.zip", tmp_path) == ["ann"]


def _zipped_again(folder, separator):
    with ZipFile(again := folder.with_suffix(".again.zip"), "w") as zipped:
        for file in folder.iterdir():
            zipped.writestr(f"site{separator}{file.name}", file.read_bytes())
            zipped.writestr(f"__MACOSX/site/._{file.name}", b"\0\5")
    return again


@pytest.mark.parametrize(
    "form",
    [
        lambda folder: folder,
        lambda folder: folder / archive.DATABASE,
        lambda folder: (folder / archive.DATABASE).rename(folder.with_name("alone.db")),
        lambda folder: _zipped_again(folder, "/"),
        lambda folder: _zipped_again(folder, "\\"),
    ],
    ids=["unpacked", "its database", "with no key", "zipped again", "zipped by Windows"],
)
def test_restore_takes_a_backup_in_any_form(since_the_backup, tmp_path, form):
    ZipFile(since_the_backup).extractall(tmp_path / "site")
    run("restore", form(tmp_path / "site"))
    assert User.objects.get().username == "ann"


def test_restore_takes_the_moves_that_are_in_the_log_alone(on_sqlite, tmp_path):
    hotseat(PlayerFactory())
    (kept := tmp_path / "kept").mkdir()
    for end in ("", "-wal"):
        shutil.copy(f"{connection.settings_dict['NAME']}{end}", kept / f"poison-crown.sqlite3{end}")
    run("flush", "--noinput"), run("restore", kept)
    assert Match.objects.count() == 1


def test_restore_says_that_a_folder_is_no_backup(on_sqlite, tmp_path):
    with pytest.raises(CommandError, match="it holds no databases"):
        run("restore", tmp_path)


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
    assert f"kept in {kept} until 14 more daily backups have been taken" in said
    assert User.objects.get().username == "ann"
