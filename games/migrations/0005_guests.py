from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_pairs_and_menus"),
    ]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="against",
            field=models.CharField(
                choices=[
                    ("easy", "Easy computer"),
                    ("medium", "Medium computer"),
                    ("perfect", "Perfect computer"),
                    ("dealer", "Computer"),
                    ("reader", "The Reader"),
                    ("hotseat", "Friend on one screen"),
                    ("person", "Another player"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="bot",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy computer"),
                    ("medium", "Medium computer"),
                    ("perfect", "Perfect computer"),
                    ("dealer", "Computer"),
                    ("reader", "The Reader"),
                    ("hotseat", "Friend on one screen"),
                    ("person", "Another player"),
                ],
                max_length=10,
                verbose_name="computer",
            ),
        ),
    ]
