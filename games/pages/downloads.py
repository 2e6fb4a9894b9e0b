from operator import attrgetter

from django.http import HttpRequest, StreamingHttpResponse

from games.database.batches import in_batches, one_by_one
from games.models import Player
from games.queries import export, history, statement
from games.queries.documents import ledger_document
from games.web import attachments
from games.web.access import player_required

_OF_MATCH = attrgetter("match.created_at", "match.id", "match.game", "match.mode")
_OF_SEAT = attrgetter("result", "own.side", "match.stake", "gain")


@player_required
def everything(request: HttpRequest, player: Player) -> StreamingHttpResponse:
    return attachments.as_json("poison-crown", *export.in_parts(player.pk))


@player_required
def history_csv(request: HttpRequest, player: Player) -> StreamingHttpResponse:
    header = ["started_utc", "id", "game", "mode", "opponent", "result", "side", "stake", "net"]
    rows = (
        [*_OF_MATCH(line), line.rival.level or line.rival.name, *_OF_SEAT(line)]
        for seats in in_batches(history.seats_of(player.pk))
        for line in history.lines(seats, player.pk)
    )
    return attachments.as_csv("history", header, rows)


@player_required
def ledger_csv(request: HttpRequest, player: Player) -> StreamingHttpResponse:
    header = ["time_utc", "kind", "amount", "balance_after", "match", "reason"]
    entries = one_by_one(statement.ledger(player.pk))
    rows = (list(ledger_document(entry).values()) for entry in entries)
    return attachments.as_csv("ledger", header, rows)
