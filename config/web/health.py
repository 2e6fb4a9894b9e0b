import logging

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from games.models import Match

logger = logging.getLogger(__name__)


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Match.objects.exists()
    except DatabaseError:
        logger.exception("The health check could not read the database")
        return JsonResponse({"status": "database unavailable"}, status=503)
    return JsonResponse({"status": "ok"})
