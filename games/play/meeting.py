"""Taking a challenge up. On the pages a live game is dealt only while both are waiting for it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from django.db.transaction import atomic, set_rollback
from django.utils import timezone

from accounts.throttle import one_at_a_time
from games.models import Challenge, Mode, Player, Seat
from games.models.challenges import STILL_THERE, listed_on, open_challenges, takers
from games.models.codes import Format
from games.models.history import live_seats
from games.models.live import LIVE_CLOCK
from games.models.record import Record
from games.play import challenges, deals, records, transaction
from games.play.challenges import State
from games.play.terms import Terms
from games.play.transaction import lock_players, notify, writing
from games.rules import king_and_slave, pizza
from games.rules.errors import Conflict, Forbidden, Illegal

LAPSES_AFTER = timedelta(days=1)
MOST_TRIES = 5


def accept(*, player_id: int, code: str) -> Record:
    """Accepts and deals at once, as a program expects. Accepting again returns the same match."""
    match = agree(player_id=player_id, code=code, at_once=True).match
    assert match is not None
    return Record.of(match)


def agree(*, player_id: int, code: str, at_once: bool = False) -> Challenge:
    """Accepts a challenge. If it needs both present, it is kept for this player until they are."""
    with writing():
        challenge, players, previous = challenges.lock(code, player_id)
        _check_is_for(challenge, player_id)
        if challenge.match:
            return challenge
        _check_can_meet(challenge, players[player_id], players[challenge.challenger_id])
        if at_once or not challenge.needs_both:
            is_live = challenge.seconds_per_move <= LIVE_CLOCK
            if is_live and not at_once and _are_playing([player_id]):
                raise Conflict("live_game")
            return _deal(challenge, player_id, previous)
        if not challenge.agreed:
            notify(*["lobby"] * challenge.in_lobby)
            challenge.was_listed, challenge.in_lobby = challenge.in_lobby, False
            challenge.target_id, challenge.agreed = player_id, True
            challenge.rated = challenge.rated and not players[player_id].is_guest
            challenge.expires_at = timezone.now() + LAPSES_AFTER
            challenges.announce(challenge, previous)
        return _arrive(challenge, player_id, players, previous)


def rematch(*, player_id: int, code: str) -> Challenge:
    """Offers a rematch, or agrees to the one that the other player has offered."""
    with writing():
        record, seat = records.lock_as_player(code, player_id)
        match = record.match
        has_rivals = match.mode == Mode.PEOPLE and not record.venue.has_own_way_on
        if not has_rivals or match.active or match.following():
            raise Conflict("no_rematch")
        lock_players(record.player_ids)
        challenges.close_all(match.rematches.filter(expires_at__lte=timezone.now()), State.EXPIRED)
        if offer := match.rematches.filter(state__in=[State.OPEN, State.ACCEPTED]).first():
            is_own = offer.challenger_id == player_id
            return offer if is_own else agree(player_id=player_id, code=offer.code)
        if match.rematches.filter(state=State.DECLINED, challenger=player_id).exists():
            raise Conflict("rematch_declined")
        return challenges.offer(
            player_id=player_id,
            terms=_same_terms(record),
            target_id=record.player_ids[1 - seat],
            on_pages=True,
            after=record,
        )


def attend(*, player_id: int, code: str) -> Challenge:
    """Notes that the player is looking at this challenge, and deals it if it waited only for that.

    One in the lobby keeps seeking a rival, so the challenge returned may be somebody else's.
    """
    with writing():
        seeking = open_challenges().filter(code=code, challenger=player_id, in_lobby=True).first()
        if seeking and (taken := _pair_off(vars(seeking), player_id)):
            return taken
        challenge, players, previous = challenges.lock(code, player_id)
        return _arrive(challenge, player_id, players, previous) if challenge.open else challenge


def step_away(*, player_id: int, code: str) -> None:
    """Notes that the player's page is out of view, so that no game is dealt to them unseen."""
    with writing():
        challenge, *_locked = challenges.lock(code, player_id)
        if challenge.open:
            _note_seen(challenge, player_id, None)
            challenge.save(update_fields=["challenger_seen_at", "target_seen_at"])


def seek(*, player_id: int, terms: Terms) -> Challenge:
    """Deals a game with the longest waiting of those who are there, or else lists a challenge."""
    terms.check()
    with writing():
        own = listed_on(asdict(terms), player_id).filter(challenger=player_id)
        found = _pair_off(asdict(terms), player_id) or own.first()
        challenge = found or challenges.offer(
            player_id=player_id, terms=terms, in_lobby=True, on_pages=True
        )
        _tell_seekers(challenge)
        return challenge


