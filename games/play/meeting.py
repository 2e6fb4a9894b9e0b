"""Bringing two people to a live game. It is dealt only while both are waiting for it."""

from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Challenge, Player, Status, statements
from games.models.challenges import FROM_THE_LOBBY, STILL_THERE, open_challenges
from games.models.players import not_blocked
from games.models.record import Record
from games.play import challenges, records
from games.play.terms import Terms
from games.play.transaction import notify, writing
from games.rules.errors import Conflict

LAPSES_AFTER = timedelta(days=1)
MOST_TRIES = 5
_SEEKING_LOCK = 0x5345454B


def agree(*, player_id: int, code: str) -> Challenge:
    """Accepts. If the challenger is away, it becomes this player's, and waits for them."""
    with writing():
        challenge = challenges.find(code)
        if not challenge.needs_both or challenge.match_id or challenge.challenger_id == player_id:
            challenges.accept(player_id=player_id, code=code)
            return challenges.find(code)
        challenge, players, previous = challenges.lock_with_players(challenge, player_id)
        if challenge.match:
            challenges.already_started(challenge.match, player_id)
            return challenge
        challenges.check_is_for(challenge, player_id)
        challenges.check_can_meet(challenge, players[player_id], players[challenge.challenger_id])
        if not challenge.agreed:
            notify(*["lobby"] * challenge.in_lobby)
            challenge.was_listed, challenge.in_lobby = challenge.in_lobby, False
            challenge.target_id, challenge.agreed = player_id, True
            challenge.rated = challenge.rated and not players[player_id].is_guest
            challenge.expires_at = timezone.now() + LAPSES_AFTER
            challenges.announce(challenge, previous)
        return _arrive(challenge, player_id, players, previous)


def rematch(*, player_id: int, code: str) -> Challenge:
    """Offers one. If the rival has already, and the page did not show it, this agrees to theirs."""
    with writing():
        record, seat = records.lock_as_player(code, player_id)
        offers = open_challenges().filter(rematch_of=record.match)
        if theirs := offers.exclude(challenger=record.player_ids[seat]).first():
            return agree(player_id=player_id, code=theirs.code)
        return challenges.rematch(player_id=player_id, code=code)


def attend(*, player_id: int, code: str) -> Challenge:
    """The player has this challenge in front of them. That may be all that it was waiting for."""
    with writing():
        found = challenges.find(code)
        challenge, players, previous = challenges.lock_with_players(found, player_id)
        return _arrive(challenge, player_id, players, previous) if challenge.open else challenge


def step_away(*, player_id: int, code: str) -> None:
    """The page says that it is out of view, so nothing may be dealt on the strength of it."""
    with writing():
        challenge = challenges.lock(challenges.find(code))
        if challenge.open:
            _note_seen(challenge, player_id, None)
            challenge.save(update_fields=["challenger_seen_at", "target_seen_at"])


def seek(*, player_id: int, terms: Terms) -> Challenge:
    """Takes the oldest challenge in the lobby on these terms, or else lists one."""
    terms.check()
    with writing():
        if connection.vendor == "postgresql":
            # Or two who ask at once would each find nobody.
            statements.run("SELECT pg_advisory_xact_lock(%s)", _SEEKING_LOCK)
        if taken := _just_taken(terms, player_id):
            return taken
        fitting = _listed_on(terms, player_id)
        for waiting in fitting.exclude(challenger=player_id)[:MOST_TRIES]:
            # It may have gone, or its owner be too busy. The savepoint gives back its locks.
            with suppress(Conflict), transaction.atomic():
                return agree(player_id=player_id, code=waiting.code)
        own = fitting.filter(challenger=player_id).first()
        return own or challenges.offer(
            player_id=player_id, terms=terms, in_lobby=True, on_pages=True
        )


def _just_taken(terms: Terms, player_id: int) -> Challenge | None:
    """What an earlier press found. A repeat must not list a player who has a game."""
    wanted, just_now = asdict(terms), timezone.now() - STILL_THERE
    del wanted["rated"]
    listed = Challenge.objects.filter(FROM_THE_LOBBY, **wanted)
    dealt = listed.filter(
        match__seats__player=player_id,
        match__status=Status.ACTIVE,
        match__created_at__gt=just_now,
    )
    agreed = listed.filter(
        state=Challenge.State.OPEN, target=player_id, target_seen_at__gt=just_now
    )
    return dealt.first() or agreed.first()


def _listed_on(terms: Terms, player_id: int) -> QuerySet[Challenge]:
    wanted = asdict(terms)
    rated = Q(rated=wanted.pop("rated")) | Q(challenger__user__is_guest=True)
    # With a guest on either side it is unrated, whatever was asked.
    if Player.objects.filter(pk=player_id, user__is_guest=True).exists():
        rated = Q()
    listed = open_challenges().filter(not_blocked(player_id, "challenger"), in_lobby=True)
    return listed.filter(rated, **wanted).order_by("pk")


def _arrive(
    challenge: Challenge, player_id: int, players: dict[int, Player], previous: Record | None
) -> Challenge:
    now = timezone.now()
    _note_seen(challenge, player_id, now)
    seen = (challenge.challenger_seen_at, challenge.target_seen_at)
    together = all(at and now - at < STILL_THERE for at in seen)
    # A target who agreed while this waited for its locks is not locked. The next visit deals it.
    ready = challenge.agreed and challenge.target_id in players
    if ready and together and challenge.target_id and all(map(records.has_room, players.values())):
        challenges.deal(challenge, challenge.target_id, previous)
    else:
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
