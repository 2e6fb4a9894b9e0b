"""The debrief's bar charts, at sizes that a lesson reaches only by chance."""

import pytest
from django.template.loader import render_to_string

from games.rooms.pages.slides import Bar
from games.rules.pizza import LARGEST_RANDOM_PILE
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser

# In one go, so that the page's own update cannot come between.
WHETHER_EACH_LABEL_FITS = """(chart) => {
    const scene = Object.assign(document.querySelector(".scene"), { id: "scene-debrief" });
    scene.innerHTML = chart;
    const text = new Range();
    const width = (box) => box.getBoundingClientRect().width;
    return [...scene.querySelectorAll("li > :not(svg)")].map((label) => {
        text.selectNodeContents(label);
        return [label.textContent, width(text) <= width(label.parentElement) + 0.5];
    });
}"""


@pytest.mark.parametrize("screen", [PHONE, {"width": 1366, "height": 768}], ids=["phone", "wall"])
def test_every_label_stays_in_its_column_however_many_bars_there_are(visit, screen):
    host = visit(viewport=screen)
    host.page.goto(f"/rooms/{host.api.post('/rooms', name='3B')['id']}/")
    bar = Bar(str(LARGEST_RANDOM_PILE), times=1000, out_of=1000, mark=0.5)

    def check(template, context, labels):
        chart = render_to_string(f"rooms/slides/{template}", context)
        found = host.page.evaluate(WHETHER_EACH_LABEL_FITS, chart)
        assert (len(found), [text for text, fits in found if not fits]) == (labels, [])

    for count in range(1, LARGEST_RANDOM_PILE + 1):
        check("_bars.html", {"bars": [bar] * count}, labels=3 * count)
    check("_habit_charts.html", {"sides": [("king", [bar] * 5), ("slave", [bar] * 5)]}, labels=40)
