"""Lets a route declare which threads take it, and who may reach it.

A route that declares nothing is a plain page, and is closed on a site for members only.
"""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

from django.urls import ResolverMatch, URLPattern, path


class Lane(Enum):
    """The threads that take one kind of request. docs/architecture.md says what each is for."""

    PAGES = auto()
    UPDATES = auto()
    # In the lane for updates, with one answer for all who ask together and no cookies.
    SPECTATORS = auto()
    TABLES = auto()
    PASSWORDS = auto()
    DOWNLOADS = auto()
    FILES = auto()
    HEALTH = auto()


class Who(IntEnum):
    ANYONE = 0
    GUESTS = 1
    MEMBERS = 2


class RawRequest(NamedTuple):
    method: str
    query: str
    body: bytes


class Route(NamedTuple):
    lane: Lane = Lane.PAGES
    # Says which requests take that lane. Any other at this address is a plain page.
    only_if: Callable[[RawRequest], bool] = lambda request: True
    open_to: Who = Who.MEMBERS
    # Many read such a path at once, so they are let in one at a time and delay nobody else.
    crowded: bool = False


def posted(request: RawRequest) -> bool:
    return request.method == "POST"


HASHES_A_PASSWORD: dict[str, Any] = {"lane": Lane.PASSWORDS, "only_if": posted}

_declared: dict[str, Route] = {}


def declare(name: str, **facts: Any) -> None:
    """Records a route's facts by name or by namespace. Call it for routes that a library makes."""
    _declared[name] = Route(**facts)


def route(pattern: str, view: Callable[..., Any], name: str, **facts: Any) -> URLPattern:
    declare(name, **facts)
    return path(pattern, view, name=name)


def of(found: ResolverMatch) -> Route:
    return _declared.get(found.view_name) or _declared.get(found.namespace) or Route()
