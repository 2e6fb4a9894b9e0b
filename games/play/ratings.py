"""Rating a result between two people, and taking it back. Callers hold both players' locks."""

from django.utils import timezone

from games.models import Match, Player, Rating, RatingChange, statements
from games.models.ratings import ratings_of, standing_changes
from games.play import standings
from games.play.transaction import must_be_writing
from games.rules import glicko

_STRENGTH = ("rating", "deviation", "volatility")


def rate(match: Match, players: list[Player], winner: int | None) -> None:
    must_be_writing()
    now = timezone.now()
    ratings = [ratings_of(player.pk)[match.contest] for player in players]
    before = [rating.strength(now) for rating in ratings]
    for seat, (player, rating) in enumerate(zip(players, ratings, strict=True)):
        score = 0.5 if winner is None else float(winner == seat)
        after = glicko.rate(before[seat], [(before[1 - seat], score)])
        statements.insert(
            RatingChange,
            player_id=player.pk,
            rival_id=players[1 - seat].pk,
            contest=match.contest,
            match_id=match.pk,
            score=score,
            created_at=now,
            **{f"{name}_before": getattr(before[seat], name) for name in _STRENGTH},
            **{f"{name}_after": getattr(after, name) for name in _STRENGTH},
        )
        rating.rating, rating.games, rating.rated_at = after.rating, rating.games + 1, now
        rating.deviation, rating.volatility = after.deviation, after.volatility
        _store(player, rating)


def take_back(match: Match, players: dict[int, Player]) -> None:
    """Takes back the match's rating changes. Later ones stand, or every rival's would change."""
    must_be_writing()
    for change in match.rating_changes.filter(voided_after=None):
        change.voided_after = players[change.player_id].rating_changes.latest("pk").pk
        change.save(update_fields=["voided_after"])
        rating = Rating.objects.get(player=change.player_id, contest=change.contest)
        latest = standing_changes(change.player_id).filter(contest=change.contest).last()
        certainty = latest.after if latest else glicko.Strength()
        rating.rating, rating.games = rating.rating - change.delta, rating.games - 1
        rating.deviation, rating.volatility = certainty.deviation, certainty.volatility
        rating.rated_at = latest.created_at if latest else rating.rated_at
        _store(players[change.player_id], rating)


def _store(player: Player, rating: Rating) -> None:
    if rating.pk:
        statements.update(rating, *_STRENGTH, "games", "rated_at")
    else:
        rating.save()
    standings.post_rating(player, rating)
