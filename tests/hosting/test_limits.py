"""What a client can make a real server hold, and requests that no browser would send."""

import socket
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.live.test_sockets import hear, socket_to
from tests.sites import ROOT, Site

pytestmark = pytest.mark.drill

SMALL_LIMITS = (
    "import django; django.setup(); import games.live.sockets as c, config.server.limits as p;"
    "c.SOCKETS_PER_ADDRESS = 3; p.HEAD_SECONDS = p.UNREAD_SECONDS = 1;"
    "from config.cli import main; main()"
)
GET = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
UPGRADE = (
    b"GET /live/?lobby=1 HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
    b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
STYLES = "/static/css/base/tokens.css"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Site(
        tmp_path_factory.mktemp("limits") / "data",
        (sys.executable, "-c", SMALL_LIMITS),
        DJANGO_SETTINGS_MODULE="config.settings",
        TRUSTED_PROXIES="127.0.0.1",
        PYTHONPATH=str(ROOT),
    ) as site:
        yield site.start()


@pytest.fixture
def served(running):
    before = len(running.log.read_text())
    yield running
    assert requests.get(f"{running.url}/healthz", timeout=20).ok
    assert "Traceback" not in running.log.read_text()[before:]


@contextmanager
def wire(site):
    with socket.create_connection(("127.0.0.1", site.port), 15) as line:
        yield line


def all_of(line):
    return b"".join(iter(lambda: line.recv(65536), b""))


def keep_sending(line, data, times, pause=0):
    for _ in range(times):
        line.sendall(data)
        time.sleep(pause)


@pytest.mark.parametrize(
    "head",
    [GET + b"X: " + b"a" * 70_000, GET + b"X: a\r\n" * 12_000, b"GET /" + b"a" * 70_000],
    ids=["one header", "many headers", "address"],
)
def test_a_long_head_is_refused_before_it_ends(served, head):
    with wire(served) as line:
        line.sendall(head)
        assert all_of(line).startswith(b"HTTP/1.1 431")


def test_the_limit_is_on_each_head_and_not_on_bodies_or_connections(served):
    with requests.Session() as browser:
        for _ in range(3):
            answer = browser.post(
                f"{served.url}/api/v1/tokens", b" " * 60_000, headers={"X": "a" * 60_000}
            )
            assert answer.status_code in (400, 422)


def test_an_endless_trailer_is_cut_off(served):
    with wire(served) as line:
        line.sendall(GET + b"Transfer-Encoding: chunked\r\n\r\n0\r\nX: ")
        with pytest.raises(ConnectionError):
            keep_sending(line, b"a" * 2**20, 32)


@pytest.mark.parametrize("earlier", [b"", GET + b"\r\n"], ids=["first", "second"])
def test_a_half_sent_head_is_refused(served, earlier):
    with wire(served) as line:
        if earlier:
            line.sendall(earlier)
            assert line.recv(65536).startswith(b"HTTP/1.1 200")
        line.sendall(GET)
        assert b"HTTP/1.1 408" in all_of(line)


def test_a_silent_connection_is_closed(served):
    with wire(served) as line:
        assert all_of(line) == b""


def test_dripping_buys_no_time(served):
    with wire(served) as line:
        line.sendall(GET + b"X: ")
        with pytest.raises(ConnectionError):
            keep_sending(line, b"a", 100, pause=0.1)


def test_requests_cannot_pile_up_on_one_connection(served):
    with wire(served) as line, pytest.raises(ConnectionError):
        keep_sending(line, (GET + b"\r\n") * 500, 20, pause=0.1)


def test_a_client_that_reads_no_answer_is_cut_off(served):
    big = b"GET /static/admin/js/vendor/xregexp/xregexp.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with wire(served) as line:
        line.sendall(big * 90)
        time.sleep(5)
        line.settimeout(5)
        assert 0 < all_of(line).count(b"HTTP/1.1 200") < 90


@pytest.mark.parametrize(
    ("first", "frames"),
    [(b"", (b"\x89\xfd" + bytes(4 + 125)) * 50), (b"\x01\x80" + bytes(4), b"\0\x80\0\0\0\0" * 100)],
    ids=["pings", "empty fragments"],
)
def test_a_socket_that_only_sends_is_cut_off(served, first, frames):
    with wire(served) as line:
        line.sendall(UPGRADE)
        assert line.recv(65536).startswith(b"HTTP/1.1 101")
        line.sendall(first)
        with pytest.raises(ConnectionError):
            keep_sending(line, frames, 25, pause=0.1)


def test_a_socket_outlives_the_deadline_for_a_head(served):
    with socket_to(served, "lobby=1") as live:
        time.sleep(1.5)
        live.send("ping")
        assert hear(live, "pong")
        live.send("a" * 2000)
        with pytest.raises(ConnectionClosed):
            hear(live, "pong")


def test_one_ipv6_home_is_one_address_for_sockets(served):
    def socket_from(address):
        return socket_to(served, "lobby=1", additional_headers={"X-Forwarded-For": address})

    with ExitStack() as stack:
        for address in ("2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"):
            stack.enter_context(socket_from(address))
        with pytest.raises(InvalidStatus, match="429"), socket_from("2001:db8::4"):
            pass


@pytest.mark.parametrize("origin", ["http://[", "http://[x]", "//[", "null"])
def test_a_form_from_a_nonsense_origin_is_refused(served, origin):
    answer = requests.post(f"{served.url}/accounts/login/", headers={"Origin": origin})
    assert (answer.status_code, "This form has expired" in answer.text) == (403, True)


@pytest.mark.parametrize("path", ["/leaderboard/", "/api/v1/leaderboard"])
@pytest.mark.parametrize(
    "charset",
    [
        "*=boundary='en'%41",
        "=euc-kr",
        "=hex",
        "=idna",
        "=undefined",
        "=utf-7",
        "=unicode_escape",
        "*=nope''%41",
        "*=utf-8''%00",
    ],
)
def test_whatever_charset_is_named_the_text_is_utf_8(served, path, charset):
    headers = {"Content-Type": f"text/plain; charset{charset}"}
    answers = (requests.get(f"{served.url}{path}?board=pizza", headers=h) for h in (headers, {}))
    named, plain = ((a.status_code, "Nobody is here yet. To get on it" in a.text) for a in answers)
    assert (named, named[0]) == (plain, 200)


@pytest.mark.parametrize("codec", ["nope", "hex"])
def test_a_codec_in_a_part_of_a_form_is_refused(served, codec):
    part = f"--b\r\nContent-Disposition: form-data; name*={codec}''%41\r\n\r\nx\r\n--b--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=b", "Cookie": f"csrftoken={'a' * 32}"}
    answer = requests.post(f"{served.url}/accounts/login/", part, headers=headers)
    assert answer.status_code in (400, 403)


