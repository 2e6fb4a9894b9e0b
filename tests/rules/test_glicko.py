import pytest

from games.rules.glicko import Strength, after_absence, rate


def test_glickmans_example():
    results = [(Strength(1400, 30), 1), (Strength(1550, 100), 0), (Strength(1700, 300), 0)]
    after = rate(Strength(1500, 200, 0.06), results)
    assert after.rating == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_an_upset_raises_volatility_and_a_draw_between_equals_moves_nobody():
    assert rate(Strength(1200, 40), [(Strength(2400, 40), 1)]).volatility > 0.06
    assert rate(Strength(), [(Strength(), 0.5)]).rating == 1500


def test_deviation_grows_with_absence_up_to_the_start():
    settled = Strength(1700, 60)
    assert not after_absence(settled, 30).provisional
    assert after_absence(settled, 90).provisional
    assert after_absence(settled, 10_000) == Strength(1700, 350)
