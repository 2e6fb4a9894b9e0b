import re
import resource
import signal
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest
import requests
from django.core.handlers.wsgi import WSGIRequest

from config.server.bridge import wsgi_environ
from tests.live.test_sockets import socket_to
from tests.sites import PASSWORD, ROOT

# On a signal, this closes the listening socket as Python's event loop on Windows may.
LOSES_ITS_SOCKET = """
import asyncio, signal, sys
sys.modules["uvloop"], start = None, asyncio.SelectorEventLoop._start_serving
def start_serving(loop, protocol, listener, *rest):
    start(loop, protocol, listener, *rest)
    loop.add_signal_handler(signal.SIGUSR1, loop._stop_serving, listener)
asyncio.SelectorEventLoop._start_serving = start_serving
from config.cli import main; main()
"""


def one_line(finished):
    assert finished.returncode == 1
    (line,) = (each for each in finished.stderr.splitlines() if not each.startswith("Using the "))
    return line


@pytest.mark.quick
def test_a_first_start_needs_nothing_and_a_restart_loses_nothing(site):
    player = site.first_start().join("ann")
    match = player.post("/pizza", opponent="easy")
    assert f"is at {site.url}/" in site.log.read_text()
    assert (
        requests.get(f"{site.url}/static/css/base/tokens.css").headers["Content-Encoding"] == "gzip"
    )
    key = (site.data_dir / "secret_key").read_text()
    assert (site.data_dir / "secret_key").stat().st_mode & 0o077 == 0
    site.stop()
    site.start()
    assert player.get(f"/matches/{match['id']}") == match
    assert (site.data_dir / "secret_key").read_text() == key


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.drill
def test_a_taken_port_gets_one_line(site, workers):
    site.start("--workers", workers)
    assert f"Port {site.port} is taken" in one_line(site.run("serve", "--workers", workers))


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"DATA_DIR": str(ROOT / "README.md" / "data")}, "Cannot write to the data folder"),
        ({"SITE_URL": "games.example.org"}, "SITE_URL must be"),
        ({"TRUSTED_PROXIES": "caddy"}, "TRUSTED_PROXIES takes"),
        ({"DATABASE_URL": "mysql://x"}, "DATABASE_URL must"),
    ],
)
def test_a_bad_setting_gets_one_line(site, variables, cause):
    site.env |= variables
    assert cause in one_line(site.run("serve"))


@pytest.mark.drill
def test_the_first_admin_can_be_made_before_the_first_start(site):
    site.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    assert (
        site.run(
            "createsuperuser", "--noinput", "--username", "host", "--email", "h@example.org"
        ).returncode
        == 0
    )
    page = site.start().submit("/admin/login/", {"username": "host", "password": PASSWORD})
    assert page.url == f"{site.url}/admin/"


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.drill
def test_ctrl_c_stops_cleanly_with_sockets_open(site, workers):
    site.start("--workers", workers)
    with ExitStack() as stack:
        for _ in range(10):
            stack.enter_context(socket_to(site, "lobby=1"))
        assert site.stop() == 0
    assert "Traceback" not in site.log.read_text()


@pytest.mark.drill
def test_a_server_whose_socket_has_closed_listens_again(site):
    site.command, site.env["PYTHONPATH"] = (sys.executable, "-c", LOSES_ITS_SOCKET), str(ROOT)
    site.start()
    for times in (1, 2):
        site.process.send_signal(signal.SIGUSR1)
        give_up = time.monotonic() + 30
        while site.log.read_text().count("is open again") < times:
            assert time.monotonic() < give_up, site.log.read_text()
            time.sleep(0.1)
        assert requests.get(f"{site.url}/healthz", timeout=20).ok
    assert (site.stop(), "Traceback" in site.log.read_text()) == (0, False)


@pytest.mark.parametrize("ends", [{}, {"server": None, "client": None}])
def test_a_server_on_a_unix_socket_need_name_neither_end(ends):
    scope = {"method": "GET", "path": "/", "query_string": b"", "http_version": "1.1"}
    scope |= {"scheme": "http", "headers": [(b"host", b"localhost:8080")], **ends}
    assert WSGIRequest(wsgi_environ(scope, b"")).build_absolute_uri() == "http://localhost:8080/"


