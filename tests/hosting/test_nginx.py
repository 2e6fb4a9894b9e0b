"""The site behind the nginx settings that the manual gives."""

import re
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.live.test_held import waiting_table
from tests.live.test_sockets import hear, socket_to
from tests.programs import installed
from tests.sites import ROOT, Site

pytestmark = pytest.mark.drill

AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {temporary_folders}
    server {{
        listen 127.0.0.1:{port};
        {location}
    }}
}}
"""


@pytest.fixture
def proxy(tmp_path):
    nginx = installed("nginx was not found: install it.", "nginx", "/usr/sbin/nginx")
    location = re.search("```nginx(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    with (
        Site(tmp_path / "proxy") as proxy,
        Site(tmp_path / "data", SITE_URL=proxy.url, TRUSTED_PROXIES="127.0.0.1") as site,
    ):
        site.start("--workers", 2)
        (tmp_path / "nginx.conf").write_text(
            AROUND.format(
                temporary_folders=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
                port=proxy.port,
                location=location.replace("http://127.0.0.1:8000", site.url),
            )
        )
        yield proxy.launch([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])


def test_forms_sockets_and_held_requests_pass_through(proxy):
    path, browser, mover, match = waiting_table(proxy)
    code = match["id"]
    with ThreadPoolExecutor(1) as pool, socket_to(proxy, f"match={code}", origin=proxy.url) as live:
        held = pool.submit(browser.get, proxy.url + path, timeout=30)
        assert not wait([held], timeout=0.5).done
        version = mover.move(code)["version"]
        assert f'data-version="{version}"' in held.result().text
        assert hear(live, "match")["version"] == version
