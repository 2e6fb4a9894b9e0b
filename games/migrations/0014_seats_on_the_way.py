from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_trials"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="on_the_way",
            field=models.BooleanField(default=False),
        ),
    ]
