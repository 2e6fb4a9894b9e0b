from django.http import HttpRequest, HttpResponse, JsonResponse

from games import spreadsheet
from games.models import Player
from games.queries import downloads, history
from games.queries.documents import ledger_document
from games.views.access import player_required


@player_required
def everything(request: HttpRequest, player: Player) -> HttpResponse:
    response = JsonResponse(
        downloads.everything(player.pk), json_dumps_params={"ensure_ascii": False, "indent": 1}
    )
    response["Content-Disposition"] = 'attachment; filename="poison-crown.json"'
    return response


@player_required
def history_csv(request: HttpRequest, player: Player) -> HttpResponse:
    header = ["started_utc", "id", "game", "mode", "opponent", "result", "side", "stake", "net"]
    rows = (
        [g.created_at, g.id, g.game, g.mode, g.rival.name, g.result, g.own.side, g.stake, g.gain]
        for seats in downloads.seats_in_batches(player.pk)
        for g in history.lines(seats)
    )
    return spreadsheet.download("history", header, rows)


@player_required
def ledger_csv(request: HttpRequest, player: Player) -> HttpResponse:
    header = ["time_utc", "kind", "amount", "balance_after", "match", "reason"]
    entries = history.statement(player.pk).iterator()
    rows = (list(ledger_document(entry).values()) for entry in entries)
    return spreadsheet.download("ledger", header, rows)
