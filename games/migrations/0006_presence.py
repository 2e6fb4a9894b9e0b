import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_guests"),
    ]

    operations = [
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.player",
                    ),
                ),
                ("heard_at", models.DateTimeField(null=True)),
                ("here_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="challenge",
            name="agreed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="challenge",
            name="challenger_seen_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="challenge",
            name="needs_both",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="challenge",
            name="target_seen_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="challenge",
            name="was_listed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="on_pages",
            field=models.BooleanField(default=False),
        ),
    ]
