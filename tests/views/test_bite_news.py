"""The short way to draw a bite gives what the table's own templates give."""

import re
from html import unescape

import pytest
from django.utils import timezone

from games.rooms._play import members, rooms
from games.views import _bite_news
from tests.rooms.lessons import start
from tests.tables import following, meet, move, page_client, pair, play_best

# The page keeps these as they are.
KEPT = re.compile(r'<p id="pair-note".*?</p>|<section id="terms".*?</section>', re.S)


def markup(response):
    text = " ".join(unescape(KEPT.sub("KEPT", response.text)).split())
    return re.sub(r'\s*([<>"])\s*', r"\1", text)


def in_a_room(ann, bob, eve):
    room = rooms.open_room(player_id=eve.pk, name="Club")
    for player, nickname in ((ann, "<Ann> & co"), (bob, "O'Neil {0}")):
        members.join(room, player_id=player.pk, nickname=nickname)
    return following(play_best(start(room, menu=True)[0]))


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    "deal", [lambda a, b, e: meet(a, b), lambda a, b, e: pair(a, b), in_a_room]
)
def test_both_ways_draw_the_same(ann, bob, eve, monkeypatch, time_machine, deal, language):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr("games.queries._here.silent_rival", lambda view: "")
    record, short_way = deal(ann, bob, eve), 0
    while (record := move(record, record.pizza().legal[0])).match.active:
        path = f"/matches/{record.match.code}/?part=1&since={len(record.steps) - 1}&version=1"
        for client in (page_client(ann), page_client(bob)):
            short = client.get(path, headers={"Accept-Language": language})
            short_way += "table/_table.html" not in [each.name for each in short.templates]
            with monkeypatch.context() as patch:
                patch.setattr(_bite_news, "fits", lambda view, page: False)
                assert markup(short) == markup(
                    client.get(path, headers={"Accept-Language": language})
                )
    assert short_way > 4
