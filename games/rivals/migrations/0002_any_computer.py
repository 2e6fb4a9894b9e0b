from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rivals", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="trial",
            name="rival",
            field=models.CharField(max_length=10),
        ),
    ]
