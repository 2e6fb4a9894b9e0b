from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.models import SiteSettings, site_settings
from games.play import weeks
from games.play.transaction import writing


def change(chosen: SiteSettings) -> None:
    with writing():
        before, now = SiteSettings.objects.first() or SiteSettings(), timezone.now()
        moved = chosen.time_zone != before.time_zone
        first, last = before.day_of(now), chosen.day_of(now)
        is_ahead = chosen.start_of(first) < before.start_of(first)
        cut = (str(first + timedelta(days=n)) for n in range((last - first).days + 1))
        chosen.short_days = sorted({*before.short_days, *(cut if is_ahead else ())})
        chosen.pk = 1
        chosen.save()
        site_settings.expect(chosen)
        # Another thread may read the old row before the commit.
        transaction.on_commit(partial(site_settings.expect, chosen))
        if moved:
            weeks.recount()
