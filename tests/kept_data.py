"""Rows that a whole module of tests shares, because they are slow to make."""

from contextlib import contextmanager

from django.db import transaction

from games.models import site_settings


@contextmanager
def kept_data(blocker):
    """Holds one transaction open, inside which each test's own is rolled back."""
    site_settings.expect(site_settings.SiteSettings())
    with blocker.unblock(), transaction.atomic():
        yield
        transaction.set_rollback(True)
