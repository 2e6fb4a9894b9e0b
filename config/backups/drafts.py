"""Hidden folders in which a backup is put together or taken apart."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

_PREFIX = ".poison-crown-draft-"


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    sweep(parent)
    with TemporaryDirectory(dir=parent, prefix=_PREFIX) as name, FileLock(Path(name, "lock")):
        yield Path(name)


def sweep(parent: Path, *other_prefixes: str) -> None:
    """Removes the drafts that killed processes left. A draft in use is locked, and stays."""
    for prefix in (_PREFIX, *other_prefixes):
        for draft in parent.glob(f"{prefix}????????"):
            with suppress(OSError):
                FileLock(draft / "lock", blocking=False).acquire().lock.release()
                shutil.rmtree(draft)
