"""Nothing that reads users' text may work harder than in step with its length."""

import re
from contextlib import suppress
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.core.handlers.wsgi import WSGIRequest

from accounts import search
from accounts.forms import SignUpForm
from accounts.guests import NicknameForm
from accounts.models import User
from config.server import bridge
from games.live import address
from games.pages.forms import PizzaForm
from games.rooms.pages.forms import ListForm
from games.rooms.play import members, nicknames, rooms
from games.rooms.queries import codes
from games.rooms.rules import name_lists
from games.rules import menus, typed
from games.rules.errors import GameError
from games.web import spreadsheet
from tests.work import TooMuchWork, steps_of

LIMIT = 64 * 1024
PIECES = [
    *"a1 .,;:@<>-=\t\n\"\\(만가",
    "a@b.c", "\u0301\u0316", "\u200b", "and ", "class 3", "가나다 ", "\r\n",
]  # fmt: skip
READERS = {
    "a class list": name_lists.read,
    "the list's form": lambda text: ListForm({"names": text}).is_valid(),
    "a nickname": lambda text: (NicknameForm({"nickname": text}).errors, nicknames.checked(text)),
    "sign-up": lambda text: SignUpForm(dict.fromkeys(SignUpForm.field_order, text)).is_valid(),
    "a new game": lambda text: PizzaForm(dict.fromkeys(PizzaForm.base_fields, text)).is_valid(),
    "finding an account": lambda text: (User.objects.named(text), search.names_like(text)),
    "an amount": typed.read_change,
    "a count": typed.read_count,
    "a menu": menus.from_text,
    "a room's code": codes.read,
    "a room's name": rooms.checked_name,
    "a socket's address": address.topics_in,
    "a spreadsheet's cell": spreadsheet.cell,
    "a cookie": lambda text: request_with(b"cookie", f'a="{text}"').COOKIES,
    "a content type": lambda text: request_with(b"content-type", f'a/b; c="{text}'),
}


def request_with(header, text):
    scope = {
        "method": "GET",
        "path": "/",
        "query_string": b"",
        "headers": [(header, text.encode())],
    }
    scope |= {"server": ("localhost", 80), "client": None, "scheme": "http", "http_version": "1.1"}
    return WSGIRequest(bridge.wsgi_environ(scope, b""))


def shapes(seed):
    """What backtracks is a long run of something short, and then something that does not fit."""
    rng = Random(seed)
    yield from (("", piece, " x") for piece in PIECES)
    for _ in range(12):
        start, repeated, end = ("".join(rng.choices(PIECES, k=rng.randint(1, 3))) for _ in range(3))
        yield start, repeated, end


def grows_in_step(read, start, repeated, end, longest):
    def steps(size, most):
        text = start + repeated * (size // len(repeated.encode())) + end

        def call():
            with suppress(GameError, ValidationError):
                read(text)

        return steps_of(call, most=most)

    # The first call fills caches.
    small = [steps(longest // 16, 10**6) for _ in range(2)][1]
    with suppress(TooMuchWork):
        return steps(longest, 20 * small + 2000) <= 20 * small + 2000
    return False


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.drill
@pytest.mark.any_database
def test_work_grows_in_step_with_the_text(db, reader):
    read = READERS[reader]
    assert [shape for shape in shapes(reader) if not grows_in_step(read, *shape, LIMIT)] == []


@pytest.mark.parametrize(
    "read",
    [
        re.compile(r"\S+@\S+\.\S+").fullmatch,
        lambda text: [0 for _ in text[::32] for _ in text[::32]],
    ],
    ids=["a pattern", "two loops"],
)
def test_the_count_notices_what_does_not(read):
    assert not grows_in_step(read, "", "a@b.c", " x", longest=LIMIT // 8)


def test_numbering_a_list_of_one_name_grows_in_step():
    few = steps_of(lambda: members.numbered(["Marco"] * 20), most=10**7)
    assert steps_of(lambda: members.numbered(["Marco"] * 200), most=10**7) < 15 * few


@pytest.mark.parametrize(
    ("reader", "repeated"),
    [
        ("a class list", "ann@example.org"),
        ("finding an account", "\u0301\u0316"),
        ("a spreadsheet's cell", "\t"),
        ("a cookie", "\\a"),
    ],
)
def test_the_worst_known_text_is_read_in_step_up_to_the_limit(db, reader, repeated):
    assert grows_in_step(READERS[reader], "", repeated, " x", LIMIT)


def test_django_is_never_given_a_long_content_type():
    """It reads one in quadratic time, in calls that the count cannot see into."""
    request = request_with(b"content-type", 'a/b; boundary="' + ";" * LIMIT)
    assert request.META["CONTENT_TYPE"] == 'a/b; boundary="'
