from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_guests"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="reminded_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="reminder_language",
            field=models.CharField(blank=True, editable=False, max_length=10),
        ),
    ]
