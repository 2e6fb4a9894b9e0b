"""What an invitation's page says and offers, to whoever has opened it."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.messages import MESSAGES
from games.models import Challenge, Player
from games.models.site_settings import site
from games.queries import waiting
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


def names(challenge: Challenge, player: Player | None) -> tuple[str, str | None]:
    """Names the challenger and the target. Whoever was sent the link may see a guest's nickname."""
    if challenge.open and not (challenge.in_lobby or challenge.target):
        return challenge.challenger.name_for(acquaintance=True), None
    return challenge.names_for(player.pk if player else None)


def headline(challenge: Challenge) -> str:
    """Titles the page, for its tab and for a chat's preview, where no guest is named."""
    if challenge.challenger.is_guest:
        return _("An invitation to play")
    return _("%(name)s wants a game") % {"name": challenge.challenger.name_for(acquaintance=False)}


def of(challenge: Challenge, player: Player | None) -> Invitation:
    challenger, target = names(challenge, player)
    wants = _("%(name)s wants a game") % {"name": challenger}
    if challenge.match:
        return _taken(challenge, player)
    if not challenge.open:
        return _over(challenge)
    if challenge.agreed and player and player in (challenge.challenger, challenge.target):
        return _agreed(challenge, player)
    if challenge.agreed:
        return _taken(challenge, player)
    if player == challenge.challenger:
        return _own(challenge, target)
    if player and challenge.target not in (None, player):
        return Invitation("for_another", wants, _("That challenge is for another player."))
    if challenge.needs_an_account and (player is None or player.is_guest):
        why = str(MESSAGES["rated_needs_account"])
        return Invitation("log_in", wants, why, (_log_in(challenge),))
    if player:
        decline = (_answer(challenge, "withdraw", _("Decline")),) if challenge.target else ()
        return Invitation("open", wants, "", (_answer(challenge, "accept", _("Accept")), *decline))
    if challenge.target or not site().guests:
        return Invitation("log_in", wants, "", (_log_in(challenge),))
    return Invitation("walk_in", wants)


def _taken(challenge: Challenge, player: Player | None) -> Invitation:
    """Words an accepted challenge, for a latecomer and for a player in another browser alike."""
    lead = _(
        "It may be your game. If so, open this link in the browser that you used before, or log "
        "in if you have an account. If not, someone else was first."
    )
    buttons = [] if player and not player.is_guest else [_log_in(challenge)]
    if challenge.match:
        buttons.append(Button(_("Watch"), challenge.match.get_absolute_url()))
    return Invitation("taken", _("This challenge has been accepted"), lead, tuple(buttons))


def _over(challenge: Challenge) -> Invitation:
    why = {
        Challenge.State.DECLINED.value: _("It was declined."),
        Challenge.State.CANCELLED.value: _("It was cancelled."),
    }.get(challenge.state, _("It has expired."))
    to_lobby = Button(_("Go to the lobby"), reverse("lobby"), primary=True)
    return Invitation("over", _("This challenge is over"), why, (to_lobby,))


def _agreed(challenge: Challenge, player: Player) -> Invitation:
    is_own = player == challenge.challenger
    rival_id = challenge.target_id if is_own else challenge.challenger_id
    is_busy = waiting.live_game(rival_id)
    title = _("%(name)s is in another game") if is_busy else _("%(name)s is away")
    name = challenge.names_for(player.pk)[is_own]
    lead = _(
        "The game is agreed. It is dealt, and the clock starts, as soon as you are both on this "
        "page."
    )
    cancel = _answer(challenge, "withdraw", _("Cancel"))
    return Invitation("agreed", title % {"name": name}, lead, (cancel,))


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


def _log_in(challenge: Challenge) -> Button:
    url = reverse("login", query={"next": challenge.get_absolute_url()})
    return Button(_("Log in"), url, primary=True)
