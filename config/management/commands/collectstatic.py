from typing import Any

from django.contrib.staticfiles.management.commands import collectstatic


class Command(collectstatic.Command):
    def handle(self, **options: Any) -> str:
        return "There is nothing to collect: the site serves its static files from where they are."
