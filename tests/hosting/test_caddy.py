"""The site behind Caddy, started with the manual's own lines."""

import re
import ssl
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
import requests
from websockets.sync.client import connect

from tests.live.test_held import waiting_table
from tests.live.test_sockets import hear
from tests.programs import installed
from tests.sites import ROOT, Site

pytestmark = pytest.mark.drill

# Caddy signs its own certificate, leaves the system's trust store alone, and opens only one port.
KEPT_LOCAL = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""
CERTIFICATE = "caddy/pki/authorities/local/root.crt"


@pytest.fixture
def proxy(tmp_path, site, monkeypatch):
    caddy = installed("Caddy was not found: install it.", "caddy")
    own_folders = {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with Site(tmp_path / "proxy", (caddy,), **own_folders) as proxy:
        proxy.url = f"https://localhost:{proxy.port}"
        recipe = (
            (ROOT / "docs/hosting.md")
            .read_text("utf-8")
            .partition("apt install caddy")[2]
            .replace("games.example.org", f"localhost:{proxy.port}")
            .replace("127.0.0.1:8000", f"127.0.0.1:{site.port}")
        )
        lines = re.search("printf '(.*?)'", recipe)[1].replace(r"\n", "\n")
        (tmp_path / "Caddyfile").write_text(KEPT_LOCAL + lines)
        site.start(*re.search('ARGS="(--public .* --workers 2)"', recipe)[1].split())
        # This also makes the certificate, which a client needs before its first request.
        proxy.run("validate", "--config", "Caddyfile").check_returncode()
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / CERTIFICATE))
        yield proxy.launch([caddy, "run", "--config", "Caddyfile"])


def test_a_live_game_is_played_to_its_end(proxy, site, tmp_path):
    assert f"is at {proxy.url}/\nIt listens on 127.0.0.1" in site.log.read_text()
    # Only a request that a trusted proxy marks as https gets this header.
    assert "Strict-Transport-Security" in requests.get(proxy.url, timeout=30).headers
    path, browser, mover, match = waiting_table(proxy)
    code, players = match["id"], [proxy.caller("one"), proxy.caller("other")]
    assert mover.post("/challenges", game="pizza")["url"].startswith(f"{proxy.url}/")
    address = f"wss://localhost:{proxy.port}/live/?match={code}"
    trust = ssl.create_default_context(cafile=tmp_path / CERTIFICATE)
    with (
        ThreadPoolExecutor(1) as pool,
        connect(address, ssl=trust, origin=proxy.url, proxy=None) as live,
    ):
        held = pool.submit(browser.get, proxy.url + path, timeout=30)
        assert not wait([held], timeout=0.5).done
        match = mover.move(code)
        assert f'data-version="{match["version"]}"' in held.result().text
        assert hear(live, "match")["version"] == match["version"]
        while match["status"] == "active":
            match = next(one for one in players if one.get(f"/matches/{code}")["legal"]).move(code)
            assert hear(live, "match")["version"] == match["version"]
    assert (match["status"], "Traceback" in site.log.read_text()) == ("finished", False)
