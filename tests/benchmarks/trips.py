"""What a tap costs in round trips, in real browsers behind a relay that adds 0.4 seconds to each.

`trips` runs from a tap to the rival's table, over at least 15 pizza moves. It is the mean with
sockets or with sockets blocked, whichever is worse. `deal_trips` runs from Deal to a playable hand,
and is the mean of ten bets made at the table.
"""

from statistics import mean

from playwright.sync_api import sync_playwright

from tests.browser.engines import launch_chromium
from tests.browser.network import Network
from tests.browser.visitor import LEGAL, Visitor
from tests.sites import Site

ROUND_TRIP = 0.4
MOVES, DEALS = 15, 10
STOPWATCH = """
addEventListener("click", () => window.tapped = Date.now(), true);
new MutationObserver(() => window.shown = Date.now())
  .observe(document, { subtree: true, attributeFilter: ["data-version"] });
new MutationObserver(() => {
  const hand = document.querySelector("#table:not([aria-busy]) .hand button");
  window.playable = hand && (window.playable ?? Date.now());
}).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
"""


def _on_a_slow_line(browser, site, name):
    network = Network(site.port)
    network.fate, network.socket_fate = (lambda head: ROUND_TRIP), (lambda: ROUND_TRIP / 2)
    visitor = Visitor(browser, site, name, network).arrive()
    visitor.context.add_init_script(STOPWATCH)
    return visitor


def _timed_move(pair):
    for visitor in pair:
        visitor.settle()
    mover, rival = pair if pair[0].page.locator(LEGAL).count() else pair[::-1]
    # Nobody answers before they have read the table.
    mover.page.wait_for_timeout(1000)
    mover.play()
    version = mover.page.get_attribute("#table", "data-version")
    rival.page.wait_for_selector(f"#table[data-version='{version}']")
    return (rival.page.evaluate("shown") - mover.page.evaluate("tapped")) / 1000 / ROUND_TRIP


def _mean_trips(pair):
    trips = []
    while len(trips) < MOVES:
        code = pair[0].api.meet(pair[1].api, seconds_per_move=120)["id"]
        for visitor in pair:
            visitor.page.goto(f"/matches/{code}/")
        while not pair[0].finished:
            trips.append(_timed_move(pair))
    print(
        f"Round trips: {mean(trips):.2f}, worst {max(trips):.2f}, in {len(trips)} moves", flush=True
    )
    return mean(trips)


def _timed_deal(player):
    player.settle()
    player.page.wait_for_timeout(1000)
    player.play("king")
    player.page.wait_for_timeout(1000)
    player.page.click("#deal")
    player.page.wait_for_selector(f"#table:not([aria-busy]) {LEGAL}")
    return player.page.evaluate("playable - tapped") / 1000 / ROUND_TRIP


def _mean_deal_trips(player):
    trips = []
    while len(trips) < DEALS:
        player.sit_down()
        player.page.click("#deal")
        trips += [_timed_deal(player), _timed_deal(player)]
        player.api.post(f"/matches/{player.page.get_attribute('#table', 'data-match')}/resign")
    print(f"Round trips to a hand: {mean(trips):.2f}, worst {max(trips):.2f}", flush=True)
    return mean(trips)


def measure(folder):
    with Site(folder / "trips", RATE_LIMITS="off") as site, sync_playwright() as playwright:
        site.start()
        browser = launch_chromium(playwright)
        pair = [_on_a_slow_line(browser, site, name) for name in ("first", "second")]
        with_sockets, deal_trips = _mean_trips(pair), _mean_deal_trips(pair[0])
        for visitor in pair:
            visitor.network.fate = lambda head: "reset" if b" /live/" in head else ROUND_TRIP
        without = _mean_trips(pair)
        for visitor in pair:
            visitor.leave()
    return {"trips": max(with_sockets, without), "deal_trips": deal_trips}
