from django.apps.registry import Apps
from django.db import migrations, models


def name_paired_rooms(apps: Apps, schema_editor: object) -> None:
    apps.get_model("games", "Room").objects.filter(is_paired=True).update(kind="paired")


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AlterModelTable(name="block", table="games_block"),
        migrations.RenameModel(old_name="Block", new_name="PlayerBlock"),
        migrations.CreateModel(
            name="OutboxEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=32)),
                (
                    "key",
                    models.CharField(
                        blank=True, help_text="A later entry of the same kind and key replaces it.", max_length=64
                    ),
                ),
                ("details", models.JSONField(help_text="Never a secret: links and tokens are made when it is sent.")),
                (
                    "due_at",
                    models.BigIntegerField(db_index=True, help_text="In ms since 1970; null once given up.", null=True),
                ),
                ("expires_at", models.BigIntegerField(help_text="In ms since 1970.")),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("failure", models.CharField(blank=True, help_text="Why the last attempt failed.", max_length=200)),
            ],
            options={
                "verbose_name_plural": "outbox",
                "indexes": [models.Index(fields=["kind", "key"], name="outbox_keys")],
            },
        ),
        migrations.AlterField(
            model_name="room",
            name="is_paired",
            field=models.BooleanField(default=False, help_text="Follows `kind`, for programs that read it."),
        ),
        migrations.AddField(
            model_name="room",
            name="kind",
            field=models.CharField(default="friendly", help_text="Chooses the room's policy.", max_length=12),
        ),
        # Last, since PostgreSQL will not alter a table after changing its rows in the same transaction.
        migrations.RunPython(name_paired_rooms, migrations.RunPython.noop),
    ]
