"""Rating a result between two people, and taking it back. Callers hold both players' locks."""

from dataclasses import asdict

from django.utils import timezone

from games.models import Match, Player, Rating, RatingChange, statements
from games.models.ratings import ratings_of, standing_changes
from games.play import standings
from games.play.transaction import must_be_writing
from games.rules import glicko


def rate(match: Match, players: list[Player], winner: int | None) -> None:
    must_be_writing()
    now = timezone.now()
    ratings = [ratings_of(player.pk)[match.contest] for player in players]
    before = [rating.strength(now) for rating in ratings]
    for seat, (player, rating) in enumerate(zip(players, ratings, strict=True)):
        score = 0.5 if winner is None else float(winner == seat)
        after = glicko.rate(before[seat], [(before[1 - seat], score)])
        change = RatingChange(
            player=player,
            rival=players[1 - seat],
            contest=match.contest,
            match=match,
            score=score,
            created_at=now,
            **{f"{name}_before": value for name, value in asdict(before[seat]).items()},
            **{f"{name}_after": value for name, value in asdict(after).items()},
        )
        statements.insert(change)
        rating.rating, rating.games, rating.rated_at = after.rating, rating.games + 1, now
        rating.deviation, rating.volatility = after.deviation, after.volatility
        _store(player, rating)


def take_back(match: Match, players: dict[int, Player]) -> None:
    """Later results keep their points: reworking them would ripple through every rival."""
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
        statements.update(rating, "rating", "deviation", "volatility", "games", "rated_at")
    else:
        statements.insert(rating)
    standings.post_rating(player, rating)
