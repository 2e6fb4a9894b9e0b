"""One person at one browser."""

from functools import cached_property
from time import monotonic

import requests
from playwright.sync_api import expect

from tests.sites import PASSWORD

PHONE = {"width": 360, "height": 640}
LEGAL = ".moves button:not([aria-disabled])"
OFFLINE = ("net::ERR_", "WebSocket connection", "htmx:", "502", "503")
DOUBLE_TAP_MS = 500
# A button that has just taken another's place takes no press.
REACTION_MS = 700
IS_FOLLOWING = """async () => {
    const socket = new URL("socket.js", document.querySelector("[src$='/js/site.js']").src);
    const asked = performance.getEntriesByType("resource").map(({ name }) => name);
    return (await import(socket)).isOpen() || asked.some((name) => name.includes("/waiting/"));
}"""


class Visitor:
    def __init__(self, browser, site, name, network=None, **options):
        self.name, self.site, self.network = name, site, network
        self.problems, self.tolerated = [], OFFLINE if network else ()
        self.last_press = 0
        url = (network or site).url
        self.context = browser.new_context(base_url=url, **{"locale": "en-GB"} | options)
        self.context.set_default_timeout(20_000)
        self.context.on("console", lambda line: line.type == "error" and self._note(line.text))
        self.context.on("weberror", lambda failure: self._note(str(failure.error)))
        self.context.on("request", lambda sent: sent.url.startswith(url) or self._note(sent.url))
        self.page = self.context.new_page()

    def leave(self):
        self.context.close()
        if self.network:
            self.network.close()

    @cached_property
    def api(self):
        return self.site.caller(self.name)

    def join_table(self, rival, game="pizza", *, moves_first=True, **terms):
        """Opens a game against `rival`, and gives its id."""
        code = rival.meet(self.api, game, **terms)["id"]
        if game == "pizza" and bool(self.api.get(f"/matches/{code}")["legal"]) != moves_first:
            (rival if moves_first else self.api).move(code)
        self.open(f"/matches/{code}/")
        return code

    def open(self, path):
        """Returns once the page has its socket, or has begun to ask for want of one."""
        self.page.goto(path)
        self.wait_until(lambda: self.page.evaluate(IS_FOLLOWING))
        self.page.wait_for_timeout(300)

    def wait_until(self, has_happened):
        give_up = monotonic() + 20
        while not has_happened():
            assert monotonic() < give_up, f"It never happened on {self.page.url}"
            self.page.wait_for_timeout(30)

    def centre_of(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def shows(self, match):
        table = f"#table[data-match='{match['id']}'][data-version='{match['version']}']"
        self.page.wait_for_selector(table)

    def _note(self, problem):
        if not any(words in problem for words in self.tolerated):
            self.problems.append(problem)

    def arrive(self):
        """Signed up and logged in, without drawing a page for it."""
        http = requests.Session()
        fields = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        self.site.submit("/accounts/signup/", fields, http, allow_redirects=False)
        url = (self.network or self.site).url
        self.context.add_cookies(
            [{"name": c.name, "value": c.value, "url": url} for c in http.cookies]
        )
        return self

    def sign_up(self):
        if "/signup/" not in self.page.url:
            self.page.goto("/")
        self.page.fill("[name=username]", self.name)
        self.page.fill("[name=password1]", PASSWORD)
        self.page.fill("[name=password2]", PASSWORD)
        self.page.press("[name=password2]", "Enter")
        expect(self.page.locator("[data-player=''], [name=password2]")).to_have_count(0)
        return self

    def log_in(self, page):
        page.fill("[name=username]", self.name)
        page.fill("[name=password]", PASSWORD)
        with page.expect_navigation():
            page.press("[name=password]", "Enter")

    def settle(self):
        """Waits until the table has played out its last change."""
        # First the table, or the page that has loaded may be the one that leads to it.
        self.page.wait_for_selector("#table")
        self.page.wait_for_load_state()
        self.page.wait_for_selector("#table:not([aria-busy])")

    def press(self, deed):
        self.settle()
        self.unhurried(deed)

    def unhurried(self, deed):
        self._lift_finger()
        deed()
        self.last_press = 1000 * monotonic()

    def _lift_finger(self):
        """A person needs longer than this to mean another press."""
        self.page.wait_for_timeout(max(0, self.last_press + DOUBLE_TAP_MS - 1000 * monotonic()))

    def click_new(self, selector):
        """For a control that may just have taken another's place."""
        self.page.wait_for_selector(selector)
        self.page.wait_for_timeout(REACTION_MS)
        self.page.click(selector)

    def act(self, deed):
        """Does something that changes the table, and waits for the change."""
        self.settle()
        table = self.page.locator("#table")
        match, version = table.get_attribute("data-match"), table.get_attribute("data-version")
        self.press(deed)
        self.page.wait_for_selector(f"#table:not([data-match='{match}'][data-version='{version}'])")
        self.settle()

    def play(self, action=None):
        choice = self.page.locator(f"{LEGAL}[value='{action}']" if action else LEGAL).last
        self.act(choice.click)

    def start_pizza(self, opponent="easy", options=""):
        self.page.goto(f"/pizza/?{options}")
        self.unhurried(self.page.locator(f"[name=opponent][value={opponent}]").first.click)
        self.settle()

    def sit_down(self):
        self.page.goto("/king-and-slave/")
        self.unhurried(self.page.locator("form:has(#id_purse) .primary").click)
        self.page.wait_for_selector(".betting")
        self.page.wait_for_load_state()
        self._lift_finger()

    def challenge(self, terms=""):
        self.page.goto(f"/lobby/?{terms}")
        self.unhurried(self.page.locator("#seek" if "audience=lobby" in terms else "#invite").click)
        return self.page.input_value("#to-copy")

    def accept(self, link):
        self.page.goto(link)
        self.page.click("[id^=accept-]")
        self.settle()

    @property
    def finished(self):
        return self.page.locator("#outcome").count() == 1

    def tab_to(self, selector):
        for _ in range(60):
            if self.page.locator(f":is({selector}):focus").count():
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")
