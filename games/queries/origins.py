"""Who played the moves that a practice game copied from another."""

from games.models import Match, statements
from games.queries.matches import MatchView
from games.queries.seats import seat_views

Names = tuple[str, ...]


def names_by_move(view: MatchView) -> list[Names]:
    """Both seats' names at each move, and once more for the position after the last."""
    names = [tuple(seat.name for seat in view.seats)] * (len(view.moves) + 1)
    origin_pk, copied = view.origin_pk, view.inherited_moves
    while origin_pk and copied:
        origin = Match.objects.get(pk=origin_pk)
        seats = seat_views(origin, statements.seats_of(origin), view.viewer_id)
        names[:copied] = [tuple(seat.name for seat in seats)] * copied
        origin_pk, copied = origin.origin_id, min(copied, origin.inherited_moves)
    return names
