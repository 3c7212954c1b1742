"""Renames the model alone. Its table keeps its name."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0025_index_what_removals_look_up")]

    operations = [
        migrations.AlterModelTable("Pulse", "games_pulse"),
        migrations.RenameModel("Pulse", "Heartbeat"),
    ]
