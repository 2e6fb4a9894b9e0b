from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_any_computer"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_crowned",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
