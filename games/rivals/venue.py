from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Series
from games.models.venues import Setting, Venue
from games.rivals import ladder, queries
from games.rivals.models import Trial
from games.rivals.rules.court import Court
from games.rivals.strip import strip


class RivalsVenue(Venue):
    """The venue of a trial. Its key is the rival and the trial's id, as in guard/k3v9x2m7qa."""

    name = "rivals"
    counts = is_public = False
    has_own_way_on = has_pad = True

    def __init__(self, key: str) -> None:
        super().__init__(key)
        rival, _slash, self.trial_id = key.partition("/")
        self.rules = ladder.rules_of(rival)
        self.games_in_a_trial = self.rules.games
        self.target = self.rules.target if isinstance(self.rules, Court) else 0

    @classmethod
    def of_trial(cls, rival: str, trial_id: str) -> "RivalsVenue":
        return cls(f"{rival}/{trial_id}")

    def setting(self, *, game: str, over: bool) -> Setting:
        url = reverse("trial", args=[self.trial_id]) if over else ""
        return Setting(f"{_('Rivals')}: {ladder.RIVALS[self.rules.code].name}", "", url, _("Go on"))

    def above_the_cards(self, number: int) -> str:
        games = [bet.seen for bet in queries.bets(self.trial_id)[:number]]
        return strip(games, self.rules.games, now=number)

    def where_to_bet(self, series_code: str) -> str:
        return reverse("trial", args=[series_code])

    def most_to_stake(self, purse: int) -> int:
        return ladder.at_court(self.rules.code).most(purse)

    @classmethod
    def rival_in(cls, trial: Series) -> str:
        return Trial.objects.filter(series=trial).values_list("rival", flat=True).first() or ""
