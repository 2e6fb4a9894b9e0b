"""A backup is a zip of a SQLite database and the secret key, whichever database the site uses."""

import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import data_dir, keys
from config.backups import archive, automatic, disk, drafts, identity, integrity
from config.database import copying, schema
from config.database.sqlite3 import files
from games.terminal import progress


def write(target: Path, *, even_if_later: bool = False) -> None:
    """Writes a backup, which appears whole and checked or not at all.

    It replaces only this site's own, and one that has later games only `even_if_later`.
    """
    taken = target.exists() and target.stat().st_size
    if taken and not archive.is_backup(target):
        raise CommandError(f"{target} exists and is not a backup. Choose another name.")
    with drafts.folder_in(target.parent) as folder:
        copy, draft = folder / archive.DATABASE, folder / "draft"
        with integrity.noting_damage():
            if not schema.has_tables():
                raise CommandError(f"There is nothing to back up in {settings.DATA_DIR}.")
            copying.copy_to(copy)
            progress.stage("Checking the copy")
            with copying.attached(copy) as alias:
                integrity.check(alias)
        with copying.attached(copy) as alias:
            if taken:
                identity.check_replaceable(target, by=alias, even_if_later=even_if_later)
            key = _sites_key(alias)
        archive.pack(draft, copy, key)
        data_dir.put_in_place(draft, target)


def keep(occasion: str) -> Path | None:
    """Backs up what is about to be changed, if there is anything to lose."""
    # A SQLite database that is too damaged to back up can still be kept as files.
    damage = (integrity.BackupError, DatabaseError) if connection.vendor == "sqlite" else ()
    with suppress(*damage):
        if not schema.has_data():
            return None
        disk.require(disk.for_a_backup())
        write(kept := automatic.new_path(f"before-{occasion}").with_suffix(".zip"))
        return kept
    return _keep_files(automatic.new_path(f"before-{occasion}"))


def _keep_files(kept: Path) -> Path:
    """Copies the files of a database that is too damaged to back up."""
    key = _sites_key("default")
    connection.close()
    with drafts.folder_in(kept.parent) as folder:
        (whole := folder / "whole").mkdir()
        for file in files.existing():
            data_dir.put_in_place(Path(shutil.copyfile(file, folder / "draft")), whole / file.name)
        data_dir.store(whole / archive.KEY, key)
        return whole.rename(kept)


def _sites_key(alias: str) -> str:
    """Returns SECRET_KEY if it fits this database, and otherwise the data folder's key.

    `restore` and `changekey` run with any SECRET_KEY, which may be another project's secret.
    """
    with suppress(DatabaseError):
        if key := keys.first_fitting(settings.SECRET_KEY, alias=alias):
            return key
    return data_dir.stored_key()
