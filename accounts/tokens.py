import secrets
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Token, User

MOST_TOKENS = 50


def digest(token: str) -> str:
    """Hashes a token for storage. It is 256 random bits, so a fast hash is enough."""
    return sha256(token.encode()).hexdigest()


def sent_in(authorization: str) -> str:
    return authorization.partition(" ")[2].strip()


@transaction.atomic
def issue(user: User) -> str:
    """Makes a token, dropping the oldest past the limit so that a script can always log in."""
    token = f"pc_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=digest(token), prefix=token[:9])
    surplus = list(user.tokens.values_list("pk", flat=True)[MOST_TOKENS:])
    user.tokens.filter(pk__in=surplus).delete()
    return token


class RevokeOnPasswordChange:
    """Revokes a user's API tokens when their password changes, which may follow a break-in.

    It is listed among the password validators, because Django tells those of every change.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        """Accepts any password."""

    def get_help_text(self) -> str:
        return _("Changing the password revokes every API token.")

    def password_changed(self, password: str, user: User) -> None:
        user.tokens.all().delete()
