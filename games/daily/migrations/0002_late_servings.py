from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="serving",
            name="late",
            field=models.BooleanField(default=False),
        ),
    ]
