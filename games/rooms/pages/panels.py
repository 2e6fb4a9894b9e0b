"""What rooms add to the core's pages."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.rooms.queries import roster
from games.web.access import viewer

MOST_AT_HOME = 3


def own_rooms(request: HttpRequest) -> str:
    player = viewer(request)
    own = list(roster.of_player(player.pk)[:MOST_AT_HOME]) if player else []
    return render_to_string("rooms/_at_home.html", {"own": own, "player": player}) if own else ""


def way_in(request: HttpRequest) -> str:
    return render_to_string("rooms/_way_in.html")


def what_leaving_costs(request: HttpRequest) -> str:
    player = viewer(request)
    assert player is not None
    places = roster.places_of(player.pk)
    context = {
        "shared": [each.room for each in places if not each.is_held_only_by(player.pk)],
        "has_other_games": roster.has_other_games(player.pk),
        "hosted": list(player.rooms.all()),
        "joined": [each.room for each in places if each.is_held_only_by(player.pk)],
    }
    return render_to_string("rooms/_leaving.html", context, request)
