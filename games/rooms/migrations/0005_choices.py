import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_seats_on_the_way"),
        ("rooms", "0004_dismissals"),
    ]

    operations = [
        migrations.CreateModel(
            name="Choice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_number", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("turn", models.PositiveSmallIntegerField()),
                ("hit", models.BooleanField()),
                ("chance", models.FloatField()),
                ("left", models.PositiveSmallIntegerField()),
                ("last", models.PositiveSmallIntegerField()),
                ("bite", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.AlterField(
            model_name="place",
            name="member",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="places",
                to="rooms.member",
            ),
        ),
        migrations.AddIndex(
            model_name="place",
            index=models.Index(fields=["member", "points"], name="points_by_member"),
        ),
        migrations.AddField(
            model_name="choice",
            name="place",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="choices",
                to="rooms.place",
            ),
        ),
        migrations.AddConstraint(
            model_name="choice",
            constraint=models.UniqueConstraint(
                fields=("place", "game_number", "turn"), name="judged_once"
            ),
        ),
    ]
