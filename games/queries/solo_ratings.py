"""A player's ratings against the computer.

They are worked out from the latest matches when they are read, so a merge or newly measured levels leave none stale.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.base.solo_rating import Encounter, SoloRating, rating_from
from games.bots.levels import Level, level_in
from games.engine.catalog import PRESETS, shared_rules
from games.models import MatchScore

# Earlier matches would have all but faded from the rating.
MATCHES_READ = 100


class Reading(NamedTuple):
    rating: SoloRating
    latest_room_id: int


class _Seat(NamedTuple):
    bot: Level
    won: bool
    preset: str


def solo_ratings(player_id: int, boards: Collection[str]) -> dict[str, Reading]:
    """By board, for those of `boards` on which a match counts."""
    if not boards:
        return {}
    first, *others = (_at_latest_tables(player_id, board) for board in boards)
    tables: dict[str, dict[int, dict[int, _Seat]]] = defaultdict(lambda: defaultdict(dict))
    for _finished_at, _id, board, room_id, number, *seat in sorted(first.union(*others, all=True)):
        tables[board][room_id][number] = _Seat._make(seat)
    return {
        board: Reading(rating_from(board, map(_encounter, rooms.values())), next(reversed(rooms)))
        for board, rooms in tables.items()
    }


def _at_latest_tables(player_id: int, board: str) -> QuerySet[MatchScore, Any]:
    """A match with a hint is left out whether it was won or lost, since keeping only the losses would be unfair."""
    faced = MatchScore.objects.filter(player=player_id, board=board, level_faced__gt="").exclude(room__was_hinted=True)
    latest = faced.order_by("-finished_at", "-id").values("room")[:MATCHES_READ]
    seats = MatchScore.objects.filter(room__in=latest)
    return seats.values_list("finished_at", "id", "board", "room", "seat", "bot", "won", "room__preset")


def _encounter(seats: dict[int, _Seat]) -> Encounter:
    own = next(number for number, seat in seats.items() if not seat.bot)
    preset = PRESETS[seats[own].preset]
    rules = shared_rules(preset.variant, len(seats), preset.options)
    # An older match may have a master where there is none.
    levels = {number: level_in(rules, seat.bot) for number, seat in seats.items() if seat.bot}
    partners = [levels[number] for number in rules.side_of[own] if number != own]
    return Encounter(
        seats[own].won, partners, [[levels[number] for number in side] for side in rules.sides if own not in side]
    )
