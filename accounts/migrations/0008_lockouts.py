from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_mail_headers"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="lockouts",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
    ]
