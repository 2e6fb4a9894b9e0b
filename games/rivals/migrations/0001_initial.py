import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0013_trials"),
    ]

    operations = [
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lesson", models.CharField(max_length=10)),
                ("steps_done", models.PositiveSmallIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookmarks",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "lesson"), name="one_bookmark")
                ],
            },
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "rival",
                    models.CharField(
                        choices=[
                            ("easy", "Easy computer"),
                            ("medium", "Medium computer"),
                            ("perfect", "Perfect computer"),
                            ("dealer", "Computer"),
                            ("reader", "The Reader"),
                            ("hotseat", "Friend on one screen"),
                            ("person", "Another player"),
                            ("apprentice", "The Apprentice"),
                            ("cook", "The Cook"),
                            ("chef", "The Chef"),
                            ("guard", "The Guard"),
                            ("jester", "The Jester"),
                            ("mimic", "The Mimic"),
                            ("king", "The King"),
                        ],
                        max_length=10,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("pile", models.PositiveSmallIntegerField(default=0)),
                ("menu", models.CharField(blank=True, max_length=5)),
                ("habit_kind", models.CharField(blank=True, max_length=10)),
                ("habit_k", models.PositiveSmallIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="trials",
                        to="games.player",
                    ),
                ),
                (
                    "series",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="trial",
                        to="games.series",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "rival", "number"), name="one_trial_per_number"
                    )
                ],
            },
        ),
    ]
