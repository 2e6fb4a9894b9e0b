"""Lesser work waits for moves and for its like, but never for long."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest

from config.server import turns

PATIENCE = 20
LIMITS = ("GIVE_WAY_SECONDS", "MOST_DELAY_SECONDS", "TURN_SECONDS")


@pytest.fixture
def pool(monkeypatch):
    for limit in LIMITS:
        monkeypatch.setattr(turns, limit, 2 * PATIENCE)
    with ThreadPoolExecutor(2) as pool:
        yield pool


def test_a_job_waits_until_no_move_does(pool):
    no_moves = Event()
    job = pool.submit(turns.Turns(no_moves, one_by_one=True).queued(lambda: "done"))
    held = not wait([job], timeout=0.1).done
    no_moves.set()
    assert (held, job.result(PATIENCE)) == (True, "done")


@pytest.mark.parametrize("limit", ["GIVE_WAY_SECONDS", "MOST_DELAY_SECONDS"])
def test_endless_moves_starve_no_job(pool, monkeypatch, limit):
    monkeypatch.setattr(turns, limit, 0.01)
    job = pool.submit(turns.Turns(Event(), one_by_one=True).queued(lambda: "done"))
    assert job.result(PATIENCE) == "done"


def test_a_fresh_job_holds_up_none_that_is_overdue(pool, monkeypatch):
    no_moves = Event()
    queue = turns.Turns(no_moves, one_by_one=True)
    fresh = pool.submit(queue.queued(lambda: "fresh"))
    wait([fresh], timeout=0.1)
    monkeypatch.setattr(turns, "MOST_DELAY_SECONDS", 0)
    overdue = pool.submit(queue.queued(lambda: "overdue"))
    done = wait([overdue], timeout=PATIENCE).done
    no_moves.set()
    assert done == {overdue}


@pytest.mark.parametrize(
    ("one_by_one", "turn_seconds", "waits"),
    [(True, PATIENCE, True), (True, 0.01, False), (False, PATIENCE, False)],
)
def test_a_job_waits_for_the_last_one_but_only_for_its_turn(
    pool, monkeypatch, one_by_one, turn_seconds, waits
):
    monkeypatch.setattr(turns, "TURN_SECONDS", turn_seconds)
    no_moves, begun, release = Event(), Event(), Event()
    no_moves.set()
    queue = turns.Turns(no_moves, one_by_one=one_by_one)
    pool.submit(queue.queued(lambda: (begun.set(), release.wait(2 * PATIENCE))))
    assert begun.wait(PATIENCE)
    second = pool.submit(queue.queued(lambda: "done"))
    held = not wait([second], timeout=0.1 if waits else PATIENCE).done
    release.set()
    assert (held, second.result(PATIENCE)) == (waits, "done")
