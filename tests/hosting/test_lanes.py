"""The bridge alone, with a handler that blocks when it is told to."""

import asyncio
from threading import Event

import pytest
from django.http import HttpResponse, StreamingHttpResponse
from django.utils import translation

from accounts.routes import Lane, RawRequest
from config.server import lanes
from config.server.bridge import WsgiBridge
from games.live.address import seat_pass
from tests.tables import text_of

PATIENCE = 20


class Handler:
    def __init__(self, respond):
        self.respond, self.seen, self.release = respond, [], Event()

    def __call__(self, environ, start):
        self.seen.append(environ)
        if "block" in environ["QUERY_STRING"]:
            assert self.release.wait(PATIENCE)
        start("200 OK", [])
        return self.respond(environ)


class Request:
    def __init__(self, bridge, line, headers=(), reads=True):
        method, _, address = line.partition(" ")
        path, _, query = address.partition("?")
        scope = {"method": method, "path": path, "query_string": query.encode()}
        scope |= {"headers": headers, "server": ("localhost", 80), "client": None}
        scope |= {"scheme": "http", "http_version": "1.1"}
        self.inbox, self.body, self.reads = asyncio.Queue(), b"", reads
        self.inbox.put_nowait({"type": "http.request"})
        self.done = asyncio.create_task(bridge(scope, self.inbox.get, self._send))

    async def _send(self, message):
        self.body += message.get("body", b"")
        while self.body and not self.reads:
            await asyncio.sleep(0.01)

    def leave(self):
        self.reads = True
        self.inbox.put_nowait({"type": "http.disconnect"})


def run(scenario, respond=lambda environ: HttpResponse("ok")):
    handler = Handler(respond)
    try:
        asyncio.run(asyncio.wait_for(scenario(WsgiBridge(handler), handler), PATIENCE))
    finally:
        handler.release.set()


async def until(holds):
    while not holds():
        await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    "slow",
    [
        "POST /accounts/signup/?block",
        "POST /api/v1/tokens?block",
        "GET /accounts/data.json?block",
        "GET /accounts/data.json?part=1&block",
        "GET /lobby/?part=1&block",
        "GET /matches/a/review/?part=1&block",
    ],
)
def test_slow_work_holds_up_no_table_and_no_page(slow):
    async def scenario(bridge, handler):
        crowd = [Request(bridge, slow) for _ in range(8)]
        await until(lambda: handler.seen)
        for line in (
            "POST /matches/a/moves/?part=1",
            f"GET /matches/a/?part=1&version=1&seat={seat_pass('a', 1)}",
            "GET /history/",
        ):
            await Request(bridge, line).done
        assert len(handler.seen) == 1 + 3
        handler.release.set()
        await asyncio.gather(*(request.done for request in crowd))
        assert [request.body for request in crowd] == [b"ok"] * 8

    run(scenario)


@pytest.mark.parametrize(
    ("line", "handled"),
    [("POST /accounts/login/", 1), ("GET /lobby/", 1), ("POST /matches/a/moves/", 2)],
)
def test_waiting_work_is_dropped_with_its_client_unless_it_is_a_deed(line, handled):
    async def scenario(bridge, handler):
        method, path = line.split()
        threads = bridge.threads[lanes.choose(path, RawRequest(method, "part=1", b""))].threads
        ahead = [Request(bridge, f"{line}?part=1&block") for _ in range(threads)]
        await until(lambda: len(handler.seen) == threads)
        impatient = Request(bridge, f"{line}?part=1")
        impatient.leave()
        await asyncio.wait([impatient.done], timeout=PATIENCE if handled == 1 else 0.1)
        handler.release.set()
        await asyncio.gather(impatient.done, *(request.done for request in ahead))
        assert len(handler.seen) == threads - 1 + handled

    run(scenario)


def test_a_download_is_made_only_as_it_is_read_and_keeps_its_language():
    made = []

    def respond(environ):
        translation.activate(environ["QUERY_STRING"])
        return StreamingHttpResponse(
            made.append(1) or translation.get_language() for _ in range(50)
        )

    async def scenario(bridge, handler):
        stalled = Request(bridge, "GET /accounts/data.json?en", reads=False)
        both = [Request(bridge, f"GET /accounts/data.json?{language}") for language in ("it", "ko")]
        await asyncio.gather(*(request.done for request in both))
        assert [request.body for request in both] == [b"it" * 50, b"ko" * 50]
        assert len(made) == 101
        stalled.leave()
        await stalled.done
        assert len(made) <= 102

    run(scenario, respond)


