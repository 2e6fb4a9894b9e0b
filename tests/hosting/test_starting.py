import os
import re
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import StringIO
from pathlib import Path

import pytest
import requests
from django.core.management import call_command

from config import data_dir, keys
from config.server import workers
from tests.sites import PASSWORD, Site


def printed_address(site):
    for _ in range(900):
        if found := re.search(r"is at (\S+)", site.log.read_text()):
            return found[1]
        time.sleep(0.1)
    raise AssertionError(site.log.read_text())


def workers_of(site):
    pid = site.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return {int(c) for c in children if b"spawn_main" in Path(f"/proc/{c}/cmdline").read_bytes()}


@pytest.mark.parametrize(("host", "own"), [("0.0.0.0", "127.0.0.1"), ("::", "[::1]")])
@pytest.mark.drill
def test_every_address_serves_the_printed_one_and_any_name(site, host, own):
    if host == "::":
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            pytest.skip("no IPv6")
    site.url = f"http://{own}:{site.port}"
    site.start("--host", host)
    assert printed_address(site) == f"{site.url}/"
    assert requests.get(site.url, headers={"Host": "club-pc.local"}, timeout=30).ok


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.drill
def test_killed_workers_are_replaced(site):
    player = site.start("--workers", 2).join("ann")
    match = player.post("/pizza", opponent="easy")
    killed = workers_of(site)
    assert len(killed) == 2
    for pid in killed:
        os.kill(pid, signal.SIGKILL)
    for _ in range(300):
        with suppress(OSError):
            if len(workers_of(site) - killed) == 2:
                break
        time.sleep(0.1)
    assert len(workers_of(site) - killed) == 2
    for _ in range(10):
        player.http.close()
        assert player.get(f"/matches/{match['id']}") == match


@pytest.mark.drill
def test_two_first_starts_on_one_folder_both_work(site):
    with Site(site.data_dir) as twin, ThreadPoolExecutor(2) as pool:
        list(pool.map(Site.first_start, (site, twin)))
        site.join("ann")
        assert twin.caller("ann").get("/me")
        assert "Traceback" not in site.log.read_text() + twin.log.read_text()


def test_an_admin_can_be_made_during_the_first_start(site):
    site.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    with ThreadPoolExecutor(1) as pool:
        made = pool.submit(site.run, "createsuperuser", "--noinput", "--username=boss", "--email=")
        site.first_start()
    assert made.result().returncode == 0, made.result().stderr
    assert site.caller("boss").get("/me")


def test_windows_gets_one_worker_and_a_line(monkeypatch):
    def listen(host, port, count):
        raise SystemExit(count)

    said = StringIO()
    monkeypatch.setattr(workers, "listen", listen)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        with pytest.raises(SystemExit, match=r"^1$"):
            call_command("serve", "--workers", "2", stdout=said)
    assert "on Windows, so one serves alone" in said.getvalue()


def test_a_first_start_keeps_the_key_that_another_is_making(
    transactional_db, tmp_path, monkeypatch, settings
):
    monkeypatch.setenv("DATA_DIR", str(tmp_path))
    settings.DATA_DIR, settings.SECRET_KEY = tmp_path, "its own"
    with ThreadPoolExecutor(1) as pool:
        with data_dir.lock():
            second = pool.submit(keys.settle)
            with pytest.raises(TimeoutError):
                second.result(0.5)
            data_dir.store_key("the first")
        second.result(20)
    assert (data_dir.stored_key(), settings.SECRET_KEY) == ("the first", "the first")


@pytest.mark.parametrize(
    ("command", "said"), [("backup", "nothing to back"), ("serve", "Cannot write")]
)
def test_only_a_backup_is_let_into_a_read_only_folder(site, tmp_path, command, said):
    site.data_dir.mkdir()
    # Root may write anywhere.
    read_only = "import os, config.cli; os.access = lambda *asked: False; config.cli.main()"
    site.command = (sys.executable, "-c", read_only)
    assert said in site.run(command, *[tmp_path / "site.zip"] * (command == "backup")).stderr
