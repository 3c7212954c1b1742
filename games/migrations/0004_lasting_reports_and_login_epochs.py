import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_reported_lines(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    line = apps.get_model("games", "ChatLine").objects.filter(pk=models.OuterRef("line"))
    apps.get_model("games", "Report").objects.using(editor.connection.alias).update(
        text=models.Subquery(line.values("text")),
        author_name=models.Subquery(line.values("author__name")),
        room_code=models.Subquery(line.values("room__code")),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_chat_line_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="login_epoch",
            field=models.PositiveIntegerField(
                default=0,
                editable=False,
                help_text="Goes up at a reset or a lifted ban, to void earlier logins and failures.",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="author_name",
            field=models.CharField(default="", help_text="When the line was reported.", max_length=32),
        ),
        migrations.AddField(
            model_name="report",
            name="room_code",
            field=models.CharField(default="", max_length=6),
        ),
        migrations.AddField(
            model_name="report",
            name="text",
            field=models.CharField(default="", max_length=280),
        ),
        migrations.AlterField(
            model_name="report",
            name="line",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="reports", to="games.chatline"
            ),
        ),
        migrations.RunPython(copy_reported_lines, migrations.RunPython.noop),
    ]
