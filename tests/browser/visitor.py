"""One person at one browser."""

from playwright.sync_api import expect

from tests.sites import PASSWORD

PHONE = {"width": 360, "height": 640}
LEGAL = ".moves button:not([aria-disabled])"


class Visitor:
    def __init__(self, browser, url, name, **options):
        self.name, self.problems, self.tolerated = name, [], ()
        self.context = browser.new_context(base_url=url, **{"locale": "en-GB"} | options)
        self.context.set_default_timeout(20_000)
        self.context.on("console", lambda line: line.type == "error" and self._note(line.text))
        self.context.on("weberror", lambda failure: self._note(str(failure.error)))
        self.context.on("request", lambda sent: sent.url.startswith(url) or self._note(sent.url))
        self.page = self.context.new_page()

    def _note(self, problem):
        if not any(words in problem for words in self.tolerated):
            self.problems.append(problem)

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
        self.page.wait_for_load_state()
        self.page.wait_for_selector("#table:not([aria-busy])")

    def act(self, deed):
        """Does something that changes the table, and waits for the change."""
        self.settle()
        table = self.page.locator("#table")
        match, version = table.get_attribute("data-match"), table.get_attribute("data-version")
        deed()
        self.page.wait_for_selector(f"#table:not([data-match='{match}'][data-version='{version}'])")
        self.settle()

    def play(self, action=None):
        choice = self.page.locator(f"{LEGAL}[value='{action}']" if action else LEGAL).last
        self.act(choice.click)

    def start_pizza(self, opponent="easy", options=""):
        self.page.goto(f"/pizza/?{options}")
        self.page.click(f"[name=opponent][value={opponent}]")
        self.settle()

    def sit_down(self):
        self.page.goto("/king-and-slave/")
        self.page.click("form:has(#id_purse) .primary")
        self.page.wait_for_selector(".betting")

    def challenge(self, terms=""):
        self.page.goto(f"/lobby/?{terms}")
        self.page.click(".challenge-form .primary")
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
