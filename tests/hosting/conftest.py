import shutil
from zipfile import ZipFile

import pytest

from tests.hosting.folders import FIRST_RELEASE
from tests.sites import DATABASE, made_once


def _restore_and_back_up(site):
    site.run("restore", FIRST_RELEASE).check_returncode()
    site.run("backup", site.data_dir / "site.zip").check_returncode()


@pytest.fixture
def played(site):
    """A stopped site with 59 matches, and a backup of it in `site.zip`."""
    shutil.copytree(made_once("played", _restore_and_back_up), site.data_dir)
    return site


@pytest.fixture
def older(site):
    site.data_dir.mkdir()
    ZipFile(FIRST_RELEASE).extractall(site.data_dir)
    (site.data_dir / "database.sqlite3").rename(site.data_dir / DATABASE)
    return site
