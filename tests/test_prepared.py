import pytest
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Player


def richer_than(amount):
    return Player.objects.filter(balance__gt=amount).values_list("pk", flat=True)


def if_given(amount):
    return richer_than(0 if amount is None else amount)


def through_a_helper(amount):
    return if_given(amount)


def until_now(amount):
    return richer_than(amount).filter(created_at__lt=timezone.now())


def spelt_out(amount):
    return richer_than(0).filter(user__username=f"player{amount}")


def test_each_call_has_its_own_arguments(ann):
    assert [prepared(richer_than)(amount) for amount in (0, 10**6)] == [[ann.pk], []]


@pytest.mark.parametrize("build", [if_given, through_a_helper, until_now, spelt_out])
def test_what_would_be_decided_only_once_is_an_error(db, build):
    with pytest.raises(TypeError, match="prepared"):
        prepared(build)(1)
