"""Gives rooms a copy of their totals, and works it out for the matches that are under way."""

from contextlib import suppress
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

from games.engine.catalog import make_rules
from games.engine.errors import DominoesError
from games.engine.match import Match
from games.engine.shuffle import Deal


def fill_in_totals(apps: Apps, schema_editor: Any) -> None:
    rooms = apps.get_model("games", "Room").objects.using(schema_editor.connection.alias)
    for room in rooms.filter(finished_at=None, round_number__gt=0).iterator():
        # A room that cannot be replayed must not stop the upgrade. It is listed without a score.
        with suppress(DominoesError):
            match = Match(make_rules(room.variant, room.seat_count, room.options))
            moves = iter(room.moves.order_by("seq").values_list("text", flat=True))
            for tiles, lot in room.rounds.order_by("number").values_list("tiles", "lot"):
                match = match.deal(Deal(tuple(tiles.split()), tuple(lot.split()))).play_on(moves)
            rooms.filter(pk=room.pk).update(totals=" ".join(map(str, match.scores)))


class Migration(migrations.Migration):
    dependencies = [("games", "0014_fill_in_lineups")]

    operations = [
        migrations.AddField(
            model_name="room",
            name="totals",
            field=models.TextField(help_text="Each seat's score, joined by spaces.", null=True),
        ),
        migrations.RunPython(fill_in_totals, migrations.RunPython.noop),
    ]
