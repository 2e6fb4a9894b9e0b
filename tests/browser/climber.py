"""A player who knows only what the screens teach, and reads only what they show."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.visitor import LEGAL, REACTION_MS


def amount(text):
    return int(re.sub(r"\D", "", text))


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

    def good_bites(self, grid):
        """Those whose outlined cell has a cross."""
        bites = grid.locator("thead tr").last.locator("th").all_inner_texts()
        crossed = grid.locator(".in-reach:is(.crossed, :has(:checked))")
        return [
            bites[each - 1] for each in crossed.evaluate_all("all => all.map(td => td.cellIndex)")
        ]

    def to_cross(self, grid, left):
        bites, good = (
            grid.locator("thead tr").last.locator("th").all_inner_texts(),
            self.good_bites(grid),
        )
        if left == 1:
            return bites[1:]
        return good if len(good) == 1 else [] if good else bites

    def fill_the_pad(self, pile):
        if not self.page.locator("#pad[open]").count():
            self.page.click("#pad summary")
        grid = self.page.locator("#pad .grid")
        for left in range(1, pile + 1):
            grid.locator(f"[type=radio][value='{left}']").click()
            for last in self.to_cross(grid, left):
                grid.locator(f"[value='{left} {last}']").check()

    def eat_by_the_pad(self):
        self.visitor.settle()
        while not self.visitor.finished:
            left = self.page.get_attribute("#pad", "data-left")
            expect(self.page.locator("#pad .in-hand th")).to_have_text(left)
            self.visitor.play(self.good_bites(self.page.locator("#pad .grid"))[0])

    def kitchen_game(self):
        self.fill_the_pad(amount(self.page.inner_text("#deal")))
        starts = self.good_bites(self.page.locator("#pad .grid"))
        self.tap("#start-me" if starts else "#start-them")
        self.eat_by_the_pad()

    def read_the_strip(self):
        """The round that the best-fitting habit names: a favourite, or a step from either row."""
        kings, ends = (
            [int(text) for text in row.locator("td").all_inner_texts() if text.strip()]
            for row in self.page.locator(".strip tbody tr").all()
        )
        votes = Counter(("favourite", king) for king in kings)
        for name, row in (("kings", kings), ("ends", ends)):
            steps = zip(row, kings[1:], strict=False)
            votes.update((name, (row[-1] + king - last - 1) % 5 + 1) for last, king in steps)
        return len(kings), votes.most_common(1)[0][0][1] if votes else 1

    def court_game(self):
        played, slave_round = self.read_the_strip()
        if played >= 4:
            half = self.page.locator(".quick button", has_text="Half")
            (
                half if played < 10 and half.count() else self.page.locator(".quick button").last
            ).click()
        self.tap("#deal")
        self.visitor.settle()
        for _round in range(slave_round - 1):
            if not self.visitor.finished:
                self.visitor.play("citizen")
        if not self.visitor.finished:
            self.visitor.play("slave")
        expect(self.page.locator(LEGAL)).to_have_count(0)

    def trial(self):
        """From a page that offers one. It says whether it was won."""
        self.tap("#to-trial", then="#deal")
        while self.page.locator("#deal").count():
            self.kitchen_game() if self.page.locator("#pad").count() else self.court_game()
            self.tap("#onward", then="#deal, .portrait")
        return self.page.locator(".portrait.won").count() == 1

    def answer(self, selector):
        before = self.page.get_attribute("#lesson", "data-url")
        self.tap(selector, then=f"#lesson:not([data-url='{before}'])")

    def lesson_deed(self):
        """The grid by the method. All else by trying, and by asking for help when it is offered."""
        page, has = self.page, lambda selector: self.page.locator(selector).count()
        help_text = page.text_content("#help p") if has("#help") else ""
        if has("#cross-1"):
            left = amount(page.inner_text(".in-hand th"))
            crosses = self.to_cross(page.locator(".grid"), left)
            for box in page.locator(".in-hand input").all():
                box.set_checked(box.get_attribute("value") in crosses)
            self.answer("#check")
        elif has("#weight-1"):
            for slider in page.locator("[type=range]").all() if has("#answer") else []:
                slider.fill("3")
            self.answer("#check")
        elif has("#option-0"):
            self.answer(f"#option-{len(page.input_value('[name=did]').replace('.', ''))}")
        elif has("#start-me"):
            self.answer("#start-them" if "let your rival" in help_text else "#start-me")
        elif told := re.match(r"Eat (\d)", help_text):
            self.answer(f"#bite-{told[1]}")
        else:
            self.answer(".bite:not([aria-disabled]) >> nth=-1")

    def lesson(self, name):
        """Yields after each thing done."""
        self.page.goto(f"/learn/{name}/")
        while self.page.locator("#lesson").count():
            while not self.page.locator("#found").count():
                yield
                self.lesson_deed()
            yield
            self.tap("#onward", then="#lesson:not(:has(#found)), #lesson-over")
