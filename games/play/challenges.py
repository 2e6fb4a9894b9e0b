"""How two people meet: offering, accepting and closing challenges and rematches."""

from dataclasses import asdict
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Challenge, Match, Mode, Player
from games.models.challenges import open_challenges
from games.models.codes import Format
from games.models.live import LIVE_CLOCK
from games.models.players import not_blocked
from games.models.record import Record
from games.play import deals, records
from games.play.terms import Terms
from games.play.transaction import lock_players, notify, writing
from games.rules import king_and_slave, pizza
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
) -> Challenge:
    terms.check()
    fields = {"challenger_id": player_id, "target_id": target_id, **asdict(terms)}
    fields["in_lobby"] = in_lobby and target_id is None
    fields["needs_both"] = on_pages and terms.seconds_per_move <= LIVE_CLOCK
    with writing():
        players = lock_players([player_id, target_id or player_id])
        if players[player_id].is_guest:
            # A guest has no profile on which to be blocked, so may not pick a player out.
            if target_id:
                raise Forbidden("guest_by_name")
            fields["rated"] = False
        return _store(Challenge(**fields), players)


def accept(*, player_id: int, code: str) -> Record:
    """Deals at once, as a program expects. Accepting again returns the same match."""
    with writing():
        challenge = find(code)
        if challenge.challenger_id == player_id:
            raise Illegal("own_challenge")
        check_is_for(challenge, player_id)
        challenge, players, previous = lock_with_players(challenge, player_id)
        if challenge.match:
            return already_started(challenge.match, player_id)
        check_is_for(challenge, player_id)
        check_can_meet(challenge, players[player_id], players[challenge.challenger_id])
        return deal(challenge, player_id, previous)


def deal(challenge: Challenge, player_id: int, previous: Record | None) -> Record:
    record = deals.between_people(challenge, player_id, previous)
    challenge.state, challenge.match = State.ACCEPTED, record.match
    challenge.save()
    announce(challenge, previous)
    if challenge.seconds_per_move <= LIVE_CLOCK:
        # Nobody can play two live games at once.
        others = Challenge.objects.filter(state=State.OPEN, needs_both=True)
        sent = others.filter(challenger__in=record.player_ids)
        close_all(sent.filter(in_lobby=True), State.CANCELLED)
        sent.update(challenger_seen_at=None)
        others.filter(target__in=record.player_ids).update(target_seen_at=None)
    return record


def withdraw(*, player_id: int, code: str) -> Challenge:
    """The challenger cancels; the named player declines."""
    with writing():
        challenge = find(code)
        if player_id not in (challenge.challenger_id, challenge.target_id):
            raise Forbidden("challenge_not_yours")
        previous = records.lock(challenge.rematch_of.code) if challenge.rematch_of else None
        challenge = lock(challenge)
        if challenge.match_id:
            raise Conflict("challenge_started")
        if challenge.open:
            called_off = player_id == challenge.challenger_id or challenge.agreed
            challenge.state = State.CANCELLED if called_off else State.DECLINED
            challenge.save(update_fields=["state"])
            announce(challenge, previous)
        return challenge


def rematch(*, player_id: int, code: str) -> Challenge:
    """The first player's click offers; the other's accepts."""
    with writing():
        record, seat = records.lock_as_player(code, player_id)
        match = record.match
        if (
            match.mode != Mode.PEOPLE
            or record.venue.has_own_way_on
            or match.active
            or match.following()
        ):
            raise Conflict("no_rematch")
        players = lock_players(record.player_ids)
        close_all(match.rematches.filter(expires_at__lte=timezone.now()), State.EXPIRED)
        challenge = match.rematches.filter(state__in=[State.OPEN, State.ACCEPTED]).first()
        if challenge is None:
            return _store(_same_again(record, seat), players, previous=record)
        if challenge.challenger_id != player_id:
            accept(player_id=player_id, code=challenge.code)
        return find(challenge.code)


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


def find(code: str) -> Challenge:
    challenge = Challenge.objects.filter(code=code).first()
    if challenge is None:
        raise Missing("no_such_challenge")
    return challenge


def lock(challenge: Challenge) -> Challenge:
    return Challenge.objects.select_for_update().get(pk=challenge.pk)


def lock_with_players(
    challenge: Challenge, player_id: int
) -> tuple[Challenge, dict[int, Player], Record | None]:
    """In the locks' order: the game that a rematch follows, the players, then the challenge."""
    previous = records.lock(challenge.rematch_of.code) if challenge.rematch_of else None
    players = lock_players([player_id, challenge.challenger_id, challenge.target_id or player_id])
    return lock(challenge), players, previous


def _store(
    challenge: Challenge, players: dict[int, Player], previous: Record | None = None
) -> Challenge:
    challenger = players[challenge.challenger_id]
    records.check_can_start(challenger)
    if challenge.target_id == challenger.pk:
        raise Illegal("challenge_yourself")
    if challenge.target_id:
        _check_welcome(challenger, players[challenge.target_id])
    if open_challenges().filter(challenger=challenger).count() >= MOST_OPEN_CHALLENGES:
        raise TooMany("too_many_challenges", most=MOST_OPEN_CHALLENGES)
    quick = challenge.seconds_per_move <= LIVE_CLOCK and (challenge.in_lobby or previous)
    challenge.expires_at = timezone.now() + (QUICK_LOBBY_LIFE if quick else LIFE)
    challenge.challenger_seen_at = timezone.now()
    challenge.save()
    announce(challenge, previous)
    return challenge


def _same_again(record: Record, seat: int) -> Challenge:
    match = record.match
    rated = match.rated or match.rating_capped
    return Challenge(
        challenger_id=record.player_ids[seat],
        target_id=record.player_ids[1 - seat],
        contest=match.contest,
        rated=rated,
        seconds_per_move=match.seconds_per_move,
        max_bite=pizza.CLASSIC_BITE if match.menu or not match.max_bite else match.max_bite,
        menu=bool(match.menu),
        # A rematch is made on the pages, where rated pizza is always a pair.
        pair=record.is_pizza and (rated or record.format == Format.PAIR),
        cards=match.cards or king_and_slave.DEFAULT_CARDS,
        rematch_of=match,
        needs_both=match.seconds_per_move <= LIVE_CLOCK,
    )


def check_is_for(challenge: Challenge, player_id: int) -> None:
    if challenge.target_id not in (None, player_id):
        raise Conflict("challenge_taken") if challenge.agreed else Forbidden("challenge_not_yours")


def already_started(match: Match, player_id: int) -> Record:
    record = Record.of(match)
    if player_id not in record.player_ids:
        raise Conflict("challenge_taken")
    return record


def _check_welcome(player: Player, other: Player) -> None:
    if not other.active:
        raise Conflict("account_closed")
    if not Player.objects.filter(not_blocked(player.pk, "pk"), pk=other.pk).exists():
        raise Forbidden("challenge_blocked")


def check_can_meet(challenge: Challenge, player: Player, challenger: Player) -> None:
    if not challenge.open:
        raise Conflict("challenge_closed")
    _check_welcome(player, challenger)
    records.check_can_start(player)
    if not records.has_room(challenger):
        raise Conflict("rival_busy")


def announce(challenge: Challenge, previous: Record | None) -> None:
    notify(f"challenge:{challenge.code}", f"player:{challenge.challenger_id}")
    if challenge.target_id:
        notify(f"player:{challenge.target_id}")
    if challenge.in_lobby:
        notify("lobby")
    if previous:
        records.save(previous)
