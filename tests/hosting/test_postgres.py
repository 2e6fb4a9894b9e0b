from tests.live.test_sockets import hear, socket_to
from tests.sites import Caller, Site


def test_two_servers_carry_one_live_game(tmp_path, postgres):
    with Site(tmp_path / "a", **postgres) as a, Site(tmp_path / "b", **postgres) as b:
        one, other = a.start().join("one"), b.start().join("other")
        match = one.meet(other, rated=True)
        seats = [other, one] if match["seat"] == 0 else [one, other]
        query = f"match={match['id']}"
        with socket_to(a, query) as at_a, socket_to(b, query) as at_b:
            while match["status"] == "active":
                mover = seats[match["awaited"][0]]
                legal = mover.get(f"/matches/{match['id']}")["legal"]
                match = mover.post(
                    f"/matches/{match['id']}/moves", turn=match["turn"], action=legal[-1]
                )
                assert (
                    hear(at_a, "match")["version"]
                    == hear(at_b, "match")["version"]
                    == match["version"]
                )
        assert one.get("/me")["ratings"]["pizza"]["games"] == 1
        assert b.run("audit").returncode == 0


def test_the_move_from_sqlite_and_back(site, tmp_path, postgres):
    site.run("demo")
    player = site.start().join("ann")
    match = player.post("/pizza", opponent="easy")
    board, summary = player.get("/leaderboard?board=pizza"), site.run("audit").stdout
    site.run("backup", tmp_path / "sqlite.zip")
    with Site(tmp_path / "moved", DATABASE_URL=postgres["DATABASE_URL"]) as moved:
        assert moved.run("restore", tmp_path / "sqlite.zip").returncode == 0
        assert moved.run("audit").stdout == summary
        there = Caller(moved.start().url, player.token)
        assert (there.get(f"/matches/{match['id']}"), there.get("/leaderboard?board=pizza")) == (
            match,
            board,
        )
        assert "The site is running" in moved.run("restore", tmp_path / "sqlite.zip").stderr
        moved.join("bob").meet(there)
        assert moved.run("backup", tmp_path / "postgres.zip").returncode == 0
        summary = moved.run("audit").stdout
        moved.stop()
        assert moved.run("restore", tmp_path / "postgres.zip").returncode == 0
    site.stop()
    assert site.run("restore", tmp_path / "postgres.zip").returncode == 0
    assert site.run("audit").stdout == summary
