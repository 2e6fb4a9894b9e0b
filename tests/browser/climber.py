"""A player who knows only what the screens teach, and reads only what they show."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.visitor import LEGAL, REACTION_MS


def mark_for(good_bites):
    return "none" if len(good_bites) > 1 else good_bites[0] if good_bites else "skull"


class Climber:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page

    def tap(self, selector, then=None):
        self.page.wait_for_load_state()
        if selector == "#onward":
            self.page.wait_for_timeout(REACTION_MS)
        self.visitor.unhurried(self.page.locator(selector).click)
        if then:
            self.page.wait_for_selector(then)
            self.page.wait_for_load_state()

    def landings(self, pile):
        """Reads each tagged bite, with the mark of the pizza that it lands on."""
        tagged = self.page.locator(f"{pile} .marking:not([data-bite=''])")
        return dict(tagged.evaluate_all("all => all.map(({dataset: d}) => [d.bite, d.mark])"))

    def good_bites(self, pile="#own-marks"):
        return [bite for bite, mark in self.landings(pile).items() if mark in ("skull", bite)]

    def mark_the_pile(self):
        size = self.page.locator("#own-marks .marking").count()
        self.visitor.unhurried(self.page.locator("#own-marks [data-place='3']").click)
        for _place in range(3, size + 1):
            self.page.locator(f"#mark-{mark_for(self.good_bites())}").dispatch_event("click")
        self.page.click("#to-pad")

    def eat_by_the_marks(self):
        self.visitor.settle()
        while not self.visitor.finished:
            self.visitor.play(self.good_bites()[0])

    def kitchen_game(self):
        self.mark_the_pile()
        top = self.page.locator("#own-marks .marking").last.get_attribute("data-mark")
        self.tap("#start-them" if top == "skull" else "#start-me")
        self.eat_by_the_marks()

    def read_the_strip(self):
        """Picks the round that the best-fitting habit names: a favourite, a hop or an echo."""
        games = self.page.locator(".strip .game").all()[::-1]
        kings, ends = (
            [int(game.get_attribute(name)) for game in games]
            for name in ("data-king", "data-ended")
        )
        votes = Counter(("favourite", king) for king in kings)
        for name, row in (("kings", kings), ("ends", ends)):
            steps = zip(row, kings[1:], strict=False)
            votes.update((name, (row[-1] + king - last - 1) % 5 + 1) for last, king in steps)
        return len(kings), votes.most_common(1)[0][0][1] if votes else 1

    def court_game(self):
        played, slave_round = self.read_the_strip()
        self.page.wait_for_timeout(REACTION_MS)
        if played < 4:
            self.tap("#watch", then=f".strip .game >> nth={played}")
            self.visitor.settle()
            return
        half = self.page.locator(".stake-row button", has_text="Half")
        (
            half if played < 10 and half.count() else self.page.locator(".stake-row button").last
        ).click()
        self.tap("#deal", then=LEGAL)
        self.page.wait_for_timeout(REACTION_MS)
        for _round in range(slave_round - 1):
            if not self.visitor.finished:
                self.visitor.play("citizen")
        if not self.visitor.finished:
            self.visitor.play("slave")
        expect(self.page.locator(LEGAL)).to_have_count(0)

    def trial(self):
        """Plays one from a page that offers it, and says whether it was won."""
        self.tap("#to-trial", then="#deal")
        while self.page.locator("#deal").count():
            self.kitchen_game() if self.page.locator("#pad").count() else self.court_game()
            if self.page.locator("#onward").count():
                self.tap("#onward", then="#deal, .portrait")
        return self.page.locator(".portrait.won").count() == 1

    def answer(self, selector):
        before = self.page.get_attribute("#lesson", "data-url")
        self.tap(selector, then=f"#lesson:not([data-url='{before}'])")

    def lesson_deed(self):
        """Goes by the marks or the strip where there are any, and otherwise tries each button."""
        page, has = self.page, lambda selector: self.page.locator(selector).count()
        tries = len(re.findall(r"[^.]+", page.input_value("[name=did]")))
        pile = ".tray > :is(.pile, .after)"
        ticked = page.locator(".tray .marking.good").last
        good = [ticked.get_attribute("data-bite")] if ticked.count() else self.good_bites(pile)
        if has("#mark-skull"):
            self.answer(f"#mark-{mark_for(self.good_bites(pile))}")
        elif has("#start-me"):
            self.answer("#start-them" if has("#answer:has-text('Let me')") else "#start-me")
        elif has(".bite"):
            self.answer(f"#bite-{good[0]}" if good else ".bite:not([aria-disabled]) >> nth=0")
        elif has(".strip"):
            self.answer(f"#round-{self.read_the_strip()[1]}")
        else:
            self.answer(f"#lesson button >> nth={-1 - tries % has('#lesson button')}")

    def lesson(self, name):
        """Yields after each thing done."""
        self.page.goto(f"/learn/{name}/")
        while self.page.locator("#lesson").count():
            while not self.page.locator("#found").count():
                yield
                self.lesson_deed()
            yield
            self.tap("#onward", then="#lesson:not(:has(#found)), #lesson-over")
