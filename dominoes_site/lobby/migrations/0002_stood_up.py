from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="seek",
            name="was_stood_up",
            field=models.BooleanField(default=False, help_text="Their last opponent did not come, so they go first."),
        ),
    ]