def test_a_null_in_the_session_cookie_is_a_plain_visit(client, db):
    page = client.get("/", HTTP_COOKIE='sessionid="abcdefgh\\000ijk"')
    assert (page.status_code, page.cookies["sessionid"].value) == (200, "")


def test_a_form_too_large_gets_the_page_and_a_script_gets_json(served):
    form, url = {"username": "a" * 70_000}, f"{served.url}/accounts/login/"
    page = requests.post(url, form, headers={"Accept-Language": "it"})
    assert (page.status_code, '<html lang="it"' in page.text) == (413, True)
    for answer in (
        requests.post(url, form, headers={"HX-Request": "true"}),
        requests.post(f"{served.url}/api/v1/tokens", form),
    ):
        assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


@pytest.mark.parametrize("path", [STYLES, STYLES.replace("/css", "/v-older/css")])
def test_only_a_whole_static_file_is_gzipped(served, path):
    whole = requests.get(served.url + path)
    same, part, beyond = (
        requests.get(served.url + path, headers=headers)
        for headers in (
            {"If-Modified-Since": whole.headers["Last-Modified"]},
            {"Range": "bytes=0-299"},
            {"Range": "bytes=9999999-"},
        )
    )
    assert [
        (each.status_code, each.headers.get("Content-Encoding"))
        for each in (whole, same, part, beyond)
    ] == [(200, "gzip"), (304, None), (206, None), (416, None)]
    assert part.content == whole.content[:300]
