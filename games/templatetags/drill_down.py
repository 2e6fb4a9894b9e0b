"""The admin's year, month and day links, from the first and last record alone.

Django's own tag reads every row to find the dates that occur, which takes seconds on a big table.
"""

from datetime import date, datetime, timedelta
from types import SimpleNamespace
from typing import Any

from django import template
from django.contrib.admin.templatetags.admin_list import date_hierarchy
from django.db.models import QuerySet
from django.utils import timezone

register = template.Library()


class DateSpan:
    """Stands in for the queryset in Django's tag, and answers from the first and last date."""

    def __init__(self, records: QuerySet[Any], field: str) -> None:
        times = records.prefetch_related(None).order_by(field).values_list(field, flat=True)
        self.first: datetime | None = times.first()
        self.last: datetime | None = times.last()

    def aggregate(self, **bounds: Any) -> dict[str, datetime | None]:
        return {"first": self.first, "last": self.last}

    def datetimes(self, field: str, kind: str) -> list[date]:
        if not (self.first and self.last):
            return []
        first, last = timezone.localdate(self.first), timezone.localdate(self.last)
        days = (first + timedelta(days=n) for n in range((last - first).days + 1))
        start_of = {"year": {"month": 1, "day": 1}, "month": {"day": 1}, "day": {}}[kind]
        return sorted({day.replace(**start_of) for day in days})


@register.inclusion_tag("admin/date_hierarchy.html")
def drill_down(changelist: Any) -> Any:
    span = DateSpan(changelist.queryset, changelist.date_hierarchy)
    stand_in: Any = SimpleNamespace(
        **vars(changelist) | {"queryset": span}, get_query_string=changelist.get_query_string
    )
    return date_hierarchy(stand_in)
