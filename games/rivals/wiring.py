"""Joins the rivals to the core: their characters, venue, hooks, panels and board."""

from django.utils.translation import gettext_lazy as _

from accounts.lookalikes import RESERVED
from games import hooks
from games.messages import MESSAGES
from games.models import venues
from games.models.characters import CHARACTERS, Character
from games.queries import export
from games.rivals import audit, demo, play, queries
from games.rivals.documents import trial_document
from games.rivals.ladder import RIVALS
from games.rivals.models import BOARD, Bookmark, Trial
from games.rivals.pages import panels
from games.rivals.rules.kitchen import Kitchen
from games.rivals.venue import RivalsVenue
from games.rules import bots

REFUSALS = {
    "no_such_rival": _("There is no rival with that name."),
    "no_such_trial": _("There is no such trial."),
    "trial_open": _("You already have a trial under way with this rival."),
    "trial_over": _("This trial is already over."),
    "future_trial": _("Your next trial with this rival is number %(number)s."),
    "future_game": _("The next game of this trial is number %(number)s."),
    "deal_replaced": _(
        "That menu has become the pizza of the day's, so the Chef has written another. Choose "
        "again."
    ),
    "stale_start": _("That game was already dealt, with the other player starting."),
    "start_needed": _("In the kitchen, say who starts. There is no stake."),
    "stake_needed": _("At court, give a stake. Nobody starts."),
    "stake_past_target": _(
        "The largest stake now is %(most)s won, which is enough to reach the target."
    ),
    "purse_short": _("This rival asks for a purse of %(purse)s won. You are %(short)s won short."),
}


def register() -> None:
    MESSAGES.update(REFUSALS)
    for code, rival in RIVALS.items():
        CHARACTERS[code] = Character(code, rival.name, rival.lines)
        RESERVED.append(rival.name)
        if isinstance(rival.rules, Kitchen):
            bots.STRATEGIES[code] = rival.rules.strategy
    venues.register(RivalsVenue)
    hooks.match_ended.append(play.judge)
    hooks.account_kept.append(play.post)
    hooks.account_closing.append(play.forget_lessons)
    hooks.export_lists.update(trials=_trials, lessons=_lessons)
    hooks.audits.append(audit.faults)
    hooks.demos.append(demo.add)
    hooks.panels["today"].insert(0, panels.at_home)
    hooks.panels["profile"].append(panels.on_profile)
    hooks.panels["lesson"].append(panels.to_lesson)
    hooks.boards[BOARD] = hooks.Ranking(
        _("Rivals"),
        _("Rivals beaten"),
        _("How many of the ladder's rivals each player has beaten."),
        lambda: BOARD,
    )


def _trials(player_id: int) -> export.Batches:
    trials = Trial.objects.filter(player=player_id).select_related("series")
    return export.each(trials, lambda trial: trial_document(queries.view_of(trial)))


def _lessons(player_id: int) -> export.Batches:
    bookmarks = Bookmark.objects.filter(player=player_id)
    return export.each(bookmarks, export.fields("lesson steps_done finished"))
