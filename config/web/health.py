import logging

from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse

from config.database.sqlite3 import pinned
from games.models import Match

logger = logging.getLogger(__name__)


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        with connection.wrap_database_errors:
            pinned.check(connection.settings_dict["NAME"])
        Match.objects.exists()
    except DatabaseError:
        logger.exception("The health check could not read the database")
        return JsonResponse({"status": "database unavailable"}, status=503)
    return JsonResponse({"status": "ok"})
