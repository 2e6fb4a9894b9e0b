import secrets
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Token, User

MOST_TOKENS = 50


def digest(token: str) -> str:
    """A token is 256 random bits, so a fast hash is enough."""
    return sha256(token.encode()).hexdigest()


def sent_in(authorization: str) -> str:
    return authorization.partition(" ")[2].strip()


@transaction.atomic
def issue(user: User) -> str:
    """Past the limit the oldest token goes, so a script that logs in on each run keeps working."""
    token = f"pc_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=digest(token), prefix=token[:9])
    surplus = list(user.tokens.values_list("pk", flat=True)[MOST_TOKENS:])
    user.tokens.filter(pk__in=surplus).delete()
    return token


class RevokeOnPasswordChange:
    """Listed among the password validators, which Django tells of every change of password.

    A change may follow a break-in, and a token would outlive it.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        """Any password will do."""

    def get_help_text(self) -> str:
        return _("Changing the password revokes every API token.")

    def password_changed(self, password: str, user: User) -> None:
        user.tokens.all().delete()
