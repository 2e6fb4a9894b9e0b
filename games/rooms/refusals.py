from typing import Any

from django.utils.functional import lazystr
from django.utils.translation import gettext_lazy as _

MESSAGES: dict[str, Any] = {
    "no_such_room": _("This room no longer exists."),
    "wrong_room_code": _("No room has that code. Check it against the screen."),
    "wrong_personal_code": _(
        "That personal code does not work here. If you typed it right, the host has replaced it or "
        "removed its member. Ask the host."
    ),
    "wrong_keyboard": _(
        "That is in Korean letters. Switch the keyboard to English, and type it again."
    ),
    "code_has_account": _("That place belongs to an account now, and needs no code. Log in to it."),
    "removed": _("The host has removed you from this room."),
    "code_replaced": _(
        "The host has replaced your personal code. Ask for the new one, and enter it to come back. "
        "If you were at a table, its clock is still running."
    ),
    "round_not_over": _(
        "Other tables are still playing this pile. The review opens when they finish."
    ),
    "not_your_room": _(
        "Only a room's host and members can see this. If you are one, log in, or enter your "
        "personal code under Rooms."
    ),
    "host_only": _("Only the room's host can do that."),
    "guest_cannot_host": _("Opening a room needs an account."),
    "may_not_host": _("On this site your account may not open rooms."),
    "too_many_rooms": _("You have %(most)s rooms. Delete one first."),
    "room_name_empty": _("Give the room a name."),
    "own_room": _("You are this room's host, and cannot play in it."),
    "already_a_member": _("You are in this room as %(name)s. Log out to use another code."),
    "room_locked": _("The host has locked this room. Only its members can come in."),
    "room_full": _("This room is full: it holds %(most)s members."),
    "list_too_long": _("That is %(names)s new names, and the room has places for %(places)s more."),
    "nickname_refused": lazystr("%(why)s"),
    "nickname_taken": _("%(name)s is already in this room."),
    "no_such_member": _("That member is no longer in the room."),
    "has_an_account": _("That member has an account, and needs no personal code."),
    "nobody_present": _("Nobody is here to play. Members must have the room open."),
    "round_under_way": _("A round is still being played. End it first, or wait."),
    "no_round_yet": _("No round has been played yet."),
    "future_round": _("The next round is number %(number)s."),
    "no_such_round": _("There is no round with that number."),
    "too_many_rounds": _("A room holds %(most)s rounds. Open a new one."),
}
