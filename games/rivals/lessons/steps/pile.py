"""A small game of pizza against best play. It is played again until it is won."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.messages import narrate
from games.rivals.ladder import RIVALS
from games.rivals.lessons.steps.rows import grid_rows
from games.rivals.lessons.steps.scene import Exercise, Scene
from games.rivals.rules.grid import cell
from games.rules.pizza import Pizza
from games.rules.solver import best_bites, solve, winning_bites
from games.table.pizza_board import draw_pile


@dataclass
class _Attempt:
    game: Pizza
    seat: int
    # The pizzas left before the last deed and after each bite since, and those bites in words.
    counts: list[int]
    news: list[str]

    @property
    def is_won(self) -> bool:
        return self.game.winner == self.seat


@dataclass(frozen=True)
class Pile(Exercise):
    first: Pizza
    rival: str
    shows_grid: bool = False
    # The learner starts from a lost position, and the step is done when that game is over.
    is_trap: bool = False

    def scene(self, deeds: Sequence[str]) -> Scene:
        attempt, misses = self._begin(starts=True) if self.is_trap else None, 0
        for deed in deeds:
            if attempt and not attempt.game.over:
                self._bite(attempt, int(deed))
                misses += attempt.game.over and not attempt.is_won
            elif not self._is_done(attempt):
                attempt = self._begin(starts=deed == "1")
        game = attempt.game if attempt else self.first
        is_playing = attempt is not None and not game.over
        shows = {
            "game": game,
            "pile": draw_pile(self.first.left, game, attempt.counts if attempt else None),
            "is_playing": is_playing,
            "is_won": attempt and attempt.is_won,
            "is_again": attempt is not None,
            "rival": RIVALS[self.rival].name,
            "grid": grid_rows(self.first, self.first.left, game if is_playing else None)
            if self.shows_grid
            else None,
        }
        return Scene(
            "rivals/steps/_pile.html",
            shows,
            answer=" ".join(attempt.news) if attempt else "",
            misses=misses,
            help=self._help(game) if is_playing else self._who_should_start(),
            is_done=self._is_done(attempt),
        )

    def _is_done(self, attempt: _Attempt | None) -> bool:
        return attempt is not None and (attempt.game.over if self.is_trap else attempt.is_won)

    def _begin(self, *, starts: bool) -> _Attempt:
        attempt = _Attempt(self.first, int(not starts), [self.first.left], [])
        self._reply(attempt)
        return attempt

    def _bite(self, attempt: _Attempt, bite: int) -> None:
        if bite in attempt.game.legal:
            attempt.counts, attempt.news = [attempt.game.left], []
            self._play(attempt, bite)
            self._reply(attempt)

    def _reply(self, attempt: _Attempt) -> None:
        """The rival's bites, and the steps that nobody chooses."""
        while not (game := attempt.game).over and not (
            game.mover == attempt.seat and game.has_choice
        ):
            self._play(attempt, _rivals_bite(game))

    def _play(self, attempt: _Attempt, bite: int) -> None:
        name = None if attempt.game.mover == attempt.seat else str(RIVALS[self.rival].name)
        attempt.news.append(narrate(attempt.game, bite, name))
        attempt.game = attempt.game.play(bite)
        attempt.counts.append(attempt.game.left)

    def _who_should_start(self) -> str:
        if solve(self.first).wins:
            return _("Start, and eat %(bite)s.") % {"bite": best_bites(self.first)[0]}
        return _("Every first bite loses here, so let your rival take it.")

    def _help(self, game: Pizza) -> str:
        if solve(game).wins:
            return _("Eat %(bite)s.") % {"bite": best_bites(game)[0]}
        return _("No bite wins from here. Play it out, and then choose again.")


def _rivals_bite(game: Pizza) -> int:
    """From a lost position it bars one of the learner's good replies, where it can."""
    barring = [bite for bite in game.legal if bite in winning_bites(cell(game, game.left - bite))]
    return barring[0] if barring and not solve(game).wins else best_bites(game)[0]
