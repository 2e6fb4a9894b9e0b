"""The entry point of both `poison-crown` and `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config import data_dir

_NEED_NO_DATA = {"king_and_slave", "pizza", "help", "version", "--version"}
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
  help             list Django's own commands too"""


def main() -> None:
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        print(_USAGE)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        if sys.argv[1] not in _NEED_NO_DATA:
            data_dir.prepare()
        # Django would hide a bad setting behind "Unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