@pytest.mark.parametrize("crowd", [True, False])
def test_a_full_lane_or_a_greedy_browser_is_refused_at_once(client, db, crowd):
    async def scenario(bridge, handler):
        for number in range(32 if crowd else 8):
            Request(
                bridge, "GET /accounts/data.json?block", [(b"cookie", b"%d" % (number * crowd))]
            )
        await Request(bridge, "GET /accounts/data.json", [(b"cookie", b"0")]).done
        assert [each["QUERY_STRING"] for each in handler.seen if "poison_crown.busy" in each] == [
            ""
        ]

    run(scenario)
    page = client.get("/accounts/data.json", **{"poison_crown.busy": True})
    assert (page.status_code, "Too many people" in text_of(page)) == (503, True)


def test_spectators_share_a_drawing_but_never_one_begun_before_they_asked():
    async def scenario(bridge, handler):
        line, cookie = "GET /matches/a/watch/?part=1&block", [(b"cookie", b"sessionid=x")]
        first = Request(bridge, line, cookie)
        await until(lambda: handler.seen)
        later = [Request(bridge, line, cookie) for _ in range(50)]
        await asyncio.sleep(0)
        handler.release.set()
        await asyncio.gather(first.done, *(request.done for request in later))
        assert (first.body, {request.body for request in later}) == (b"1", {b"2"})
        assert not any(environ["HTTP_COOKIE"] for environ in handler.seen)
        await Request(bridge, "GET /players/watch/", cookie).done
        assert handler.seen[-1]["HTTP_COOKIE"]

    drawings = iter(range(1, 100))
    run(scenario, lambda environ: HttpResponse(str(next(drawings))))


@pytest.mark.parametrize(
    ("line", "lane"),
    [
        ("POST /api/v1/matches/a/moves", Lane.TABLES),
        (f"GET /matches/a/?part=1&version=3&seat={seat_pass('a', 1)}", Lane.TABLES),
        ("GET /matches/a/?part=1&version=3&seat=a.1:forged", Lane.UPDATES),
        ("GET /matches/a/?part=1&version=3&hold=1", Lane.UPDATES),
        ("GET /matches/a/?part=1&follows=1", Lane.UPDATES),
        ("GET /accounts/login/", Lane.PAGES),
        ("POST /admin/login/", Lane.PASSWORDS),
        ("POST /admin/password_change/", Lane.PASSWORDS),
        ("POST /admin/accounts/user/add/", Lane.PASSWORDS),
        ("POST /admin/accounts/user/7/password/", Lane.PASSWORDS),
        ("POST /admin/games/match/ action=export_csv", Lane.DOWNLOADS),
        ("POST /admin/games/player/ action=deactivate", Lane.PAGES),
        ("GET /static/js/site.js", Lane.FILES),
        ("GET /nowhere", Lane.PAGES),
    ],
)
def test_each_route_has_its_lane(line, lane):
    method, address, *body = line.split()
    path, _, query = address.partition("?")
    assert lanes.choose(path, RawRequest(method, query, "".join(body).encode())) is lane


@pytest.mark.parametrize("short", [None, "GIVE_WAY_SECONDS", "MOST_DELAY_SECONDS"])
def test_a_page_waits_for_moves_but_is_never_starved(monkeypatch, short):
    async def scenario(bridge, handler):
        Request(bridge, "POST /matches/a/moves/?block")
        await until(lambda: handler.seen)
        page = Request(bridge, "GET /history/").done
        early, _waiting = await asyncio.wait([page], timeout=PATIENCE if short else 0.1)
        handler.release.set()
        await page
        assert bool(early) == bool(short)

    for limit in ("GIVE_WAY_SECONDS", "MOST_DELAY_SECONDS"):
        monkeypatch.setattr(lanes, limit, 0.01 if limit == short else 2 * PATIENCE)
    run(scenario)


@pytest.mark.parametrize(
    "crowd", ["GET /rooms/a/?block", "GET /rooms/a/?part=1&block", "GET /matches/{}/?block&line=a"]
)
def test_a_crowd_is_ahead_of_another_rooms_request_by_one_at_most(crowd):
    async def scenario(bridge, handler):
        requests = [Request(bridge, crowd.format(number)) for number in range(50)]
        await until(lambda: handler.seen)
        requests.append(Request(bridge, "GET /rooms/b/" + "?part=1" * ("part" in crowd)))
        # The updates' lane has one thread, so there it can only join the queue.
        await (asyncio.sleep(0.05) if "part" in crowd else requests[-1].done)
        handler.release.set()
        await asyncio.gather(*(request.done for request in requests))
        assert [each["PATH_INFO"] for each in handler.seen].index("/rooms/b/") == 1
        assert len(handler.seen) == 51

    run(scenario)


def test_one_slow_page_does_not_hold_up_the_same_page_for_others():
    async def scenario(bridge, handler):
        slow = Request(bridge, "GET /history/?block")
        await Request(bridge, "GET /history/").done
        assert not slow.done.done()

    run(scenario)
