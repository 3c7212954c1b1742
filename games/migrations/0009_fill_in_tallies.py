"""Tallies the stored results. The counts of places are made after migrating, with their triggers."""

from collections import Counter
from datetime import UTC, datetime
from itertools import combinations
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

SECONDS_A_DAY = 86_400

RESULTS = """
    SELECT id, player_id, board, finished_at, CAST(won AS integer) AS won, CAST(EXISTS(
        SELECT 1 FROM games_matchscore AS other WHERE other.room_id = own.room_id AND other.seat <> own.seat AND other.bot = ''
    ) AS integer) AS with_people
    FROM games_matchscore AS own WHERE player_id IS NOT NULL"""
INTO_CAREERS = "INSERT INTO games_careertally (player_id, board, wins, played, wins_over_bots, played_with_bots, streak, best_streak)"
CAREERS_BY_BOARD = f"""
    {INTO_CAREERS}
    SELECT player_id, board, sum(won * with_people), sum(with_people), sum(won * (1 - with_people)), sum(1 - with_people), 0, 0
    FROM ({RESULTS}) AS results GROUP BY player_id, board"""
WHOLE_CAREERS = f"""
    {INTO_CAREERS}
    SELECT player_id, '', sum(wins), sum(played), sum(wins_over_bots), sum(played_with_bots), 0, 0
    FROM games_careertally GROUP BY player_id"""
# A streak is the wins that have the same number of losses before them.
STREAKS = f"""
    UPDATE games_careertally SET streak = longest.latest, best_streak = longest.best FROM (
        SELECT player_id AS id, max(wins) AS best, max(CASE WHEN losses = all_losses THEN wins ELSE 0 END) AS latest FROM (
            SELECT player_id, losses, sum(won) AS wins, max(losses) OVER (PARTITION BY player_id) AS all_losses FROM (
                SELECT player_id, won, sum(1 - won) OVER (PARTITION BY player_id ORDER BY finished_at, id) AS losses
                FROM ({RESULTS}) AS results WHERE with_people = 1
            ) AS numbered GROUP BY player_id, losses
        ) AS streaks GROUP BY player_id
    ) AS longest WHERE player_id = longest.id AND board = ''"""
RIVALRIES = """
    INSERT INTO games_rivalry (player_id, rival_id, ahead, level, behind)
    SELECT player_id, rival_id, sum(CAST(gap > 0 AS integer)), sum(CAST(gap = 0 AS integer)), sum(CAST(gap < 0 AS integer)) FROM (
        SELECT own.player_id, other.player_id AS rival_id,
            CASE WHEN other.was_replaced THEN 1000 ELSE other.place END - CASE WHEN own.was_replaced THEN 1000 ELSE own.place END AS gap
        FROM games_room AS room
        CROSS JOIN games_matchscore AS own CROSS JOIN games_matchscore AS other
        WHERE own.room_id = room.id AND other.room_id = room.id AND other.player_id - own.player_id > 0
            AND NOT (coalesce({has_teams}, FALSE) AND abs(own.seat - other.seat) = 2)
    ) AS meetings GROUP BY player_id, rival_id"""
HAS_TEAMS = {
    "sqlite": "json_extract(room.options, '$.teams')",
    "postgresql": "CAST(room.options ->> 'teams' AS boolean)",
}


def fill_in_careers(apps: Apps, schema_editor: Any) -> None:
    rivalries = RIVALRIES.format(has_teams=HAS_TEAMS[schema_editor.connection.vendor])
    emptying = ("DELETE FROM games_careertally", "DELETE FROM games_rivalry")
    for statement in (*emptying, CAREERS_BY_BOARD, WHOLE_CAREERS, STREAKS, rivalries):
        schema_editor.execute(statement)


def fill_in_meetings(apps: Apps, schema_editor: object) -> None:
    """Only the latest day can still limit anyone."""
    meeting = apps.get_model("games", "RatedMeeting")
    meeting.objects.all().delete()
    rated = apps.get_model("games", "Room").objects.filter(is_rated=True, started_at__isnull=False)
    if latest := rated.order_by("started_at").last():
        day = int(latest.started_at.timestamp()) // SECONDS_A_DAY
        rooms = rated.filter(started_at__gte=datetime.fromtimestamp(day * SECONDS_A_DAY, UTC)).prefetch_related("seats")
        tables = (sorted(seat.player_id for seat in room.seats.all() if seat.player_id) for room in rooms)
        times = Counter(pair for table in tables for pair in combinations(table, 2))
        meeting.objects.bulk_create(
            meeting(player_id=player, rival_id=rival, day=day, times=count) for (player, rival), count in times.items()
        )


def fill_in_reviews(apps: Apps, schema_editor: object) -> None:
    for review in apps.get_model("games", "Review").objects.exclude(status="done"):
        review.rounds_done = len(review.rounds)
        review.save(update_fields=["rounds_done"])


class Migration(migrations.Migration):
    dependencies = [("games", "0008_tallies_and_review_queue")]

    operations = [
        migrations.RunPython(fill, migrations.RunPython.noop)
        for fill in (fill_in_careers, fill_in_meetings, fill_in_reviews)
    ]
