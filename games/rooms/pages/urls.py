from django.urls import path, re_path

from games.rooms.pages import entrance, managing, member, projector

urlpatterns = [
    # Typed off a wall, on phones that may capitalise it.
    re_path(r"^[rR]/?$", entrance.rooms_page),
    path("r/<str:code>", entrance.entrance, name="entrance"),
    re_path(r"^[rR]/(?P<code>[^/]+)/?$", entrance.entrance),
    path("rooms/", entrance.rooms_page, name="rooms"),
    path("rooms/new/", entrance.open_room, name="open_room"),
    path("rooms/<slug:key>/", member.room_page, name="room"),
    path("rooms/<slug:key>/leave/", member.leave, name="leave_room"),
    path("rooms/<slug:key>/start/", projector.start, name="start_round"),
    path("rooms/<slug:key>/end/", projector.end, name="end_round"),
    path("rooms/<slug:key>/show/", projector.show, name="show_slide"),
    path("rooms/<slug:key>/members/", managing.members_page, name="members"),
    path("rooms/<slug:key>/members/<slug:member>/", managing.member_page, name="member"),
    path("rooms/<slug:key>/slips/", managing.slips, name="slips"),
    path("rooms/<slug:key>/settings/", managing.settings_page, name="room_settings"),
    path("rooms/<slug:key>/results/", managing.results_page, name="results"),
    path("rooms/<slug:key>/results.csv", managing.results_csv, name="results_csv"),
]
