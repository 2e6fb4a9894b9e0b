"""Checks nicknames, which must differ within a room by more than case or lookalike letters."""

from collections import defaultdict
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from accounts import lookalikes
from accounts.guests import checked_nickname
from accounts.names import LONGEST_NAME, name_key
from games.rules.errors import Invalid

_APOSTROPHES = str.maketrans("’‘`´ʼ", "'" * 5)


def checked(typed: str) -> str:
    try:
        nickname = checked_nickname(typed[: 10 * LONGEST_NAME])
    except ValidationError as error:
        raise Invalid("nickname_refused", why=error.messages[0]) from error
    # Only now: normalising makes some letters longer.
    if len(nickname) > LONGEST_NAME:
        raise Invalid("entry_too_long", most=LONGEST_NAME)
    return nickname


def key(nickname: str) -> str:
    return name_key(nickname.translate(_APOSTROPHES))


class Taken:
    def __init__(self, nicknames: Iterable[str] = ()) -> None:
        self._by_shape: defaultdict[str, list[str]] = defaultdict(list)
        for nickname in nicknames:
            self.add(nickname)

    def add(self, nickname: str) -> None:
        self._by_shape[lookalikes.shape(key(nickname))].append(nickname)

    def like(self, nickname: str) -> str | None:
        for other in self._by_shape[lookalikes.shape(key(nickname))]:
            if key(other) == key(nickname) or lookalikes.alike(other, nickname):
                return other
        return None
