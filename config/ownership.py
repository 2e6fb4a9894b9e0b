"""Keeps root from leaving files that the site's own user cannot read."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError

from config import data_dir


def refuse_root() -> None:
    if owned := _another_users():
        user = f"#{owned.stat().st_uid}"
        with suppress(KeyError):
            user = owned.owner()
        script = str(Path(sys.argv[0]).resolve())
        program = [sys.executable, script] if sys.argv[0].endswith(".py") else [script]
        command = ["sudo", "-u", user, f"DATA_DIR={data_dir.path()}", *program, *sys.argv[1:]]
        raise CommandError(
            f"{owned} belongs to {user}, who could not read what root wrote. Nothing changed. "
            f"Let {user} read any file that you name. Then, with the site's other variables if it "
            f"has any, run: {shlex.join(command)}"
        )


@contextmanager
def leaving_nothing_of_roots() -> Iterator[None]:
    """Gives the site's user what root makes in the data folder, such as a reader's lock file."""
    before = set(_roots_files())
    try:
        yield
    finally:
        for file in set(_roots_files()) - before:
            hand_over(file)


def hand_over(file: Path) -> None:
    """Gives a file that root has made in the data folder to the site's user."""
    if (owned := _another_users()) and file.parent.resolve().is_relative_to(data_dir.path()):
        with suppress(OSError):
            os.lchown(file, owned.stat().st_uid, owned.stat().st_gid)


def _another_users() -> Path | None:
    """When run as root, returns the database, or else the data folder, if another user owns it."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    site = next(filter(Path.exists, [data_dir.path() / data_dir.DATABASE, data_dir.path()]), None)
    return site if site and site.stat().st_uid != 0 else None


def _roots_files() -> Iterator[Path]:
    for file in data_dir.path().iterdir() if _another_users() else []:
        # A running site's draft may be gone by now.
        with suppress(FileNotFoundError):
            if file.lstat().st_uid == 0:
                yield file
