"""Say who came to each stored table and who gave it up, and have clubs take over the corrections made so far."""

import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from games.base import clock
from games.engine.catalog import shared_rules
from games.engine.match import Match
from games.engine.shuffle import Deal

YEAR = 365 * clock.DAY


def fill_in(apps: Apps, schema_editor: object) -> None:
    tables = apps.get_model("tournaments", "Table").objects.filter(is_open=False, room__isnull=False)
    for table in tables.select_related("room", "tournament").iterator():
        as_played = table.places_as_played or table.places
        # At any other table everyone came and stayed, as its places say.
        if not table.was_played_out or None in as_played:
            _note_who_came(table, as_played)
            if _is_walkover_saved_unchanged(table):
                table.places, table.places_as_played = as_played, []
            table.save()
        if table.places_as_played and table.tournament.club_id:
            now = clock.now()
            apps.get_model("games", "OutboxEntry").objects.create(
                kind="correction in a club", details={"table_id": table.pk}, due_at=now, expires_at=now + YEAR
            )


def _is_walkover_saved_unchanged(table: Any) -> bool:
    """The form could not say that one of two sides was absent, and stored it as second."""
    return not table.note and (table.places_as_played, table.places) in (([1, None], [1, 2]), ([None, 1], [2, 1]))


def _note_who_came(table: Any, as_played: list[int | None]) -> None:
    room = table.room
    rules = shared_rules(room.variant, room.seat_count, room.options)
    if not table.totals:
        was_conceded = (room.closed or {}).get("reason") == "cancelled"
        unseen = set(room.seats.filter(nonce=None).values_list("number", flat=True)) if was_conceded else set()
        table.came = [
            bool(place) and unseen.isdisjoint(side) for side, place in zip(rules.sides, as_played, strict=True)
        ]
        return
    replaced = _totals_when_replaced(room, Match(rules)) if None in as_played else {}
    for side, place in zip(rules.sides, as_played, strict=True):
        table.came.append(bool(place) or side in replaced)
        if place:
            table.totals_on_leaving.append(table.totals if room.end_seat in side else None)
        else:
            table.totals_on_leaving.append(replaced.get(side, [0] * len(rules.sides)))


def _totals_when_replaced(room: Any, match: Match) -> dict[tuple[int, ...], list[int]]:
    """For each side that sat at the table. One that took its seat back without having lost it was late."""
    rules, found = match.rules, dict[tuple[int, ...], list[int]]()
    moves = list(room.moves.order_by("seq").values_list("text", flat=True))
    for stored in room.rounds.order_by("number"):
        match = match.deal(Deal(tuple(stored.tiles.split()), tuple(stored.lot.split())))
        for kind, seat, move in json.loads(stored.events):
            if kind in ("takeover", "return"):
                scores = match.play_on(moves[match.seq :][:move]).scores if kind == "takeover" else rules.no_points
                found.setdefault(rules.side_of[seat], [scores[side[0]] for side in rules.sides])
        match = match.play_on(moves[match.seq :])
    return found


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_who_came_and_left")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
