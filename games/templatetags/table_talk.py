"""Money, times and codes in the viewer's language. Every template has these."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.html import format_html
from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from games.models import Contest, Game, Opponent, Result

register = template.Library()

_CODES = {"contest": Contest, "game": Game, "opponent": Opponent, "result": Result}


@register.filter
def number(value: float) -> str:
    return number_format(round(value), force_grouping=True)


@register.filter
def won(amount: int) -> str:
    return gettext("₩%(amount)s") % {"amount": number(amount)}


@register.filter
def signed(value: float) -> str:
    return _sign(value) + number(abs(value))


@register.filter
def signed_won(amount: int) -> str:
    return _sign(amount) + won(abs(amount))


@register.filter
def percent(share: float) -> str:
    return f"{number(share * 100)}%"


@register.filter
def label(code: str, kind: str) -> str:
    return str(_CODES[kind](code).label)


@register.filter
def card_name(card: str) -> str:
    return {"king": gettext("King"), "slave": gettext("Slave"), "citizen": gettext("Citizen")}[card]


@register.filter
def in_fours(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


@register.filter
def duration(seconds: int) -> str:
    if seconds % 86400 == 0:
        n = seconds // 86400
        return ngettext("%(n)s day", "%(n)s days", n) % {"n": n}
    if seconds % 3600 == 0:
        n = seconds // 3600
        return ngettext("%(n)s hour", "%(n)s hours", n) % {"n": n}
    if seconds % 60 == 0:
        n = seconds // 60
        return ngettext("%(n)s minute", "%(n)s minutes", n) % {"n": n}
    return ngettext("%(n)s second", "%(n)s seconds", seconds) % {"n": number(seconds)}


@register.filter
def epoch_ms(when: datetime) -> str:
    return str(round(when.timestamp() * 1000))


@register.filter
def moment(when: datetime) -> str:
    """Shows a time in the browser's zone. Until that is known, it shows UTC and says so."""
    text = date_format(timezone.localtime(when), "DATETIME_FORMAT")
    if timezone.get_current_timezone_name() == "UTC":
        text += " UTC"
    return format_html('<time datetime="{}">{}</time>', when.isoformat(timespec="seconds"), text)


@register.simple_tag
@cache
def art(name: str, css: str = "") -> str:
    """Shows a drawing from art.svg. Screen readers skip it, as the words beside it say enough."""
    svg = '<svg class="art art-{0} {1}" aria-hidden="true"><use href="{2}#{0}"/></svg>'
    return format_html(svg, name, css, static("art.svg"))


def _sign(value: float) -> str:
    return "+" if value > 0 else "−" if value < 0 else ""


def either(numbers: Sequence[object]) -> str:
    """Lists numbers as "1, 2 or 3"."""
    return str(get_text_list(list(map(str, numbers))))
