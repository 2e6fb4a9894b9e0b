from functools import partial

from accounts.routes import Who, route
from games.rooms.pages import entrance, managing, member, projector

# The ways in are open to anyone, even on a site for members, because they need a room's code.
way_in, for_guests = (partial(route, open_to=who) for who in (Who.ANYONE, Who.GUESTS))

urlpatterns = [
    way_in("r/<str:code>", entrance.entrance, "entrance"),
    # The same addresses as people type them from the wall. A phone may capitalise the R.
    *(way_in(path, entrance.rooms_page, "typed") for path in ("r", "r/", "R", "R/")),
    *(way_in(path, entrance.entrance, "typed") for path in ("r/<code>/", "R/<code>", "R/<code>/")),
    way_in("rooms/", entrance.rooms_page, "rooms"),
    for_guests("rooms/new/", entrance.open_room, "open_room"),
    for_guests("rooms/<slug:key>/", member.room_page, "room", crowded=True),
    for_guests("rooms/<slug:key>/leave/", member.leave, "leave_room"),
    for_guests("rooms/<slug:key>/start/", projector.start, "start_round"),
    for_guests("rooms/<slug:key>/end/", projector.end, "end_round"),
    for_guests("rooms/<slug:key>/finish/", projector.finish, "finish_lesson"),
    for_guests("rooms/<slug:key>/show/", projector.show, "show_slide"),
    for_guests("rooms/<slug:key>/members/", managing.members_page, "members"),
    for_guests("rooms/<slug:key>/members/<slug:member>/", managing.member_page, "member"),
    for_guests("rooms/<slug:key>/slips/", managing.slips, "slips"),
    for_guests("rooms/<slug:key>/settings/", managing.settings_page, "room_settings"),
    for_guests("rooms/<slug:key>/results/", managing.results_page, "results"),
    for_guests("rooms/<slug:key>/results.csv", managing.results_csv, "results_csv"),
]
