from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

# How many steps each lesson had when only that count was stored.
STEPS = {"endings": 7, "backwards": 5, "menus": 4, "mixing": 5, "stakes": 4}


def mark_finished(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    bookmarks = apps.get_model("rivals", "Bookmark").objects.using(schema_editor.connection.alias)
    for lesson, steps in STEPS.items():
        bookmarks.filter(lesson=lesson, steps_done__gte=steps).update(finished=True)
    # From the third step on, the new steps build on things that the old ones never showed.
    bookmarks.filter(finished=False, steps_done__gt=2).update(steps_done=2)


class Migration(migrations.Migration):
    dependencies = [
        ("rivals", "0002_any_computer"),
    ]

    operations = [
        migrations.AddField(
            model_name="bookmark",
            name="finished",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_finished, migrations.RunPython.noop),
    ]
