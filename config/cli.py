"""The entry point of both `poison-crown` and `manage.py`."""

import gc
import os
import signal
import sys
from argparse import ArgumentParser
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from config import data_dir, environment, ownership

_NEED_NO_DATA = {
    "check", "collectstatic", "compilemessages", "diffsettings", "findstatic", "help",
    "king_and_slave", "makemessages", "pizza", "startapp", "test",
}  # fmt: skip
_ONLY_READ = {"audit", "backup"}
# These commands skip the check of the folder or of the key, since they are how to mend it.
_ANY_FOLDER, _ANY_KEY = {"restore"}, {"restore", "changekey"}
_USAGE = """\
Usage: poison-crown COMMAND [--help]

  serve            run the site
  createsuperuser  make an admin
  changepassword   set a player's password
  demo             add sample players and their games
  audit            check every match, balance and rating
  backup           copy the data to a file
  restore          bring a backup back
  changekey        give the site another secret key
  pizza            play Poisoned Pizza in the terminal
  king_and_slave   play King and Slave in the terminal
  help             list Django's own commands too
  --version        print this release's number"""


def main() -> None:
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        print(_USAGE)
        return
    if sys.argv[1] == "version" or "--version" in sys.argv[1:]:
        print(f"poison-crown {version('poison-crown')}")
        return
    # Loading Django makes many objects and frees few, so the default of 700 only slows it down.
    gc.set_threshold(10_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        if sys.argv[1] == "serve":
            _read_public_address()
        # Django would hide a bad setting behind "Unknown command".
        django.setup()
        if sys.argv[1] in _NEED_NO_DATA or not {"--help", "-h"}.isdisjoint(sys.argv):
            execute_from_command_line()
            return
        with ownership.leaving_nothing_of_roots():
            _open_data(sys.argv[1])
            execute_from_command_line()
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _read_public_address() -> None:
    """Reads `--public` ahead of the command, since the settings depend on it."""
    parser = ArgumentParser(add_help=False)
    parser.add_argument("--public", nargs="?")
    if (address := parser.parse_known_args()[0].public) is not None:
        environment.publish(address)


def _open_data(command: str) -> None:
    from config import guard, keys
    from config.backups import disk

    # So that `kill` lets a command remove its drafts.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if command not in _ONLY_READ:
        ownership.refuse_root()
    data_dir.keep_private()
    # A backup only reads the folder, whose disk may have turned read-only.
    if command != "backup" or not data_dir.path().is_dir():
        data_dir.prepare()
    print(f"Using the {guard.name_of_database()}.", file=sys.stderr)
    if command not in ("backup", "restore"):
        disk.refuse_if_full()
    if command not in _ANY_FOLDER:
        guard.check_folder()
    if command not in _ANY_KEY:
        keys.settle()
        guard.note_move()
