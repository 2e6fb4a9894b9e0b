import os
import subprocess
import sys

from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Run pytest with these arguments. The tests have a data folder of their own."

    def run_from_argv(self, argv: list[str]) -> None:
        checkout = settings.CONFIG_DIR.parent
        if not (checkout / "tests" / "settings.py").exists():
            sys.exit("The tests come with a checkout. Run make test there.")
        # A new process, since this one has read the real site's settings.
        variables = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        pytest = [sys.executable, "-m", "pytest", *argv[2:]]
        sys.exit(subprocess.call(pytest, cwd=checkout, env=variables))
