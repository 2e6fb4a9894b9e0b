"""What a Django developer types works, or says what to use."""

import os
import shutil
import subprocess
import sys
import time

import pytest
import requests

from tests.live.test_sockets import hear, socket_to
from tests.sites import ROOT, Site


@pytest.mark.drill
def test_runserver_has_sockets_and_starts_again_when_a_template_changes(tmp_path):
    checkout = tmp_path / "checkout"
    for name in ("accounts", "config", "games", "templates"):
        shutil.copytree(ROOT / name, checkout / name)
    manage = shutil.copy(ROOT / "manage.py", checkout)
    with Site(tmp_path / "data") as site:
        site.prepare().launch([sys.executable, manage, "runserver", str(site.port)])
        with socket_to(site, "lobby=1") as lobby:
            site.join("ann").post("/challenges", game="pizza", lobby=True)
            assert hear(lobby, "lobby")
        page, give_up = checkout / "templates/parts/_who_beats_whom.html", time.monotonic() + 60
        page.write_text("Changed by hand")
        while "Changed by hand" not in text_at(f"{site.url}/rules/"):
            assert time.monotonic() < give_up, site.log.read_text()
            if "is at" not in site.log.read_text().partition("is at")[2]:
                # The reloader may not have taken its first look yet.
                os.utime(page)
            time.sleep(0.5)


def text_at(url):
    try:
        return requests.get(url, timeout=60).text
    except requests.ConnectionError:
        return ""


def test_the_test_command_runs_pytest_and_leaves_the_data_folder_alone(site):
    finished = site.run("test", "tests/rules/test_glicko.py", "-p", "no:cacheprovider")
    assert (" passed" in finished.stdout, "tests.settings" in finished.stdout) == (True, True)
    assert (finished.returncode, site.data_dir.exists()) == (0, False)


def test_collectstatic_and_makemessages_say_what_to_do(site):
    collected = site.run("collectstatic", "--noinput")
    assert (collected.returncode, "nothing to collect" in collected.stdout) == (0, True)
    assert "Run make messages" in site.run("makemessages", "-l", "it").stderr


def test_a_wrong_host_is_logged_with_the_variable_to_set(client, db, caplog):
    assert client.get("/", headers={"Host": "club-pc.local"}).status_code == 400
    assert ("set SITE_URL" in caplog.text, "ALLOWED_HOSTS" in caplog.text) == (True, False)


def test_the_benchmark_starts_without_any_settings(site):
    asked = [sys.executable, "-m", "tests.benchmarks", "--help"]
    assert b"--rounds" in subprocess.check_output(asked, cwd=ROOT, env=site.env)
