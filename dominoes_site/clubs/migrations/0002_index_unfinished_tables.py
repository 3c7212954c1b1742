from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="clubroom", name="open_club_rooms"),
        migrations.AddIndex(
            model_name="clubroom", index=models.Index(fields=["club", "is_open", "room"], name="club_tables")
        ),
    ]
