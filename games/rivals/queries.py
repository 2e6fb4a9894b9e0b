"""The ladder and its trials, as one player may see them. No habit is here before its trial ends."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Max, Q

from games.database.snapshot import snapshot
from games.models import Ending, Match, Status
from games.rivals.ladder import RIVALS, Rival, Rules, rules_of
from games.rivals.models import WON, Bookmark, Trial
from games.rivals.rules.blame import TrialBet
from games.rivals.rules.court import Court, Habit, Seen
from games.rivals.rules.kitchen import Kitchen
from games.rules import fairness
from games.rules.errors import Missing
from games.rules.king_and_slave import SLAVE
from games.rules.pizza import Pizza


class Rung(NamedTuple):
    """One player's progress against one rival."""

    rival: Rival
    trials: int
    beaten: bool
    # The id of the trial that is under way.
    open_trial: str | None


class Feat(NamedTuple):
    """What it took a player to beat every rival."""

    # The id of the trial that completed it.
    last_trial: str
    trials: int
    games: int


@dataclass(frozen=True)
class TrialView:
    id: str
    player_id: int
    rules: Rules
    number: int
    status: str
    # The matches' ids, and the one that is under way.
    games: list[str]
    under_way: str | None
    deal: Pizza | None
    purse: int
    bets: list[TrialBet]
    habit: Habit | None

    @property
    def between_games(self) -> bool:
        return self.status == "active" and not self.under_way

    @property
    def seen(self) -> list[Seen]:
        return [bet.seen for bet in self.bets]

    @property
    def next_number(self) -> int:
        return len(self.games) + 1

    @property
    def most(self) -> int:
        is_open = self.between_games
        return self.rules.most(self.purse) if isinstance(self.rules, Court) and is_open else 0


def rungs(player_id: int | None) -> list[Rung]:
    own = Trial.objects.filter(player=player_id or 0).values_list("rival")
    rows = own.annotate(
        trials=Count("pk"),
        won=Count("pk", filter=WON),
        open=Max("series__code", filter=Q(series__status=Status.ACTIVE)),
    )
    found = {rival: (trials, won > 0, code) for rival, trials, won, code in rows}
    return [Rung(rival, *found.get(code, (0, False, None))) for code, rival in RIVALS.items()]


def path(player_id: int | None) -> list[Rung]:
    """Lists the rungs in the order in which pages suggest them."""
    return sorted(rungs(player_id), key=lambda each: each.rival.step)


def rung(player_id: int | None, code: str) -> Rung:
    rules = rules_of(code)
    return next(each for each in rungs(player_id) if each.rival.rules == rules)


def next_rung(climbed: list[Rung]) -> Rung | None:
    """Picks the rival with a trial under way, or else the lowest who is still unbeaten."""
    wanted = [each for each in climbed if each.open_trial] + [r for r in climbed if not r.beaten]
    return next(iter(wanted), None)


def feat(player_id: int) -> Feat | None:
    """Counts what it took to beat every rival for the first time, if the player has."""
    won = Trial.objects.filter(WON, player=player_id).annotate(last=Max("series__matches"))
    # Latest first, so that each rival is left with its first win.
    wins = won.order_by("-last").values_list("rival", "last", "series__code")
    firsts = {rival: (last, code) for rival, last, code in wins}
    if len(firsts) < len(RIVALS):
        return None
    last, code = max(firsts.values())
    games = Match.objects.filter(series__trial__player=player_id, pk__lte=last)
    counts = games.exclude(status=Status.ABORTED).aggregate(
        trials=Count("series", distinct=True), games=Count("pk")
    )
    return Feat(code, **counts)


def beaten_by_each(**players: object) -> Counter[int]:
    """Counts the rivals that each of these players has beaten."""
    won = Trial.objects.filter(WON, **players)
    return Counter(player for player, _rival in won.values_list("player", "rival").distinct())


def find(**key: object) -> Trial:
    found = Trial.objects.select_related("series").filter(**key).first()
    if found is None:
        raise Missing("no_such_trial")
    return found


@snapshot()
def trial(**key: object) -> TrialView:
    return view_of(find(**key))


def view_of(stored: Trial) -> TrialView:
    rules, series = rules_of(stored.rival), stored.series
    games = dict(series.matches.order_by("number").values_list("code", "status"))
    under_way = next((code for code, status in games.items() if status == Status.ACTIVE), None)
    in_kitchen = isinstance(rules, Kitchen)
    return TrialView(
        id=series.code,
        player_id=stored.player_id,
        rules=rules,
        number=stored.number,
        status=stored.status,
        games=list(games),
        under_way=under_way,
        deal=stored.deal if in_kitchen and stored.active and not under_way else None,
        purse=series.purse,
        bets=[] if in_kitchen else bets(series.code),
        habit=None if in_kitchen or stored.active else stored.habit,
    )


def bets(trial_id: str) -> list[TrialBet]:
    """Lists the finished games of a trial at court."""
    over = Match.objects.filter(series__code=trial_id, seats__index=0).exclude(status=Status.ACTIVE)
    rows = over.values_list(
        "number", "secret", "ending", "seats__stake", "seats__payout", "series__opening_purse"
    ).annotate(
        rounds=Count("moves", filter=Q(moves__seat=0)),
        slave=Max("moves__turn", filter=Q(moves__action=SLAVE)),
    )
    found, gained = [], 0
    for _number, secret, ending, stake, payout, brought, rounds, slave in rows.order_by("number"):
        king = fairness.sealed_round(secret)
        # A game that was cut short ended in the round that it had reached.
        ended = rounds if rounds in (king, slave) else rounds + 1
        is_resigned = ending == Ending.RESIGNED
        found.append(TrialBet(Seen(king, ended), slave, is_resigned, stake, brought + gained))
        gained += payout - stake
    return found


def bookmarks(player_id: int | None) -> dict[str, Bookmark]:
    return {each.lesson: each for each in Bookmark.objects.filter(player=player_id or 0)}
