from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0006_judge_old_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="renamed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="finished_at",
            field=models.DateTimeField(null=True),
        ),
    ]
