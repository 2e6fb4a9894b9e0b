import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import runserver
from django.utils import autoreload


class Command(runserver.Command):
    help = "Run the whole site as serve does, and start it again when a file changes."
    addr: str
    port: str

    def run(self, **options: Any) -> None:
        autoreload.autoreload_started.connect(_watch_static_files)
        # Django would only clear its template cache, and the site keeps caches of its own.
        autoreload.file_changed.connect(_restart)
        super().run(**options)

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        try:
            call_command("serve", host=self.addr, port=int(self.port))
        except CommandError as error:
            self.stderr.write(str(error))
            # `sys.exit` would end only this thread, which is not the main one.
            os._exit(1)


def _watch_static_files(sender: autoreload.BaseReloader, **others: Any) -> None:
    sender.watch_dir(settings.CONFIG_DIR / "static", "**/*")


def _restart(file_path: Path, **others: Any) -> None:
    autoreload.trigger_reload(str(file_path))
