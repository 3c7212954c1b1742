"""Says of every stored room what is now kept with each: its stakes, and what became of its rematch. No verdict changes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

ROOMS_AT_A_TIME = 500


def rooms_with_seats(apps: Apps) -> Iterator[list[Any]]:
    rooms, last = apps.get_model("games", "Room").objects.order_by("pk"), 0
    while some := list(
        rooms.filter(pk__gt=last).prefetch_related("seats__player", "seats__invited", "scores")[:ROOMS_AT_A_TIME]
    ):
        yield some
        last = some[-1].pk


def why_uncounted(room: Any) -> str:
    scores = room.scores.all()
    if room.finished_at and not scores:
        return "called_off"
    if any(score.counted for score in scores):
        return ""
    people = [seat.number for seat in room.seats.all() if seat.player_id or not seat.bot]
    if len({seat % 2 for seat in people} if room.options.get("teams") else people) < 2:
        return "one_side"
    return "earlier" if scores else ""


def why_unrated(room: Any) -> str:
    seats = room.seats.all()
    if room.is_rated:
        return ""
    if any(seat.bot and not seat.player_id for seat in seats):
        return "bot"
    if not room.preset:
        return "house_rules"
    if not room.turn_seconds:
        return "no_clock"
    if any(person.is_guest for seat in seats if (person := seat.player or seat.invited)):
        return "guest"
    if room.started_at:
        return "earlier"
    return "called_off" if room.finished_at else ""


def follow_rematch(rooms: Any, room: Any) -> None:
    following = rooms.filter(code=room.rematch["code"]).first()
    if following is None or (following.finished_at and not following.started_at):
        rooms.filter(pk=room.pk).update(rematch=None)
        return
    seat_of = {seat.player_id: seat.number for seat in room.seats.all() if seat.player_id}
    theirs = list(following.seats.all())
    progress = {
        "kept": sorted(seat_of[seat.invited_id] for seat in theirs if seat.invited_id in seat_of),
        "seated": sorted(seat_of[seat.player_id] for seat in theirs if seat.player_id in seat_of),
        "begun": following.started_at is not None,
        "changed": False,
    }
    rooms.filter(pk=room.pk).update(rematch=room.rematch | progress)
    rooms.filter(pk=following.pk).update(follows=room.pk)


def fill_in(apps: Apps, schema_editor: object) -> None:
    rooms = apps.get_model("games", "Room").objects
    for some in rooms_with_seats(apps):
        alike = defaultdict(list)
        for room in some:
            alike[why_uncounted(room), why_unrated(room)].append(room.pk)
            if room.rematch:
                follow_rematch(rooms, room)
        for (uncounted, unrated), ids in alike.items():
            rooms.filter(pk__in=ids).update(uncounted=uncounted, unrated=unrated)
        # These were under house rules, so they never counted and no tally moves with them.
        partners = [room.pk for room in some if room.variant == "block" and room.options.get("teams")]
        apps.get_model("games", "MatchScore").objects.filter(room__in=partners, board="block").update(board="partners")


class Migration(migrations.Migration):
    dependencies = [("games", "0005_stakes_votes_and_requests")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
