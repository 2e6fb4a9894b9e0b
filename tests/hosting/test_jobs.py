from threading import Event

from config.server import lifespan
from games import hooks
from games.play import clocks


def test_a_slow_job_delays_no_deadline(transactional_db, monkeypatch):
    stop, stuck, ticked = Event(), Event(), Event()
    monkeypatch.setattr(lifespan, "OFTEN_SECONDS", 0.01)
    monkeypatch.setattr(hooks, "frequent_jobs", [lambda: (stuck.set(), stop.wait(20))])
    monkeypatch.setattr(
        clocks, "tick", lambda: stuck.is_set() and not stop.is_set() and ticked.set()
    )
    threads = lifespan.start_jobs(stop)
    try:
        assert ticked.wait(10)
    finally:
        stop.set()
        for thread in threads:
            thread.join()
