"""What a change in the lobby costs the server for each page that is open in Chromium, in API moves.

The figure is the median of nine rounds, each of ten changes, with the API move measured just before
and just after. It includes the change itself, and the worker's idle time between two changes.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

import uvloop
from playwright.sync_api import sync_playwright

from tests.benchmarks import load, ours
from tests.benchmarks.costs import ROUNDS, cpu_ms
from tests.browser.engines import launch_chromium
from tests.sites import Caller, Site

LISTED, PAGES, CHANGES = 20, 12, 10
TERMS = {"game": "pizza", "rated": True, "lobby": True}


def _page_of(browser, site, person):
    context = browser.new_context()
    context.add_cookies([{"name": "sessionid", "value": person.login, "url": site.url}])
    page = context.new_page()
    page.goto(f"{site.url}/lobby/")
    return page


def _cost_of_a_change(site, pages, changer):
    before = cpu_ms(site)
    for _ in range(CHANGES // 2):
        code = changer.post("/challenges", **TERMS)["id"]
        for page in pages:
            page.wait_for_selector(f"#row-{code}")
        changer.post(f"/challenges/{code}/withdraw")
        for page in pages:
            page.wait_for_selector(f"#row-{code}", state="detached")
    return (cpu_ms(site) - before) / CHANGES / PAGES


def _api_move(site, players):
    playing = load.flat_out(ours.dealer(site, players), 1, partial(cpu_ms, site))
    # Playwright has this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(uvloop.run, playing).result().cpu_ms


def measure(folder):
    with Site(folder / "lobby", RATE_LIMITS="off") as site, sync_playwright() as playwright:
        changer, *people = ours.enrol(site.start(), 1 + LISTED + 2 * load.TABLES)
        listed, players = people[:LISTED], people[LISTED:]
        for person in listed:
            Caller(site.url, person.token).post("/challenges", **TERMS)
        browser, costs = launch_chromium(playwright), []
        for _ in range(ROUNDS + 1):
            # The pages are closed for the API's games, since each of those changes the lobby too.
            before = _api_move(site, players)
            pages = [_page_of(browser, site, person) for person in listed[:PAGES]]
            page = _cost_of_a_change(site, pages, Caller(site.url, changer.token))
            for context in browser.contexts:
                context.close()
            api = (before + _api_move(site, players)) / 2
            print(f"CPU ms: API move {api:.2f}, lobby page {page:.2f}", flush=True)
            costs.append(page / api)
    # The first round only warms up.
    return {"lobby_cost": median(costs[1:])}
