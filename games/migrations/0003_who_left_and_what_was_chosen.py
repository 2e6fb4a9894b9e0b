from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_append_only_ledger"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="left_by",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="missed_by",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="pile_chosen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="starter_chosen",
            field=models.BooleanField(default=False),
        ),
    ]
