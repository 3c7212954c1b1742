from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0031_time_limits"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="face",
            field=models.PositiveSmallIntegerField(
                editable=False,
                help_text="The animal that they chose. Without one, their public id draws it.",
                null=True,
            ),
        ),
    ]
