from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_index_unfinished_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="is_deleted",
            field=models.BooleanField(db_default=False, default=False, help_text="Its rows are being cleared away."),
        ),
    ]
