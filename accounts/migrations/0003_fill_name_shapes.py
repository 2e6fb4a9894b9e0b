from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    # The field works its value out as it is saved.
    for user in list(users.only("username")):
        user.save(update_fields=["name_shape"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_name_shape_and_outbox")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