@pytest.mark.drill
def test_downtime_is_charged_to_nobody(site):
    one, other = site.start().join("one"), site.join("other")
    match = one.meet(other, seconds_per_move=5)
    time.sleep(0.6)
    site.kill()
    time.sleep(5)
    site.start()
    after = one.get(f"/matches/{match['id']}")
    assert after["status"] == "active"
    assert (
        datetime.fromisoformat(match["deadline"])
        < datetime.now(UTC)
        < datetime.fromisoformat(after["deadline"])
    )


@pytest.mark.drill
def test_thirty_pupils_behind_one_address_sign_up_and_play_at_once(site):
    def pupil(number):
        player = site.join(f"pupil{number}")
        match = player.post("/pizza", opponent="easy")
        while match["legal"]:
            match = player.post(
                f"/matches/{match['id']}/moves", turn=match["turn"], action=match["legal"][0]
            )
        return match["status"]

    site.start()
    with ThreadPoolExecutor(30) as pool:
        assert list(pool.map(pupil, range(30))) == ["finished"] * 30


def test_big_bodies_are_refused_and_stalled_ones_block_nobody(site):
    site.start()
    head = "POST /api/v1/tokens HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n"
    with ExitStack() as stack:
        for length in [100] * 20 + [10**9]:
            upload = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 20))
            upload.sendall(head.format(length).encode())
        assert upload.recv(100).startswith(b"HTTP/1.1 413")
        assert requests.get(f"{site.url}/healthz", timeout=20).ok
    chunks = (b"x" * 10_000 for _ in range(7))
    assert requests.post(f"{site.url}/api/v1/tokens", data=chunks).json()["code"] == "too_large"


@pytest.mark.parametrize(
    ("proxies", "status"),
    [("", 429), ("127.0.0.1", 401), ("localhost", 401), ("127.0.0.2/30", 401)],
)
@pytest.mark.drill
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(site, proxies, status):
    site.env["TRUSTED_PROXIES"] = proxies
    site.start()
    for guess in range(9):
        answer = requests.post(
            f"{site.url}/api/v1/tokens",
            json={"username": "ann", "password": "wrong"},
            headers={"X-Forwarded-For": f"127.0.9.9, 127.0.1.{guess}"},
        )
    assert answer.status_code == status


def test_the_docs_explain_every_deploy_warning(site):
    site.env["SITE_URL"] = "https://games.example.org"
    checked = site.run("check", "--deploy")
    warnings = [
        word.strip("()") for word in checked.stderr.split() if word.startswith("(security.")
    ]
    assert (checked.returncode, warnings) == (
        0,
        ["security.W005", "security.W008", "security.W021"],
    )
    reference = (ROOT / "docs/hosting-reference.md").read_text("utf-8")
    assert all(warning in reference for warning in warnings)


def test_errors_are_logged_with_debug_off(site):
    site.start()
    with closing(sqlite3.connect(site.data_dir / "poison-crown.sqlite3")) as database:
        database.execute("DROP TABLE games_standing")
    page = requests.get(f"{site.url}/leaderboard/")
    assert (page.status_code, "games_standing" in page.text) == (503, False)
    assert "no such table: games_standing" in site.log.read_text()


@pytest.mark.drill
def test_a_full_disk_gives_an_error_and_no_half_written_move(site):
    player = site.start().join("ann")
    site.stop()
    # No file may grow past this, which is what a full disk looks like from inside.
    room = (site.data_dir / "poison-crown.sqlite3").stat().st_size + 100_000
    site.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    match = player.post("/pizza", opponent="hotseat", pile=100)
    for _ in range(60):
        move = {"turn": match["turn"], "action": match["legal"][0]}
        answer = player.send("POST", f"/matches/{match['id']}/moves", move)
        if not answer.ok:
            break
        match = answer.json()
    assert (answer.status_code, answer.json()["code"]) == (503, "storage_unavailable")
    site.kill()
    site.start()
    assert player.get(f"/matches/{match['id']}") == match
    assert site.run("audit").returncode == 0


def test_a_page_names_its_static_files_so_that_a_browser_asks_for_each_once(client, db):
    script = re.search(r'src="(/static/v-\w+/js/)site.js"', client.get("/").text)[1]
    kept = [
        "immutable" in client.get(f"{folder}live.js")["Cache-Control"]
        for folder in (script, "/static/v-older/js/", "/static/js/")
    ]
    assert kept == [True, False, False]
