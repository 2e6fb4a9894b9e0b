from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, replace
from itertools import groupby
from math import isclose

from django.db.models import Exists, OuterRef

from games.models import Contest, Match, Rating, RatingChange, Standing, Status
from games.models.ratings import RATING_PERIOD, RESULTS_FOR_A_BOARD
from games.rules import glicko
from games.terminal import progress


def faults() -> Iterator[str]:
    changes = RatingChange.objects.select_related("match__series").prefetch_related("match__seats")
    counted = defaultdict(list)
    in_order = changes.order_by("match").iterator(500)
    checked = progress.counted("Checking ratings", in_order, changes.count)
    for match, group in groupby(checked, lambda change: change.match):
        pair = list(group)
        yield from (f"Match {match.code}: {fault}." for fault in _result_faults(match, pair))
        for change in pair:
            counted[change.player_id, change.contest].append((change.pk, change))
    yield from _unrated_results()
    lines = Standing.objects.filter(board__in=Contest.values)
    listed = {(line.player_id, line.board): line.value for line in lines}
    for rating in Rating.objects.select_related("player__user").iterator():
        key = (rating.player_id, rating.contest)
        history = [change for _, change in sorted(counted.pop(key, []))]
        for fault in _rating_faults(rating, history, listed.pop(key, None)):
            yield f"Player {rating.player} (#{rating.player_id}): the {rating.contest} {fault}."
    for player, contest in sorted(counted.keys() | listed.keys()):
        yield f"Player #{player}: the {contest} rating is missing."


def _result_faults(match: Match, pair: list[RatingChange]) -> Iterator[str]:
    if len(pair) != 2 or not match.rated:
        yield "its rating changes do not belong to one rated result"
        return
    result = match.series or match
    seat_of = {seat.player_id: seat.index for seat in match.seats.all()}
    for own, rival in (pair, pair[::-1]):
        score = 0.5 if result.winner is None else float(result.winner == seat_of.get(own.player_id))
        voided = own.voided_after is not None
        if voided != (result.status == Status.ABORTED) or not (voided or own.score == score):
            yield f"player #{own.player_id} was rated for another result"
        if not _same(glicko.rate(own.before, [(rival.before, own.score)]), own.after):
            yield f"the rating change of player #{own.player_id} is not what Glicko-2 gives"


def _unrated_results() -> Iterator[str]:
    later_game = Match.objects.filter(series=OuterRef("series"), number__gt=OuterRef("number"))
    results = Match.objects.filter(~Exists(later_game), rated=True, status=Status.FINISHED)
    for code in results.filter(rating_changes=None).values_list("code", flat=True):
        yield f"Match {code}: it is rated, but changed no rating."


def _chain_faults(changes: list[RatingChange]) -> Iterator[str]:
    """Finds rating changes that do not start where those that counted then had left the player."""
    points = glicko.START_RATING
    counting: list[RatingChange] = []
    to_void: list[RatingChange] = []
    for change in changes:
        for voided in [each for each in to_void if (each.voided_after or 0) < change.pk]:
            points -= voided.delta
            counting.remove(voided)
            to_void.remove(voided)
        start = glicko.Strength(points)
        if counting:
            absence = (change.created_at - counting[-1].created_at) / RATING_PERIOD
            start = glicko.after_absence(replace(counting[-1].after, rating=points), absence)
        if not _same(start, change.before):
            yield f"change in match {change.match.code} does not follow from the one before"
        points += change.delta
        counting.append(change)
        if change.voided_after is not None:
            to_void.append(change)


def _rating_faults(rating: Rating, changes: list[RatingChange], shown: int | None) -> Iterator[str]:
    yield from _chain_faults(changes)
    history = [change for change in changes if change.voided_after is None]
    latest = history[-1].after if history else glicko.Strength()
    total = glicko.START_RATING + sum(change.delta for change in history)
    stored = glicko.Strength(rating.rating, rating.deviation, rating.volatility)
    expected = glicko.Strength(total, latest.deviation, latest.volatility)
    if not _same(stored, expected):
        yield f"rating is {astuple(stored)}, but its results give {astuple(expected)}"
    if rating.games != len(history):
        yield f"rating counts {rating.games} results, not {len(history)}"
    on_board = rating.player.user_id and len(history) >= RESULTS_FOR_A_BOARD
    if shown != (round(rating.rating) if on_board else None):
        yield f"board shows {shown}"


def _same(one: glicko.Strength, other: glicko.Strength) -> bool:
    pairs = zip(astuple(one), astuple(other), strict=True)
    return all(isclose(a, b, abs_tol=1e-6) for a, b in pairs)
