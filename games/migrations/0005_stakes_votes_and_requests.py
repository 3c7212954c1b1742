import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_lasting_reports_and_login_epochs"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="closed",
            field=models.JSONField(help_text="Why the room was called off without a vote.", null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="declined",
            field=models.JSONField(help_text="The latest no to a vote or a rematch.", null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="follows",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.room",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="paused_after",
            field=models.BigIntegerField(help_text="While adjourned, the ms that the wait had lasted.", null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="requests",
            field=models.JSONField(default=list, help_text="Who asks for a seat."),
        ),
        migrations.AddField(
            model_name="room",
            name="uncounted",
            field=models.CharField(
                blank=True, help_text="Why the match does not count, if it does not.", max_length=12
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="unrated",
            field=models.CharField(blank=True, help_text="Why the match is not rated, if it is not.", max_length=12),
        ),
        migrations.AlterField(
            model_name="seat",
            name="vote",
            field=models.CharField(
                blank=True, help_text="A message's type, or the number of a seat to replace.", max_length=8
            ),
        ),
    ]
