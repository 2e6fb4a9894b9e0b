import pytest
from django.conf import settings
from django.db.models import Count
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Player
from games.models.site_settings import site
from tests import test_prepared

CLOCKS = [timezone.now]


def richer_than(amount):
    return Player.objects.filter(balance__gt=amount).values_list("pk", flat=True)


def if_given(amount):
    return richer_than(0 if amount is None else amount)


def through_a_helper(amount):
    return if_given(amount)


def through_a_modules_helper(amount):
    return test_prepared.if_given(amount)


def in_a_comprehension(amount):
    return richer_than(amount).filter(pk__in=[pk for pk in (1, 2) if amount])


def by_a_setting(amount):
    return richer_than(amount).filter(balance__lt=settings.DAILY_BACKUPS)


def by_a_site_setting(amount):
    return richer_than(amount).filter(user__is_guest=site().guests)


def until_now(amount):
    return richer_than(amount).filter(created_at__lt=timezone.now())


def spelt_out(amount):
    return richer_than(0).filter(user__username=f"player{amount}")


def until_today(amount):
    return richer_than(amount).filter(created_at__date__lt=timezone.localdate())


def by_a_clock_of_another_name(amount):
    return richer_than(amount).filter(created_at__lt=CLOCKS[0]())


def annotated(amount):
    return Player.objects.filter(balance__gt=amount).annotate(games=Count("seats"))


def as_dictionaries(amount):
    return Player.objects.filter(balance__gt=amount).values("pk")


def as_named_tuples(amount):
    return Player.objects.filter(balance__gt=amount).values_list("pk", named=True)


def prefetching(amount):
    return Player.objects.filter(balance__gt=amount).prefetch_related("seats")


def by_a_comparison(amount):
    return Player.objects.filter(user__is_active=amount == 1)


def by_the_hour(amount):
    return Player.objects.filter(created_at__hour=amount)


def test_each_call_has_its_own_arguments(ann):
    assert [prepared(richer_than)(amount) for amount in (0, 10**6)] == [[ann.pk], []]


@pytest.mark.parametrize(
    "build",
    [
        *(if_given, through_a_helper, through_a_modules_helper, spelt_out, by_a_comparison),
        *(by_a_setting, by_a_site_setting, in_a_comprehension),
        *(until_now, until_today, by_a_clock_of_another_name, by_the_hour),
        *(annotated, as_dictionaries, as_named_tuples, prefetching),
    ],
)
def test_what_it_cannot_do_is_an_error(db, build):
    with pytest.raises(TypeError, match="prepared"):
        prepared(build)(1)
