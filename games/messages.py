"""The words for each refusal's code and for each bite, shared by pages, API, admin and terminal."""

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.rules.errors import Conflict, Forbidden, GameError, Missing, TooMany
from games.rules.pizza import SKIP, Pizza

MESSAGES = {
    "entry_empty": _("Nothing was entered."),
    "entry_too_long": _("That is too long: the limit is %(most)s characters."),
    "unknown_option": _("That is not one of the options."),
    "count_unreadable": _("Enter a whole number, in digits."),
    "amount_unreadable": _("Write the amount in digits, like 30000."),
    "amount_negative": _("The amount cannot be negative."),
    "amount_decimals": _("Won have no decimals. Write a whole amount, like 30000."),
    "amount_grouping": _("Group the digits in threes with one kind of separator, or not at all."),
    "amount_unit": _("The amount must be a multiple of %(unit)s won."),
    "purse_over_limit": _("The table limit is %(most)s won."),
    "purse_over_balance": _("That is more than your balance of %(most)s won."),
    "stake_too_small": _("The smallest stake is %(least)s won."),
    "stake_over_purse": _("That is more than the %(most)s won in your purse."),
    "pile_size": _("The pile must have %(least)s to %(most)s pizzas."),
    "max_bite": _("The largest bite must be %(least)s to %(most)s."),
    "no_passing": _("Nobody may pass."),
    "bite_size": _("A bite is 1 to %(max_bite)s pizzas."),
    "bite_off_menu": _("The bites on this menu are %(menu)s."),
    "menu_withheld": _(
        "That is the menu of today's pizza. Finish its courses before you practise it."
    ),
    "menu_unknown": _("A menu is 1, 2, and one to three more bites from 3 to 9."),
    "menu_or_max_bite": _("Choose a menu or a largest bite, not both."),
    "pizza_only": _("Pairs and menus are for Poisoned Pizza."),
    "pair_not_over": _("The review opens when both games of the pair are over."),
    "bite_repeated": _("Your opponent just ate %(bite)s, so you must choose another number."),
    "bite_too_big": _("You cannot eat %(bite)s: the pile is down to %(left)s."),
    "unknown_card": _("A card is citizen, king or slave."),
    "unknown_side": _("Choose the king's side or the slave's."),
    "hand_size": _("A hand has 4 or 5 cards."),
    "no_citizens": _("You have no citizens left."),
    "card_not_held": _("That card is not in your hand."),
    "game_over": _("This game is already over."),
    "time_ran_out": _("Time ran out before that move arrived."),
    "no_longer_free": _("Both have moved by now, so resigning would lose. The game goes on."),
    "no_such_match": _("There is no game with that id."),
    "not_your_match": _("Only this game's players can act in it."),
    "not_your_turn": _("It is not your turn."),
    "stale_turn": _("The game has moved on since that move was chosen."),
    "future_turn": _("That turn has not come yet."),
    "too_many_games": _("You have %(most)s games open. Finish one first."),
    "live_game": _("Your clock is running in another game. Finish that one first."),
    "rival_busy": _("That player has too many games open."),
    "no_such_session": _("There is no session with that id."),
    "not_your_session": _("That session is another player's."),
    "session_open": _("You already have a session, or a trial at court, under way."),
    "session_over": _("This session is already over."),
    "game_under_way": _("Finish or resign the game under way first."),
    "stale_bet": _("A different bet was already placed on that game."),
    "future_bet": _("The next game of this session is number %(number)s."),
    "not_broke": _("The refill is for a balance below %(unit)s won."),
    "reason_needed": _("Give a reason."),
    "adjustment_size": _("An adjustment is %(least)s to %(most)s won, up or down."),
    "balance_too_low": _("That would take the balance of %(balance)s won below zero."),
    "already_adjusted": _("That adjustment was already made, and was not made again."),
    "already_named": _("That is the player's name already."),
    "already_void": _("This game was already aborted or voided."),
    "account_closed": _("That account is closed."),
    "members_only": _("This site is for its members. Log in to see it."),
    "guests_off": _("This site takes no guests. Log in to play."),
    "not_for_staff": _("Staff are managed under Logins and permissions."),
    "name_taken": _("That name is taken."),
    "not_a_guest": _("These games are no longer a guest's."),
    "no_such_player": _("There is no player with that name."),
    "no_such_challenge": _("There is no challenge with that id."),
    "own_challenge": _("You cannot accept your own challenge."),
    "challenge_yourself": _("You cannot challenge yourself."),
    "challenge_not_yours": _("That challenge is for another player."),
    "guest_by_name": _("Challenging by name needs an account. Send your friend a link."),
    "rated_needs_account": _("This player asks for a rated game, which needs an account."),
    "rematch_declined": _("Your opponent declined the rematch."),
    "already_played": _("That game was already played, so no new one was dealt."),
    "challenge_taken": _("Someone else accepted this challenge first."),
    "challenge_started": _("This challenge was already accepted."),
    "challenge_closed": _("This challenge is no longer open."),
    "challenge_blocked": _("Challenges between you and this player are blocked."),
    "too_many_challenges": _("You have %(most)s challenges open. Cancel one first."),
    "clock_range": _("The time per move is %(least)s to %(most)s seconds."),
    "no_rematch": _("A rematch follows a finished game between two people."),
    "not_finished": _("The review opens when the game is over."),
    "review_withheld": _(
        "This game is on the menu of today's pizza. Its review opens when you have finished that."
    ),
    "not_pizza": _("Only Poisoned Pizza has moves to judge."),
    "no_such_position": _("There is no move to choose at that point of the game."),
    "not_practice": _("Only a practice game can be taken back."),
    "nothing_to_undo": _("There is no move of yours to take back."),
}
_YOU_EAT = ngettext_lazy("You eat %(bite)s pizza.", "You eat %(bite)s pizzas.", "bite")
_THEY_EAT = ngettext_lazy("%(name)s eats %(bite)s pizza.", "%(name)s eats %(bite)s pizzas.", "bite")


def explain(error: GameError) -> str:
    details = {
        name: number_format(value, force_grouping=True) if isinstance(value, int) else value
        for name, value in error.details.items()
    }
    return str(MESSAGES[error.code]) % details


def status_of(error: GameError) -> int:
    return {Forbidden: 403, Missing: 404, Conflict: 409, TooMany: 429}.get(type(error), 422)


def narrate(before: Pizza, bite: int, name: str | None) -> str:
    """Describes one bite in words, for the site and the terminal. With no name, it says "you"."""
    if bite == SKIP:
        own = _("You are skipped: one pizza is left, and 1 was just eaten.")
        other = _("%(name)s is skipped: one pizza is left, and 1 was just eaten.")
    elif bite < before.left:
        own, other = _YOU_EAT, _THEY_EAT
    elif before.last == SKIP:
        own = _("You must eat the poisoned pizza.")
        other = _("%(name)s must eat the poisoned pizza.")
    else:
        own, other = _("You eat the poisoned pizza."), _("%(name)s eats the poisoned pizza.")
    return (own if name is None else other) % {"name": name, "bite": bite}
