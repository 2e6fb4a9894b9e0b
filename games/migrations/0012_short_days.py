from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_multipliers_and_submissions"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitesettings",
            name="short_days",
            field=models.JSONField(default=list, editable=False),
        ),
    ]
