from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_fill_in_stakes_and_series"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="email_is_unconfirmed",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="From when a player gives an address until they open the link sent to it.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="nonce_ahead",
            field=models.CharField(
                help_text="For the next deal of a slow match, in case the player is away by then.",
                max_length=64,
                null=True,
            ),
        ),
    ]
