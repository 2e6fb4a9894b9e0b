from functools import partial

from accounts.routes import HASHES_A_PASSWORD, Lane, RawRequest, Who, route
from games.live import address, asking
from games.pages import (
    account,
    balance,
    downloads,
    frame,
    history,
    home,
    leaderboard,
    lobby,
    match,
    pizza,
    profile,
    review,
    sessions,
)

for_guests, for_anyone = (partial(route, open_to=who) for who in (Who.GUESTS, Who.ANYONE))


def _is_live(request: RawRequest) -> bool:
    """Says whether a live game's player asks, by their pass. Others must not crowd out moves."""
    return address.seat_in(asking.read(request.query).seat) is not None


urlpatterns = [
    # They are tried in order, and most requests are a table's.
    for_guests("matches/<slug:code>/", match.match, "match", lane=Lane.TABLES, only_if=_is_live),
    for_guests("matches/<slug:code>/watch/", match.watch, "watch", lane=Lane.SPECTATORS),
    for_guests("matches/<slug:code>/moves/", match.move, "move", lane=Lane.TABLES),
    for_guests("matches/<slug:code>/resign/", match.resign, "resign", lane=Lane.TABLES),
    for_guests("matches/<slug:code>/undo/", match.undo, "undo", lane=Lane.TABLES),
    for_guests("matches/<slug:code>/rematch/", match.rematch, "rematch", lane=Lane.TABLES),
    for_guests("matches/<slug:code>/retry/", match.retry, "retry"),
    for_guests("matches/<slug:code>/review/", review.review_page, "review"),
    route("", home.home, "home"),
    for_anyone("rules/", home.rules, "rules"),
    for_anyone("privacy/", home.privacy, "privacy"),
    for_anyone("robots.txt", home.robots, "robots"),
    for_anyone("manifest.webmanifest", home.manifest, "manifest"),
    for_guests("waiting/", frame.badge, "badge", crowded=True),
    route("pizza/", pizza.new_game, "pizza"),
    route("strategy/", pizza.strategy, "strategy"),
    route("king-and-slave/", sessions.new_session, "king_and_slave"),
    route("sessions/<slug:code>/", sessions.session, "session"),
    route("sessions/<slug:code>/leave/", sessions.leave, "leave"),
    route("reader/", sessions.duel_reader, "reader"),
    route("tells/", sessions.your_tells, "tells"),
    route("lobby/", lobby.lobby_page, "lobby"),
    route("invite/", lobby.invite, "invite"),
    route("challenges/<slug:code>/", lobby.challenge_page, "challenge"),
    route("challenges/<slug:code>/accept/", lobby.accept, "accept"),
    route("challenges/<slug:code>/withdraw/", lobby.withdraw, "withdraw"),
    route("history/", history.history_page, "history"),
    route("balance/", balance.balance, "balance"),
    route("balance/refill/", balance.refill, "refill"),
    route("leaderboard/", leaderboard.leaderboard, "leaderboard"),
    route("players/<str:name>/", profile.profile, "profile"),
    route("players/<str:name>/block/", profile.block, "block"),
    for_anyone("accounts/signup/", account.sign_up, "signup", **HASHES_A_PASSWORD),
    for_anyone("accounts/delete/", account.delete, "delete_account", **HASHES_A_PASSWORD),
    for_guests("accounts/data.json", downloads.everything, "download_all", lane=Lane.DOWNLOADS),
    for_guests(
        "accounts/history.csv", downloads.history_csv, "download_history", lane=Lane.DOWNLOADS
    ),
    for_guests("accounts/ledger.csv", downloads.ledger_csv, "download_ledger", lane=Lane.DOWNLOADS),
]
