import factory

from accounts import guests
from accounts.models import User
from games.play import players
from tests.sites import PASSWORD


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"player{n}")
    password = factory.django.Password(PASSWORD)


def new_player(**fields):
    return players.join(UserFactory(**fields))


def new_guest(nickname=""):
    return players.join(guests.new(nickname))
