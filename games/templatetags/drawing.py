"""Tags that every template has, and that spare the server or the browser repeated work."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache

import segno
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games import hooks
from games.live import asking
from games.models.ratings import RATED_PER_DAY, RESULTS_FOR_A_BOARD
from games.models.site_settings import last_known
from games.rules import betting, duel, pizza
from games.rules.king_and_slave import KING, SLAVE

register = template.Library()
register.simple_tag(last_known, name="site_settings")
register.simple_tag(asking.source, name="source")


@register.simple_tag
def limits() -> dict[str, int]:
    """Returns the rules' numbers for texts to quote, so that no text keeps its own copy."""
    return {
        "rated_per_day": RATED_PER_DAY,
        "results_for_a_board": RESULTS_FOR_A_BOARD,
        "daily_backups": settings.DAILY_BACKUPS,
        "most_pairs": duel.MOST_PAIRS,
        "smallest_pile": pizza.SMALLEST_PILE,
        "largest_random_pile": pizza.LARGEST_RANDOM_PILE,
        "king_pays": betting.MULTIPLIER[KING],
        "slave_pays": betting.MULTIPLIER[SLAVE],
        "games_per_session": betting.GAMES_PER_SESSION,
        "grant": betting.GRANT,
        "refill": betting.REFILL,
        "unit": betting.UNIT,
        "table_limit": betting.TABLE_LIMIT,
    }


@register.simple_tag
@lru_cache(maxsize=4096)
def address(name: str, *arguments: str) -> str:
    """Does what the `url` tag does, and caches the result."""
    return reverse(name, args=arguments)


@register.simple_tag(takes_context=True)
def panels(context: template.RequestContext, name: str, /, **values: object) -> str:
    return SafeString("".join(draw(context.request, **values) for draw in hooks.panels[name]))


@register.simple_tag
@lru_cache(maxsize=256)
def qr(link: str) -> str:
    code = segno.make(link, micro=False)
    return SafeString(code.svg_inline(omitsize=True, border=3, svgclass="qr", title=link))


@register.simple_tag
def drawn(name: str, /, **values: Hashable) -> str:
    """Like `include ... only`, but drawn once for the same values and language.

    The template sees nothing else, so it cannot go stale or show one viewer another's things.
    It must not show a time, which depends on the viewer's zone.
    """
    if settings.DEBUG:
        _draw.cache_clear()
    return _draw(name, get_language(), **values)


@register.simple_tag
def drawn_each(name: str, /, **lists: Iterable[Hashable]) -> str:
    """`{% drawn_each "_card.html" card=hand %}` is `drawn` for each card in the hand."""
    ((variable, items),) = lists.items()
    language = get_language()
    return SafeString("".join(_draw(name, language, **{variable: item}) for item in items))


@lru_cache(maxsize=4096)
def _draw(name: str, language: str, /, **values: Hashable) -> str:
    # Without its indentation it is half as much to compress, each time that it is sent.
    return SafeString(re.sub(r"\n\s+", "\n", render_to_string(name, values)).strip())
