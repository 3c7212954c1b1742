"""Tallies the stored results by lineup. Earlier matches' places on the leaderboards cannot be known."""

from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def _lineup(scores: list[dict[str, Any]]) -> tuple[str, dict[str, bool]]:
    """Its name, and whether each party won."""
    sides = [scores[::2], scores[1::2]] if scores[0]["room__options"].get("teams") else [[each] for each in scores]
    won: dict[str, bool] = {}
    levels: set[str] = set()
    for side in sides:
        people = [score for score in side if score["player"]]
        party = "+".join(map(str, sorted(score["player"] for score in people)))
        won[party] = won.get(party, False) or any(score["won"] for score in people or side)
        if not people:
            levels.update(score["bot"] for score in side)
    parties = sorted(filter(None, won))
    return " ".join([*parties, *(sorted(levels) if len(parties) < 2 else [])]), won


def fill_in_lineups(apps: Apps, schema_editor: object) -> None:
    scores = apps.get_model("games", "MatchScore").objects.order_by("room_id", "seat")
    wins: Counter[tuple[str, str]] = Counter()
    played: Counter[tuple[str, str]] = Counter()
    rows = scores.values("room", "player", "bot", "won", "room__options").iterator()
    for _room, of_room in groupby(rows, itemgetter("room")):
        name, parties = _lineup(list(of_room))
        for party, won in parties.items():
            wins[name, party] += won
            played[name, party] += 1
    tally = apps.get_model("games", "LineupTally")
    tally.objects.all().delete()
    tally.objects.bulk_create(
        (tally(lineup=name, party=party, wins=wins[name, party], played=n) for (name, party), n in played.items()),
        batch_size=2000,
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0013_preferences_lineups_and_places")]

    operations = [migrations.RunPython(fill_in_lineups, migrations.RunPython.noop)]
