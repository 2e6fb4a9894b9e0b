from contextlib import suppress
from typing import Any

from django.db import DatabaseError, migrations


def wipe(apps: Any, schema_editor: Any) -> None:
    """Names that were deleted without `secure_delete` are still in the file's free pages."""
    if schema_editor.connection.vendor == "sqlite":
        # A disk that is too full for this must not keep the site from starting.
        with suppress(DatabaseError), schema_editor.connection.cursor() as cursor:
            cursor.execute("VACUUM")


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0008_site_settings")]
    operations = [migrations.RunPython(wipe, migrations.RunPython.noop)]
