"""Adding a pasted list to a room. The host always sees the names first, and can edit them."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.names import LONGEST_NAME
from games.messages import explain
from games.rooms.models import MOST_MEMBERS, Room
from games.rooms.pages.forms import ListForm
from games.rooms.play import members, nicknames
from games.rooms.queries import roster
from games.rooms.rules import name_lists
from games.rules.errors import GameError

Context = dict[str, object]


def step(request: HttpRequest, room: Room) -> Context | None:
    """Handles the list's form. Returns what to show next, or None once all names are added."""
    sent = request.POST
    ticks = sent.getlist("heading") + sent.getlist("columns")
    # A changed tick counts, whichever button was pressed.
    reread = sent.get("reread") or ticks != sent.getlist("taken")
    form = ListForm({"names": sent.get("pasted", "")}) if reread else ListForm.of(request)
    if not form.is_valid():
        return {"form": form}
    text = form.cleaned_data["names"]
    # A table that is pasted over the checked names is a new list.
    is_table = set(text) & set("\t;|") or any(line.count(",") > 1 for line in text.splitlines())
    if "checked" in sent and not reread and not is_table:
        return _add(request, room, form)
    ticked = [at for at in range(name_lists.MOST_COLUMNS) if str(at) in ticks and reread != "cells"]
    reading = name_lists.read(text, ticked, "heading" in sent) if reread else name_lists.read(text)
    # Whatever the columns give, the host must get the ticks to correct it.
    if not (reading.columns or _can_be_a_class(form, reading.names)):
        return {"form": form}
    return _check(room, reading.names) | reading._asdict() | {"pasted": text}


def _can_be_a_class(form: ListForm, names: list[str]) -> bool:
    if not names:
        form.add_error("names", _("There is no name in that."))
    elif len(names) > MOST_MEMBERS:
        text = _("That is %(names)s names, and a room holds %(most)s.")
        form.add_error("names", text % {"names": len(names), "most": MOST_MEMBERS})
    return not form.errors


def _check(room: Room, names: list[str]) -> Context:
    taken = nicknames.Taken(member.nickname for member in roster.with_codes(room))
    usable, faults = _sorted_out(names)
    numbered = iter(members.numbered(usable))
    wanted = [name if name in faults else next(numbered) for name in names]
    known = [name for name in wanted if name not in faults and taken.like(name)]
    new = [name for name in wanted if name in faults or not taken.like(name)]
    form = ListForm(initial={"names": "\n".join(new)})
    form.fields["names"].label, form.fields["names"].help_text = _("Names to add, one a line"), ""
    form.fields["names"].widget.attrs["rows"] = min(max(len(new) + 1, 5), 15)
    return {"form": form, "checking": True, "count": len(new), "faults": faults, "known": known}


def _add(request: HttpRequest, room: Room, form: ListForm) -> Context | None:
    """Adds the usable names to the room. The others stay in the box, to be corrected."""
    names = [name for line in form.cleaned_data["names"].splitlines() if (name := line.strip())]
    if not _can_be_a_class(form, names):
        return {"form": form}
    usable, faults = _sorted_out(names)
    with form.refusals_at(list="names"):
        added, known = members.enrol(room, usable)
        if added:
            messages.success(request, _("Added: %(names)s.") % _some_of(added))
        if known:
            messages.info(request, _("Already in the room: %(names)s.") % _some_of(known))
        return _check(room, list(faults)) if faults else None
    return {"form": form, "checking": True, "count": len(names)}


def _sorted_out(names: list[str]) -> tuple[list[str], dict[str, str]]:
    """Splits names into usable nicknames and the rest, each with what is wrong with it."""
    usable, faults = [], {}
    for name in names:
        try:
            usable.append(nicknames.checked(name))
        except GameError as error:
            too_long = _("Shorten it to %(most)s characters.") % {"most": LONGEST_NAME}
            faults[name] = too_long if error.code == "entry_too_long" else explain(error)
    return usable, faults


def _some_of(names: list[str], most: int = 8) -> dict[str, str]:
    """Joins the first few names. A message must fit in a cookie, and the page lists them all."""
    return {"names": ", ".join(names[:most]) + (f" (+{len(names) - most})" if names[most:] else "")}
