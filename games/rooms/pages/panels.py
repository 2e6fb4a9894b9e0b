"""What rooms add to the core's pages."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.rooms.queries import roster
from games.web.access import viewer

MOST_AT_HOME = 3


def own_rooms(request: HttpRequest) -> str:
    player = viewer(request)
    own = list(roster.of_player(player.pk)[:MOST_AT_HOME]) if player else []
    return render_to_string("rooms/_at_home.html", {"own": own, "player": player})


def way_in(request: HttpRequest) -> str:
    return render_to_string("rooms/_way_in.html")


def what_leaving_costs(request: HttpRequest) -> str:
    player = viewer(request)
    assert player is not None
    context = {
        "hosted": list(player.rooms.all()),
        "joined": [member.room for member in player.memberships.select_related("room")],
    }
    return render_to_string("rooms/_leaving.html", context, request)
