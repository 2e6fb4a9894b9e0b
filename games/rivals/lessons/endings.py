from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rivals.ladder import in_the_kitchen
from games.rivals.lessons.steps.pile import Pile
from games.rivals.lessons.steps.scene import Exercise, Lesson, listed
from games.rivals.rules.grid import always_lost
from games.rules.pizza import Pizza
from games.rules.solver import winning_bites


def _steps() -> list[Exercise]:
    lost = always_lost(Pizza(0), up_to=in_the_kitchen("apprentice").piles.start)
    low, middle, high = lost
    (only_bite,) = winning_bites(Pizza(middle - 1))

    def pile(game: Pizza, says: str, finds: str) -> Pile:
        facts = {"left": game.left, "low": low, "middle": middle, "lost": listed(lost[::-1])}
        facts |= {"bite": listed(winning_bites(game)), "barred": game.last}
        return Pile(says % facts, finds % facts, game, "apprentice")

    return [
        pile(
            Pizza(low + 1),
            _(
                "Whoever eats the last pizza, the green one, loses. You may never eat the number "
                "that your rival has just eaten. Choose who starts, and win."
            ),
            _("Small piles can be seen to their end. All the larger ones are built from them."),
        ),
        pile(
            Pizza(low),
            _("Only %(left)s pizzas. It looks like a gift. Is it?"),
            _(
                "Whoever must move at %(left)s loses. Eat one, and the other player may not eat "
                "one too. They are skipped, and the poison comes back to you."
            ),
        ),
        pile(
            Pizza(middle - 1),
            _("Now %(left)s. You know one pile that you would like to leave to your rival."),
            _("Eating %(bite)s leaves %(low)s. No other bite wins here."),
        ),
        pile(
            Pizza(middle - 1, last=only_bite),
            _(
                "The same pile, but someone has just eaten %(barred)s. The next bite may not "
                "repeat it."
            ),
            _(
                "With its one good bite barred, a won pile is lost. The last bite is part of the "
                "position."
            ),
        ),
        pile(
            Pizza(middle),
            _("A fresh pile of %(left)s, with nothing barred."),
            _("%(left)s is like %(low)s: whoever must move there loses, whatever they do."),
        ),
        pile(
            Pizza(middle + 1),
            _("One more: %(left)s."),
            _(
                "Eating %(bite)s leaves %(middle)s, and from there you have an answer to "
                "everything."
            ),
        ),
        pile(
            Pizza(high),
            _("Last, a pile of %(left)s. That is nearly as many as the Apprentice deals."),
            _(
                "Leave your rival %(lost)s. If the bite that you need is barred, take the largest "
                "one. That bars the bite that your rival needs."
            ),
        ),
    ]


LESSON = Lesson(gettext_lazy("How a game of pizza ends"), _steps)
