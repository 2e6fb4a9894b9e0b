from functools import partial

from django.db import transaction

from games.models import SiteSettings, _site
from games.play import _weeks
from games.play.transaction import writing


def change(chosen: SiteSettings) -> None:
    with writing():
        moved = chosen.time_zone != _site.site().time_zone
        chosen.pk = 1
        chosen.save()
        _site.expect(chosen)
        # Another thread may read the old row before the commit.
        transaction.on_commit(partial(_site.expect, chosen))
        if moved:
            _weeks.recount()
