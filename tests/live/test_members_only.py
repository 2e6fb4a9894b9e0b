import re

import pytest
import requests
from websockets.exceptions import InvalidStatus

from tests.live.test_sockets import socket_to
from tests.sites import PASSWORD

CLOSE_THE_SITE = """
from games.models import SiteSettings
SiteSettings.objects.create(pk=1, members_only=True)
"""


def test_on_a_site_for_members_a_socket_needs_a_pass_or_a_token(site):
    site.run("migrate")
    site.run("shell", "--command", CLOSE_THE_SITE).check_returncode()
    ann, browser = site.start().join("ann"), requests.Session()
    page = site.submit("/accounts/login/", {"username": "ann", "password": PASSWORD}, browser)
    player_pass = re.search(r'data-player="([^"]+)"', page.text)[1]

    def answer(query="", **headers):
        with socket_to(site, f"lobby=1{query}", additional_headers=headers) as socket:
            socket.send("ping")
            return socket.recv(10)

    assert "pong" in answer(f"&player={player_pass}")
    assert "pong" in answer(Authorization=f"Bearer {ann.token}")
    for query, headers in [("", {}), ("&player=1:x", {}), ("", {"Authorization": "Bearer x"})]:
        with pytest.raises(InvalidStatus, match="403"):
            answer(query, **headers)
