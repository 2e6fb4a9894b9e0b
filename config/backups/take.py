"""A backup is a zip of a SQLite database and the secret key, whichever database the site uses."""

import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import data_dir
from config.backups import archive, automatic, drafts, identity, integrity
from config.database import copying, schema
from config.database.sqlite3 import files
from games.terminal import progress


def write(target: Path) -> None:
    """The target appears whole and checked, or not at all. It replaces only this site's own."""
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
        if taken and not identity.is_this_sites(target):
            raise CommandError(
                f"{target} is another site's backup, and was left as it is. To bring that site "
                "here, use restore. To back this one up, choose another name."
            )
        archive.pack(draft, copy, settings.SECRET_KEY)
        data_dir.put_in_place(draft, target)


def keep(occasion: str) -> Path | None:
    """What is about to be changed, if there is anything to lose."""
    on_sqlite = connection.vendor == "sqlite"
    with suppress(*[integrity.BackupError, DatabaseError] * on_sqlite):
        if not schema.has_data():
            return None
        write(kept := automatic.new_path(f"before-{occasion}").with_suffix(".zip"))
        return kept
    return _keep_files(automatic.new_path(f"before-{occasion}"))


def _keep_files(folder: Path) -> Path:
    """Too damaged to back up, which may be why it is being replaced."""
    connection.close()
    folder.mkdir()
    for file in files.existing():
        data_dir.put_in_place(Path(shutil.copyfile(file, folder / "draft")), folder / file.name)
    (folder / archive.KEY).write_text(settings.SECRET_KEY)
    return folder
