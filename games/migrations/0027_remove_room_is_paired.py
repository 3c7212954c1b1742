from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0026_rename_pulse_heartbeat"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="room",
            name="is_paired",
        ),
    ]
