import secrets
from hashlib import sha256

from django.db import transaction

from accounts.models import Token, User

MOST_TOKENS = 50


def digest(token: str) -> str:
    """A token is 256 random bits, so a fast hash is enough."""
    return sha256(token.encode()).hexdigest()


@transaction.atomic
def issue(user: User) -> str:
    """Past the limit the oldest token goes, so a script that logs in on each run keeps working."""
    token = f"pc_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=digest(token), prefix=token[:9])
    surplus = list(user.tokens.values_list("pk", flat=True)[MOST_TOKENS:])
    user.tokens.filter(pk__in=surplus).delete()
    return token
