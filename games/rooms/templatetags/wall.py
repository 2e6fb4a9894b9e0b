from django import template
from django.utils.html import format_html

register = template.Library()

FITS = 12


@register.filter
def wall_name(nickname: str) -> str:
    """A long name keeps its later initials, which tell two Marias apart, while its start is cut."""
    first, *rest = nickname.split()
    if len(nickname) <= FITS or not rest:
        return format_html("<bdi><span>{}</span></bdi>", nickname)
    initials = "".join(word if word.isdigit() else f"{word[0]}." for word in rest[-2:])
    return format_html('<bdi title="{}"><span>{}</span> {}</bdi>', nickname, first, initials)
