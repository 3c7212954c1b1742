from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0017_sealed_rooms")]

    operations = [
        migrations.AddField(
            model_name="room",
            name="was_hinted",
            field=models.BooleanField(help_text="Null if the match began before hints were recorded.", null=True),
        ),
    ]
