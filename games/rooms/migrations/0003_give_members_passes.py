from typing import Any

from django.db import migrations
from django.utils import timezone


def give(apps: Any, schema_editor: Any) -> None:
    alias, model = schema_editor.connection.alias, apps.get_model("rooms", "Pass")
    members = apps.get_model("rooms", "Member").objects.using(alias).exclude(player=None)
    model.objects.using(alias).bulk_create(
        model(
            room_id=member.room_id,
            member=member,
            player_id=member.player_id,
            seen_at=member.seen_at or timezone.now(),
        )
        for member in members
    )


def take(apps: Any, schema_editor: Any) -> None:
    apps.get_model("rooms", "Pass").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_passes")]
    operations = [migrations.RunPython(give, take)]
