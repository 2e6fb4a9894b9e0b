from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.pizza import SKIP, Pizza


def narrate(before: Pizza, bite: int, name: str) -> str:
    """One move in words, for the site and the terminal alike."""
    if bite == SKIP:
        text = _("%(name)s is skipped: one pizza is left, and 1 was just eaten.")
    elif bite < before.left:
        text = ngettext("%(name)s eats %(bite)s pizza.", "%(name)s eats %(bite)s pizzas.", bite)
    elif before.last == SKIP:
        text = _("%(name)s must eat the poisoned pizza.")
    else:
        text = _("%(name)s eats the poisoned pizza.")
    return text % {"name": name, "bite": bite}
