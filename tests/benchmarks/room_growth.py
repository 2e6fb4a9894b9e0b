"""The pages of a class that has played 100 rounds, against one that has played 10.

A class of 30 plays the two games by turns, and each page is timed as the median of 15 requests.
The download has every round, grows with them, and is not timed.
"""

import asyncio
from collections import defaultdict
from statistics import median
from time import perf_counter

from tests.benchmarks import ours
from tests.benchmarks.classroom import fill
from tests.benchmarks.pages import Page
from tests.sites import ROOT, Site

PUPILS, ROUNDS, REPEATS = 30, (10, 100), 15
SLIDES = [*(f"classic-{step}" for step in range(1, 6)), "cards-1", "cards-2"]
PLAY = """
import sys
sys.path.append({root!r})
from django.utils import timezone
from games.play.transaction import writing
from games.rooms.models import Room
from tests.rooms.lessons import play_round
room = Room.objects.latest("pk")
for number in range({rounds}):
    with writing():
        room.members.update(seen_at=timezone.now())
        play_round(room, "duel" if number % 2 else "pizza", number)
"""


async def _after(site, host, rounds):
    url, logins = fill(site, host, PUPILS)
    site.run("shell", "--command", PLAY.format(root=str(ROOT), rounds=rounds)).check_returncode()
    projector, phone = (Page(site.port, login) for login in logins[:2])
    return url, projector, phone


async def _time_pages(times, url, projector, phone):
    async def timed(name, request):
        sent = perf_counter()
        await request
        times[name].append(1000 * (perf_counter() - sent))

    for slide in SLIDES:
        await timed(slide, projector.press(f"{url}show/", slide=slide))
    await timed("a member's page", phone.ask("GET", url))
    await timed("Results", projector.ask("GET", f"{url}results/"))


async def _worst_ratio(site):
    (host,) = ours.enrol(site, 1)
    rooms = [await _after(site, host, rounds) for rounds in ROUNDS]
    times, ratios = [defaultdict(list) for _ in rooms], []
    for _ in range(REPEATS):
        for own, room in zip(times, rooms, strict=True):
            await _time_pages(own, *room)
    for name in times[0]:
        few, many = (median(own[name]) for own in times)
        ratios.append(many / few)
        print(f"{name:>16}: {few:5.1f} -> {many:5.1f} ms, {ratios[-1]:.2f}x", flush=True)
    return max(ratios)


def measure(folder):
    with Site(folder / "old_room", RATE_LIMITS="off") as site:
        return {"room_growth": asyncio.run(_worst_ratio(site.start()))}
