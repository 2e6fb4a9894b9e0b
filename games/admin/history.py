"""The admin's History lines. They are stored as facts, and put into words for each reader."""

import json
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.templatetags.table_talk import signed_won

_WORDS = {
    "adjusted": _("Adjusted the balance by %(amount)s."),
    "renamed": _("Renamed from %(old)s to %(new)s."),
    "linked": _("Made a login link."),
    "voided": _("Voided the match."),
    "deactivated": _("Deactivated."),
    "reactivated": _("Reactivated."),
}


def line(did: str, **details: object) -> str:
    return json.dumps({"did": did, **details})


class ToldHistory:
    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        response = super().history_view(request, object_id, extra_context)  # type: ignore[misc]
        for entry in getattr(response, "context_data", {}).get("action_list", []):
            if entry.change_message.startswith('{"did": '):
                entry.change_message = _in_words(json.loads(entry.change_message))
        return response


def _in_words(facts: dict[str, Any]) -> str:
    # The names of a deleted account are gone.
    details = {"old": "—", "new": "—"} | facts | {"amount": signed_won(facts.get("amount", 0))}
    said = str(_WORDS[facts["did"]]) % details
    if facts.get("erased"):
        said += f" {_('Erased the names typed for games on one screen.')}"
    return f"{said} {_('Reason')}: {facts['reason']}" if facts.get("reason") else said
