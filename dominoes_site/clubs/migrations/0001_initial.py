import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import dominoes_site.clubs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0015_room_totals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.CharField(
                        default=dominoes_site.clubs.models.new_code,
                        help_text="Changes with the link.",
                        max_length=12,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=48)),
                (
                    "rules",
                    models.JSONField(
                        blank=True, default=dict, help_text="For a new table, as the room form sends them."
                    ),
                ),
                ("night", models.PositiveIntegerField(default=0, help_text="How many nights it has played on.")),
                ("night_began_at", models.DateTimeField(help_text="The first result of the latest night.", null=True)),
                ("played_at", models.DateTimeField(help_text="The latest result.", null=True)),
                ("created_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="FormerCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=12, unique=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="former_codes", to="clubs.club"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=48)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="clubs.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ClubRoom",
            fields=[
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="club_room",
                        serialize=False,
                        to="games.room",
                    ),
                ),
                ("is_open", models.BooleanField(default=True, help_text="Whether the match is unfinished.")),
                ("night", models.PositiveIntegerField(help_text="Null unless it is in the standings.", null=True)),
                ("counted_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rooms",
                        to="clubs.club",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        help_text="The one in which it ended.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rooms",
                        to="clubs.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("runs", models.BooleanField(default=False)),
                (
                    "wants_notices",
                    models.BooleanField(default=False, help_text="Whether they are told when a table opens."),
                ),
                ("is_removed", models.BooleanField(default=False, help_text="The link does not let them in again.")),
                ("joined_at", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="club_memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("club", "player"), name="one_membership_a_club")],
            },
        ),
        migrations.CreateModel(
            name="PairTally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("period", models.CharField(help_text="ever, tonight, or a season's number.", max_length=12)),
                ("board", models.CharField(help_text="A board, or all.", max_length=20)),
                ("played", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("are_partners", models.BooleanField()),
                ("losses", models.PositiveIntegerField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.club"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("club", "period", "board", "are_partners", "player", "other"),
                        name="one_club_pair_tally",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PlayerTally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("period", models.CharField(help_text="ever, tonight, or a season's number.", max_length=12)),
                ("board", models.CharField(help_text="A board, or all.", max_length=20)),
                ("played", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("points", models.BigIntegerField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.club"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "period", "board", "player"), name="one_club_tally")
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("board", models.CharField(max_length=20)),
                ("side", models.PositiveSmallIntegerField(help_text="Its first seat.")),
                ("place", models.PositiveSmallIntegerField()),
                ("points", models.IntegerField()),
                ("won", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="club_results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="clubs.clubroom",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("table", "player"), name="one_club_result_a_match")],
            },
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("club", "number"), name="one_season_a_number"),
        ),
        migrations.AddIndex(
            model_name="clubroom",
            index=models.Index(condition=models.Q(("is_open", True)), fields=["club", "room"], name="open_club_rooms"),
        ),
        migrations.AddIndex(
            model_name="clubroom",
            index=models.Index(fields=["club", "counted_at"], name="club_results"),
        ),
    ]
