"""What an invitation's page says and offers, to whoever has opened it."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Challenge, Player
from games.models.site_settings import site
from games.web.buttons import Button, Way


class Invitation(NamedTuple):
    state: str
    title: str
    lead: str = ""
    buttons: tuple[Button, ...] = ()
    # The words over the link to send.
    link_label: str = ""

    @property
    def body(self) -> str:
        """The template of a state that shows more than words and buttons."""
        has_body = self.state in ("own", "agreed", "walk_in")
        return f"lobby/invitation/_{self.state}.html" if has_body else ""


def of(challenge: Challenge, player: Player | None) -> Invitation:
    challenger, target = challenge.names_for(player.pk if player else None)
    wants = _("%(name)s wants a game") % {"name": challenger}
    if not challenge.open:
        return _over(challenge)
    if challenge.agreed and player in (challenge.challenger, challenge.target):
        return _agreed(challenge, rival=target if player == challenge.challenger else challenger)
    if challenge.agreed:
        log_in = () if player else (_log_in(challenge, _("Have an account? Log in")),)
        return Invitation("taken", wants, _("Someone else accepted this challenge first."), log_in)
    if player == challenge.challenger:
        return _own(challenge, target)
    if player and challenge.target not in (None, player):
        return Invitation("for_another", wants, _("That challenge is for another player."))
    if player:
        decline = (_answer(challenge, "withdraw", _("Decline")),) if challenge.target else ()
        return Invitation("open", wants, "", (_answer(challenge, "accept", _("Accept")), *decline))
    if challenge.target or not site().guests:
        return Invitation("log_in", wants, "", (_log_in(challenge, _("Log in")),))
    return Invitation("walk_in", wants)


def _over(challenge: Challenge) -> Invitation:
    title = _("This challenge is over")
    if challenge.match:
        watch = Button(_("Watch"), challenge.match.get_absolute_url(), primary=True)
        return Invitation("over", title, _("Someone else accepted this challenge first."), (watch,))
    why = {
        Challenge.State.DECLINED.value: _("It was declined."),
        Challenge.State.CANCELLED.value: _("It was cancelled."),
    }.get(challenge.state, _("It has expired."))
    return Invitation(
        "over", title, why, (Button(_("Go to the lobby"), reverse("lobby"), primary=True),)
    )


def _agreed(challenge: Challenge, rival: str | None) -> Invitation:
    lead = _(
        "The game is agreed. It is dealt, and the clock starts, as soon as you are both on this "
        "page."
    )
    cancel = _answer(challenge, "withdraw", _("Cancel"))
    return Invitation("agreed", _("%(name)s is away") % {"name": rival}, lead, (cancel,))


def _own(challenge: Challenge, target: str | None) -> Invitation:
    if target:
        label = _("%(name)s has been told. You can also send this link.") % {"name": target}
    elif challenge.in_lobby:
        label = _("It is listed in the lobby. You can also send this link.")
    else:
        label = _("Send this link to a friend")
    cancel = _answer(challenge, "withdraw", _("Cancel"))
    return Invitation("own", _("Waiting for an opponent"), "", (cancel,), label)


def _answer(challenge: Challenge, verb: str, label: str) -> Button:
    url = reverse(verb, args=[challenge.code])
    return Button(label, url, None, f"{verb}-{challenge.code}", Way.ANSWER, verb == "accept")


def _log_in(challenge: Challenge, label: str) -> Button:
    return Button(
        label, reverse("login", query={"next": challenge.get_absolute_url()}), primary=True
    )
