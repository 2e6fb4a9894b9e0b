"""A small game of pizza against best play. It is played again until it is won."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games.messages import narrate
from games.rivals.ladder import RIVALS
from games.rivals.lessons.steps.scene import LessonStep, Scene
from games.rules import marks
from games.rules.marks import SKULL, Marks
from games.rules.pizza import Pizza
from games.rules.solver import best_bites, solve, winning_bites
from games.table import pile
from games.table.pizza_board import Beat, sound_of

_TEMPLATE = "rivals/steps/pile.html"
_LOSSES_BEFORE_HELP = 2
_SEATS = {"me": 0, "them": 1}


@dataclass
class _Attempt:
    game: Pizza
    seat: int
    # Each bite so far, with the position that it was taken from.
    bites: list[tuple[Pizza, int]] = field(default_factory=list)
    # How many of them the learner has watched already.
    watched: int = 0
    winner: int | None = None


@dataclass(frozen=True)
class PileStep(LessonStep):
    first: Pizza
    # The marks on the pile, and those that it has once the step is done.
    shown: Marks = (SKULL,)
    found: Marks = ()
    columns: int = 6
    chooses_who_starts: bool = False
    # The learner cannot win, and the step is done when they have lost.
    is_trap: bool = False
    # The rival gives up once they are left on a skull.
    ends_on_a_skull: bool = False

    def scene(self, deeds: Sequence[str]) -> Scene:
        attempt, losses = self._replay(deeds)
        helps, is_done = losses >= _LOSSES_BEFORE_HELP, self._is_done(attempt)
        if attempt is None:
            return Scene(_TEMPLATE, self._fresh(helps=helps) | {"beats": self._beats(None)})
        beats = self._beats(attempt)
        eaten = sum(bite for _before, bite in attempt.bites[: attempt.watched])
        lefts = [self.first.left - eaten, *(beat.left for beat in beats)]
        motion = f"animated last-beat-{len(beats) - 1}"
        if attempt.winner is None:
            landings = self._landings(attempt.game, helps=helps)
            drawn = self._drawn(attempt.game, lefts, self.shown, landings)
            shows = {"game": attempt.game, "pile": drawn, "beats": beats}
            return Scene(_TEMPLATE, shows, motion=motion)
        ending = {
            "played": self._drawn(attempt.game, lefts, self.shown),
            "beats": beats,
            "line": [(b.mover == attempt.seat, bite, bite == b.left) for b, bite in attempt.bites],
        }
        if not is_done:
            answer = self._after_a_loss(attempt, helps=helps)
            return Scene(_TEMPLATE, ending | self._fresh(helps=helps), answer, motion=motion)
        found = self._drawn(self.first, [], self.found) if self.found else None
        mood = "glad" if self.is_trap else "poisoned" if attempt.game.over else "sad"
        return Scene(_TEMPLATE, ending | {"pile": found}, "", True, motion, mood)

    def _replay(self, deeds: Sequence[str]) -> tuple[_Attempt | None, int]:
        """Returns the latest attempt, and how many were lost."""
        attempt, losses = None, 0
        for deed in deeds:
            if not self._is_done(attempt) and (after := self._after(attempt, deed)):
                attempt = after
                losses += attempt.winner == 1 - attempt.seat
        return attempt, losses

    def _fresh(self, *, helps: bool) -> dict[str, object]:
        landings = () if self.chooses_who_starts else self._landings(self.first, helps=helps)
        drawn = self._drawn(self.first, [], self.shown, landings)
        return {"game": self.first, "pile": drawn, "asks_who_starts": self.chooses_who_starts}

    def _is_done(self, attempt: _Attempt | None) -> bool:
        if attempt is None or attempt.winner is None:
            return False
        return self.is_trap or attempt.winner == attempt.seat

    def _after(self, attempt: _Attempt | None, deed: str) -> _Attempt | None:
        """Plays a pressed button and the rival's reply. Returns None if it is not on offer."""
        if attempt is None or attempt.winner is not None:
            if self.chooses_who_starts:
                return self._reply(_Attempt(self.first, _SEATS[deed])) if deed in _SEATS else None
            attempt = _Attempt(self.first, 0)
        if deed not in map(str, attempt.game.legal):
            return None
        attempt.watched = len(attempt.bites)
        self._play(attempt, int(deed))
        return self._reply(attempt)

    def _reply(self, attempt: _Attempt) -> _Attempt:
        """Plays the rival's bites, and the steps that nobody chooses."""
        while attempt.winner is None and not (
            attempt.game.mover == attempt.seat and attempt.game.has_choice
        ):
            self._play(attempt, self._rivals_bite(attempt.game))
        return attempt

    def _play(self, attempt: _Attempt, bite: int) -> None:
        before = attempt.game
        attempt.bites.append((before, bite))
        attempt.game = before.play(bite)
        attempt.winner = attempt.game.winner
        # A learner who is caught on a mark is spared the rest, unless the loss is the point.
        stops = self.ends_on_a_skull if before.mover == attempt.seat else not self.is_trap
        if stops and bite in self._good_by_the_marks(before) and attempt.game.left > 1:
            attempt.winner = before.mover

    def _rivals_bite(self, game: Pizza) -> int:
        """Picks a winning bite, or else one whose answer the learner can read off the marks."""
        if solve(game).wins:
            return next(iter(self._good_by_the_marks(game)), best_bites(game)[0])
        readable = [bite for bite in game.legal if self._good_by_the_marks(game.play(bite))]
        return readable[-1] if readable else best_bites(game)[0]

    def _good_by_the_marks(self, game: Pizza) -> list[int]:
        good = marks.good_bites(game.legal, self.shown, game.left)
        return [bite for bite in winning_bites(game) if bite in good]

    def _landings(self, game: Pizza, *, helps: bool) -> tuple[pile.Landing, ...]:
        if not (helps or marks.skulls(self.shown)):
            return ()
        good = (self._good_by_the_marks(game) or winning_bites(game)) if helps else ()
        bites = marks.landing_bites(game.legal, game.left)
        return tuple(pile.Landing(bite, bite in good or None) for bite in bites)

    def _drawn(
        self, game: Pizza, lefts: list[int], shown: Marks, landings: tuple[pile.Landing, ...] = ()
    ) -> pile.Pile:
        drawn = pile.draw_pile(self.first.left, game, lefts, columns=self.columns)
        return pile.marked(drawn, shown, game.left if landings else 0, landings)

    def _beats(self, attempt: _Attempt | None) -> list[Beat]:
        name = str(RIVALS[self.rival].name)
        if attempt is None or not attempt.bites:
            return [Beat(self.first.left, "", "none")]
        beats = [
            Beat(
                before.left - bite,
                narrate(before, bite, None if before.mover == attempt.seat else name),
                sound_of(bite, before.play(bite)),
            )
            for before, bite in attempt.bites[attempt.watched :]
        ]
        # The last bite is seen for a beat, before the pile comes back.
        return beats if attempt.winner is None else [*beats, replace(beats[-1], sound="none")]

    def _after_a_loss(self, attempt: _Attempt, *, helps: bool) -> str:
        if attempt.game.over:
            loss = _("The poison was yours.")
        else:
            loss = _("I bit down to the mark on pizza %(left)s, and that traps you.")
            loss %= {"left": attempt.game.left}
        if not helps:
            advice = _("Try again!")
        elif not solve(self.first).wins:
            advice = _("Let me start this time, and then take the ticked bites.")
        else:
            advice = _("Start, and take the ticked bites.")
        return f"{loss} {advice}"
