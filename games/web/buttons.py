"""A button as Python decides it. parts/_button.html draws it."""

from enum import StrEnum, auto
from typing import NamedTuple


class Way(StrEnum):
    """How a press is carried out where scripts run."""

    LINK = auto()
    # A form whose answer is another page.
    FORM = auto()
    # A form whose answer is this table.
    AT_THE_TABLE = auto()
    # A link to a game that takes this one's place on the page.
    IN_PLACE = auto()
    # The page's own form `answers`, whose answer is the live part.
    ANSWER = auto()


class Button(NamedTuple):
    label: str
    url: str
    fields: dict[str, object] | None = None
    id: str = ""
    way: Way = Way.LINK
    primary: bool = False
    disabled: bool = False


def form(label: str, url: str, fields: dict[str, object]) -> Button:
    return Button(label, url, fields, way=Way.FORM)
