"""Offering a game to another person, and closing such an offer."""

from dataclasses import asdict
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Block, Challenge, Player
from games.models.challenges import open_challenges
from games.models.live import LIVE_CLOCK
from games.models.players import not_blocked
from games.models.record import Record
from games.play import records
from games.play.terms import Terms
from games.play.transaction import lock_players, notify, writing
from games.rules.errors import Conflict, Forbidden, Illegal, Missing, TooMany

State = Challenge.State
MOST_OPEN_CHALLENGES = 10
# Nobody waits long by the lobby for a quick game; a link or a slow game can wait for days.
QUICK_LOBBY_LIFE, LIFE = timedelta(minutes=30), timedelta(days=3)


def offer(
    *,
    player_id: int,
    terms: Terms,
    target_id: int | None = None,
    in_lobby: bool = False,
    on_pages: bool = False,
    after: Record | None = None,
) -> Challenge:
    """Creates a challenge. For a rematch, `after` is the game that it follows, already locked."""
    terms.check()
    is_live, now = terms.seconds_per_move <= LIVE_CLOCK, timezone.now()
    in_lobby = in_lobby and target_id is None
    with writing():
        players = lock_players([player_id, target_id or player_id])
        challenger = players[player_id]
        # A guest has no profile on which to be blocked, so may not pick a player out.
        if challenger.is_guest and target_id and not after:
            raise Forbidden("guest_by_name")
        records.check_can_start(challenger)
        if target_id:
            check_welcome(challenger, players[target_id])
        if open_challenges().filter(challenger=challenger).count() >= MOST_OPEN_CHALLENGES:
            raise TooMany("too_many_challenges", most=MOST_OPEN_CHALLENGES)
        challenge = Challenge.objects.create(
            **asdict(terms) | {"rated": terms.rated and not challenger.is_guest},
            challenger_id=player_id,
            target_id=target_id,
            in_lobby=in_lobby,
            needs_both=on_pages and is_live,
            rematch_of=after.match if after else None,
            challenger_seen_at=now,
            expires_at=now + (QUICK_LOBBY_LIFE if is_live and (in_lobby or after) else LIFE),
        )
        announce(challenge, after)
        return challenge


def withdraw(*, player_id: int, code: str) -> Challenge:
    """Closes a challenge: its challenger cancels it, or the player whom it names declines."""
    with writing():
        challenge, _players, previous = lock(code, player_id)
        if player_id not in (challenge.challenger_id, challenge.target_id):
            raise Forbidden("challenge_not_yours")
        if challenge.match_id:
            raise Conflict("challenge_started")
        if challenge.open:
            called_off = player_id == challenge.challenger_id or challenge.agreed
            challenge.state = State.CANCELLED if called_off else State.DECLINED
            challenge.save(update_fields=["state"])
            announce(challenge, previous)
        return challenge


def expire() -> None:
    overdue = Challenge.objects.filter(state=State.OPEN, expires_at__lte=timezone.now())
    if overdue.exists():
        with writing():
            close_all(overdue, State.EXPIRED)


def close_all(challenges: QuerySet[Challenge], state: str) -> None:
    for challenge in challenges.filter(state=State.OPEN).select_for_update().order_by("pk"):
        challenge.state = state
        challenge.save(update_fields=["state"])
        announce(challenge, None)


def stop_waiting(player_ids: list[int]) -> None:
    """Stops these players waiting for other live games, since they have just been dealt one."""
    waiting = Challenge.objects.filter(state=State.OPEN, needs_both=True)
    close_all(waiting.filter(challenger__in=player_ids, in_lobby=True), State.CANCELLED)
    waiting.filter(challenger__in=player_ids).update(challenger_seen_at=None)
    waiting.filter(target__in=player_ids).update(target_seen_at=None)


def lock(code: str, player_id: int) -> tuple[Challenge, dict[int, Player], Record | None]:
    """Locks, in this order, the game that a rematch follows, the players and the challenge."""
    challenge = Challenge.objects.filter(code=code).first()
    if challenge is None:
        raise Missing("no_such_challenge")
    previous = records.lock(challenge.rematch_of.code) if challenge.rematch_of else None
    players = lock_players([player_id, challenge.challenger_id, challenge.target_id or player_id])
    return Challenge.objects.select_for_update().get(pk=challenge.pk), players, previous


def check_welcome(player: Player, other: Player) -> None:
    if player == other:
        raise Illegal("challenge_yourself")
    if not other.active:
        raise Conflict("account_closed")
    if not Player.objects.filter(not_blocked(player.pk, "pk"), pk=other.pk).exists():
        raise Forbidden("challenge_blocked")


def announce(challenge: Challenge, previous: Record | None) -> None:
    notify(f"challenge:{challenge.code}", f"player:{challenge.challenger_id}")
    if challenge.target_id:
        notify(f"player:{challenge.target_id}")
    if challenge.in_lobby:
        notify("lobby")
    if previous:
        records.save(previous)


def set_block(*, player_id: int, other_id: int, blocked: bool) -> None:
    """Blocks or unblocks a player. A block stops challenges both ways, and closes open ones."""
    if player_id == other_id:
        raise Illegal("challenge_yourself")
    with writing():
        lock_players([player_id, other_id])
        Block.objects.filter(player=player_id, blocked=other_id).delete()
        if blocked:
            Block.objects.create(player_id=player_id, blocked_id=other_id)
            sent = Challenge.objects.filter
            close_all(sent(challenger=other_id, target=player_id), State.DECLINED)
            close_all(sent(challenger=player_id, target=other_id), State.CANCELLED)
        # Each one's lobby hides the other's challenges.
        notify(f"player:{player_id}", f"player:{other_id}")
