"""The entry point of both `poison-crown` and `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config import data_dir
from games._version import version

_NEED_NO_DATA = {"king_and_slave", "pizza", "help"}
_USAGE = """\
Usage: poison-crown COMMAND [--help]

  serve            run the site
  createsuperuser  make an admin
  changepassword   set a player's password
  demo             add sample players and their games
  audit            check every match, balance and rating
  backup           copy the data to a file
  restore          bring a backup back
  pizza            play Poisoned Pizza in the terminal
  king_and_slave   play King and Slave in the terminal
  help             list Django's own commands too
  --version        print this release's number"""


def main() -> None:
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        print(_USAGE)
        return
    if sys.argv[1] == "version" or "--version" in sys.argv[1:]:
        print(f"poison-crown {version()}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # A backup only reads the folder, whose disk may have turned read-only.
        only_reads = sys.argv[1] == "backup" and data_dir._stored_key()
        if sys.argv[1] not in _NEED_NO_DATA and not only_reads:
            data_dir.prepare()
        # Django would hide a bad setting behind "Unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
