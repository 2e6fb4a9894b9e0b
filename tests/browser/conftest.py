import os
from contextlib import nullcontext
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.engines import launch_chromium
from tests.browser.network import Network
from tests.browser.visitor import Visitor
from tests.sites import Site, empty_postgres

_names = (f"guest{n}" for n in count())


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def shared_site(browser, tmp_path_factory):
    with (
        empty_postgres() if os.environ.get("DATABASE_URL") else nullcontext() as url,
        Site(tmp_path_factory.mktemp("browser") / "data", RATE_LIMITS="off") as site,
    ):
        site.env |= {"DATABASE_URL": url} if url else {}
        yield site.start("--workers", 2 if os.environ.get("DRILLS") else 1)


@pytest.fixture
def served(request, browser, tmp_path):
    """The site that the browser tests share, or an empty one for a test marked `own_site`."""
    if request.node.get_closest_marker("own_site"):
        with Site(tmp_path / "data", RATE_LIMITS="off") as site:
            yield site.start()
    else:
        yield request.getfixturevalue("shared_site")


@pytest.fixture
def visit(browser, served):
    """Opens a new browser profile. Afterwards none may have logged an error or left the site."""
    visitors = []

    def visit(*, signed_up=True, poor_network=False, **options):
        network = Network(served.port) if poor_network else None
        visitors.append(Visitor(browser, served, next(_names), network, **options))
        return visitors[-1].arrive() if signed_up else visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.leave()
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest.fixture
def rival(served):
    """Another player, who acts through the API."""
    return served.join(next(_names))
