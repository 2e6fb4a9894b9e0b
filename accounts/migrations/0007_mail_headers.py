from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_hidden_ratings"),
    ]

    operations = [
        migrations.AddField(
            model_name="mail",
            name="headers",
            field=models.JSONField(default=dict),
        ),
    ]
