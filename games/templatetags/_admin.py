from django import template

from accounts import _outbox

register = template.Library()


@register.simple_tag
def failed_mail() -> int:
    return _outbox.failed().count()
