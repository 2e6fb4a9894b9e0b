from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _

from games.daily import queries
from games.models.site_settings import today
from games.models.venues import Setting, Venue
from games.rules.errors import Forbidden


class DailyVenue(Venue):
    """The venue of a daily course. Its key is the day and the course, as in 2027-01-31/2."""

    name = "daily"
    counts = is_public = False
    has_own_way_on = has_pad = True

    def __init__(self, key: str) -> None:
        super().__init__(key)
        day, _slash, number = key.partition("/")
        self.day, self.number = date.fromisoformat(day), int(number)

    def admit(self, viewer_id: int | None) -> None:
        if self.day < today():
            return
        if not queries.day(self.day, viewer_id).courses[self.number - 1].finished:
            raise Forbidden("course_unfinished", number=self.number)

    def setting(self, *, game: str, over: bool) -> Setting:
        name = _("Pizza of the day, course %(number)s") % {"number": self.number}
        note = _("There is one attempt, from a won position.")
        url = reverse("daily") if self.day >= today() else reverse("day", args=[self.day])
        return Setting(name, note, url if over else "", _("Back to the courses"))