def _pair_off(terms: Mapping[str, Any], player_id: int) -> Challenge | None:
    # Without this lock, two who ask at once would each find nobody.
    one_at_a_time()
    for waiting in takers(terms, player_id)[:MOST_TRIES]:
        # Its owner may have gone, or be busy. The savepoint gives back its locks.
        with suppress(Conflict), atomic():
            if (taken := agree(player_id=player_id, code=waiting.code)).match:
                return taken
            set_rollback(True)
    return None


def _tell_seekers(challenge: Challenge) -> None:
    """Notifies those who wait on the same terms, so that their header can offer "Play now"."""
    others = listed_on(vars(challenge), challenge.challenger_id)[:MOST_TRIES]
    notify(*(f"player:{other.challenger_id}" for other in others))


def _arrive(
    challenge: Challenge, player_id: int, players: dict[int, Player], previous: Record | None
) -> Challenge:
    now = timezone.now()
    _note_seen(challenge, player_id, now)
    seen = (challenge.challenger_seen_at, challenge.target_seen_at)
    together = all(at and now - at < STILL_THERE for at in seen)
    # A target who agreed while this waited for its locks is not locked. The next visit deals it.
    ready = challenge.agreed and challenge.target_id in players
    ready = ready and together and not _are_playing(players)
    if ready and challenge.target_id and all(map(records.may_start_another, players.values())):
        return _deal(challenge, challenge.target_id, previous)
    challenge.save()
    return challenge


def _note_seen(challenge: Challenge, player_id: int, at: datetime | None) -> None:
    if player_id == challenge.challenger_id:
        before, challenge.challenger_seen_at = challenge.challenger_seen_at, at
    elif player_id == challenge.target_id:
        before, challenge.target_seen_at = challenge.target_seen_at, at
    else:
        return
    came_or_went = at is None or before is None or at - before >= STILL_THERE
    if challenge.agreed and came_or_went:
        notify(f"player:{challenge.challenger_id}", f"player:{challenge.target_id}")
    elif challenge.in_lobby and came_or_went:
        _tell_seekers(challenge)


def _deal(challenge: Challenge, player_id: int, previous: Record | None) -> Challenge:
    order = [challenge.challenger_id, player_id]
    transaction.rng.shuffle(order)
    if previous:
        # Whoever did not start its first game starts. In a pair's second, they have seat 0 already.
        has_swapped = previous.format == Format.PAIR and previous.match.number == 2
        order = previous.player_ids if has_swapped else previous.player_ids[::-1]
    seats = [Seat(player_id=pk) for pk in order]
    record = deals.on_terms(Terms.named_in(vars(challenge)), seats, on_pages=challenge.agreed)
    challenge.state, challenge.match = State.ACCEPTED, record.match
    challenge.save()
    challenges.announce(challenge, previous)
    if challenge.seconds_per_move <= LIVE_CLOCK:
        challenges.stop_waiting(order)
    return challenge


def _same_terms(record: Record) -> Terms:
    match = record.match
    rated = match.rated or match.rating_capped
    return Terms(
        match.contest,
        rated,
        match.seconds_per_move,
        max_bite=pizza.CLASSIC_BITE if match.menu or not match.max_bite else match.max_bite,
        cards=match.cards or king_and_slave.DEFAULT_CARDS,
        # A rematch is made on the pages, where rated pizza is always a pair.
        pair=record.is_pizza and (rated or record.format == Format.PAIR),
        menu=bool(match.menu),
    )


def _check_is_for(challenge: Challenge, player_id: int) -> None:
    if challenge.challenger_id == player_id:
        raise Illegal("own_challenge")
    if challenge.target_id not in (None, player_id):
        raise Conflict("challenge_taken") if challenge.agreed else Forbidden("challenge_not_yours")
    if challenge.match and not challenge.match.seats.filter(player=player_id).exists():
        raise Conflict("challenge_taken")


def _check_can_meet(challenge: Challenge, player: Player, challenger: Player) -> None:
    if not challenge.open:
        raise Conflict("challenge_closed")
    if player.is_guest and challenge.needs_an_account:
        raise Forbidden("rated_needs_account")
    challenges.check_welcome(player, challenger)
    records.check_can_start(player)
    if not records.may_start_another(challenger):
        raise Conflict("rival_busy")


def _are_playing(player_ids: Iterable[int]) -> bool:
    return live_seats().filter(player__in=list(player_ids)).exists()
