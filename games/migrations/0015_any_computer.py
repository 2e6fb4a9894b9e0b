from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_seats_on_the_way"),
    ]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="against",
            field=models.CharField(max_length=10),
        ),
        migrations.AlterField(
            model_name="seat",
            name="bot",
            field=models.CharField(blank=True, max_length=10, verbose_name="computer"),
        ),
    ]
