"""Suggests one sensible thing to do after a result."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Mode, Opponent, Status
from games.queries.matches import MatchView
from games.rules import menus
from games.rules.pizza import Pizza
from games.web.buttons import Button, form
from games.web.forms import CHEFS_MENU

_NEXT_LEVEL = {Opponent.EASY.value: Opponent.MEDIUM, Opponent.MEDIUM.value: Opponent.PERFECT}


def after_match(view: MatchView) -> Button | None:
    if view.seat is None or view.winner is None or view.mode in (Mode.PRACTICE, Mode.HOTSEAT):
        return None
    if view.venue.has_own_way_on or (view.series and view.series.status == Status.ACTIVE):
        return None
    against = view.seats[1 - view.seat].bot
    if against == Opponent.DEALER:
        return after_session()
    if against == Opponent.READER:
        return Button(_("Your tells"), reverse("tells"))
    if not isinstance(view.state, Pizza):
        return None
    if view.winner != view.seat:
        return Button(_("Review"), reverse("review", args=[view.id]), id="review")
    return _after_beating(against, view.state) if against else None


def again(view: MatchView) -> Button:
    """Builds the button for another game like this one, against the computer or on one screen."""
    label, game = _("Play again"), view.state
    if not isinstance(game, Pizza):
        return form(label, reverse("reader"), {"cards": game.cards})
    if view.inherited_moves:
        return form(label, reverse("retry", args=[view.id]), {"turn": view.inherited_moves + 1})
    own, other = sorted(view.seats, key=lambda seat: bool(seat.bot))
    fields: dict[str, object] = {"opponent": other.bot}
    # A position that was set up comes again whole. Otherwise the chef draws afresh.
    if view.mode == Mode.PRACTICE or view.pile_chosen:
        fields["pile"] = view.pile
    if game.menu and "pile" in fields:
        fields["bites"] = menus.as_text(game.menu)
    else:
        fields["max_bite"] = CHEFS_MENU if game.menu else game.max_bite
    if view.mode == Mode.PRACTICE or view.starter_chosen:
        fields["first"] = "them" if own.index else "me"
    if view.mode == Mode.HOTSEAT:
        fields |= {"name_a": own.typed, "name_b": other.typed}
    return form(label, reverse("pizza"), fields)


def after_session() -> Button:
    return form(_("Duel the Reader"), reverse("reader"), {"cards": 5})._replace(id="next-step")


def _after_beating(level: str, game: Pizza) -> Button:
    if harder := _NEXT_LEVEL.get(level):
        label = _("Next: %(opponent)s") % {"opponent": harder.label}
        max_bite = CHEFS_MENU if game.menu else game.max_bite
        return form(label, reverse("pizza"), {"opponent": harder.value, "max_bite": max_bite})
    if game.menu:
        return Button(_("Play someone"), reverse("lobby"))
    fields: dict[str, object] = {"opponent": level, "max_bite": CHEFS_MENU}
    return form(_("Next: a chef's menu"), reverse("pizza"), fields)
