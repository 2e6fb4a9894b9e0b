"""Makes the codes that are read off a wall or a slip. They have no vowels, so spell no words."""

from django.utils.crypto import get_random_string

from games.rooms.models import Member, Room

_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
ROOM_LENGTH, PERSONAL_LENGTH = 6, 8


def looks_personal(code: str) -> bool:
    return len(code) == PERSONAL_LENGTH and set(code) <= set(_ALPHABET) and not code.isdigit()


def for_room() -> str:
    code = get_random_string(ROOM_LENGTH, _ALPHABET)
    return for_room() if Room.objects.filter(code=code).exists() else code


def for_member() -> str:
    code = get_random_string(PERSONAL_LENGTH, _ALPHABET)
    is_taken = Member.objects.filter(personal_code=code).exists()
    return code if looks_personal(code) and not is_taken else for_member()
