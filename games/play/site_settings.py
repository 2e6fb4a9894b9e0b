from functools import partial

from django.db import transaction

from games.models import SiteSettings, site_settings
from games.play import weeks
from games.play.transaction import writing


def change(chosen: SiteSettings) -> None:
    with writing():
        moved = chosen.time_zone != site_settings.site().time_zone
        chosen.pk = 1
        chosen.save()
        site_settings.expect(chosen)
        # Another thread may read the old row before the commit.
        transaction.on_commit(partial(site_settings.expect, chosen))
        if moved:
            weeks.recount()
