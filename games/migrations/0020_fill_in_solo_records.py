"""Tallies the stored matches against the computer. Those with no record of hints never count as unaided."""

from collections import Counter, defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from games.bots.levels import LEVELS

_BATCH = 500
_OF_ROOM = ("room__options", "room__end_reason", "room__was_hinted")


def _faced(scores: list[dict[str, Any]]) -> tuple[dict[str, Any], str] | None:
    """The one person's score and the weakest opponent's level, if the match is in their record."""
    people = [score for score in scores if not score["bot"]]
    if len(people) != 1 or not people[0]["player"] or people[0]["was_replaced"]:
        return None
    (own,) = people
    options = own["room__options"]
    partner = (own["seat"] + 2) % 4 if options.get("teams") else None
    opponents = [score for score in scores if score["seat"] not in (own["seat"], partner)]
    is_outright = not own["room__end_reason"] and not any(score["won"] for score in opponents)
    if options.get("rounds") in (1, 2) or (own["won"] and not is_outright):
        return None
    return own, min((score["bot"] for score in opponents), key=LEVELS.index)


def fill_in_solo_records(apps: Apps, schema_editor: object) -> None:
    room, score, tally, standing = (
        apps.get_model("games", name) for name in ("Room", "MatchScore", "SoloTally", "SoloStanding")
    )
    # No hint is given before the first deal.
    room.objects.filter(round_number=0, phase="waiting", was_hinted=None).update(was_hinted=False)

    standard = score.objects.filter(room__kind="friendly").exclude(room__preset="").order_by("room_id", "seat")
    rows = standard.values("id", "room", "seat", "player", "bot", "board", "won", "was_replaced", *_OF_ROOM)
    ids_by_level: dict[str, list[int]] = defaultdict(list)
    totals: dict[tuple[int, str, str], Counter[str]] = defaultdict(Counter)
    for _room, of_room in groupby(rows.iterator(), itemgetter("room")):
        if faced := _faced(list(of_room)):
            own, level = faced
            ids_by_level[level].append(own["id"])
            counts = totals[own["player"], own["board"], level]
            counts["played"] += 1
            counts["wins"] += own["won"]
            counts["unaided_wins"] += own["won"] and own["room__was_hinted"] is False
            counts["unrecorded_wins"] += own["won"] and own["room__was_hinted"] is None
    for level, ids in ids_by_level.items():
        for start in range(0, len(ids), _BATCH):
            score.objects.filter(pk__in=ids[start : start + _BATCH]).update(level_faced=level)

    best: dict[tuple[int, str], tuple[int, int]] = {}
    for (player, board, level), counts in totals.items():
        if wins := counts["unaided_wins"]:
            best[player, board] = max(best.get((player, board), (0, 0)), (LEVELS.index(level), wins))
    tally.objects.all().delete()
    tally.objects.bulk_create(
        (
            tally(player_id=player, board=board, level=level, **counts)
            for (player, board, level), counts in totals.items()
        ),
        batch_size=_BATCH,
    )
    standing.objects.all().delete()
    standing.objects.bulk_create(
        (
            standing(player_id=player, board=board, strength=strength, wins=wins)
            for (player, board), (strength, wins) in best.items()
        ),
        batch_size=_BATCH,
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0019_solo_records")]

    operations = [migrations.RunPython(fill_in_solo_records, migrations.RunPython.noop)]
