"""Players, matches and sessions are made by the site's own writers, so `audit` holds for them."""

import factory

from accounts import guests
from accounts.models import User
from games.models import Player, Series
from games.models.record import Record
from games.play import pizza, players, sessions
from tests.sites import PASSWORD


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"player{n}")
    password = factory.django.Password(PASSWORD)


class PlayerFactory(factory.Factory):
    """It takes the account's fields, such as `username`."""

    class Meta:
        model = Player

    @classmethod
    def _create(cls, model, **account):
        return players.join(UserFactory(**account))


class GuestFactory(PlayerFactory):
    nickname = ""

    @classmethod
    def _create(cls, model, nickname):
        return players.join(guests.new(nickname))


class MatchFactory(factory.Factory):
    """A game of pizza that has just begun. It takes the options of `pizza.start`."""

    class Meta:
        model = Record

    player = factory.SubFactory(PlayerFactory)
    opponent = "easy"

    @classmethod
    def _create(cls, model, player, **options):
        return pizza.start(player_id=player.pk, **options)


class SessionFactory(factory.Factory):
    class Meta:
        model = Series

    player = factory.SubFactory(PlayerFactory)
    purse = 100_000

    @classmethod
    def _create(cls, model, player, **options):
        return sessions.start(player_id=player.pk, **options)
