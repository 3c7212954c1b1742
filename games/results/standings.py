"""The wins boards: which matches count, and the running tallies."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, Literal, NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet

from games.engine.catalog import shared_rules
from games.models import MatchScore, Standing
from games.queries.prepared import Prepared
from games.results.writing import ADD, Upsert, lock_results
from games.rooms.setup import VOUCHED, Uncounted
from games.rooms.state import RoomState

WINS_A_DAY_OVER_ONE_OPPONENT = 20
WINS_A_DAY_OVER_GUESTS = 30

_add_to_standings = Upsert(Standing, ("board", "period", "player_id"), wins=ADD, played=ADD)


def why_uncounted(room: RoomState, winners: Iterable[int], moment: datetime) -> Uncounted | Literal[""]:
    """Why the match would not count, if these seats won it at that moment. A free seat may yet be a person's."""
    if room.was_vouched_for:
        return VOUCHED
    is_for_person = [(seat.person or not seat.bot) and not seat.is_for_bot_account for seat in room.seats]
    if sum(any(is_for_person[seat] for seat in side) for side in room.match.rules.sides) < 2:
        return "one_side"
    midnight = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    return "daily_limit" if any(_is_over_a_limit(room, seat, midnight) for seat in winners) else ""


class _Faced(NamedTuple):
    room_id: int
    player_id: int | None
    is_guest: bool | None


def _is_over_a_limit(room: RoomState, winner: int, since: datetime) -> bool:
    seat = room.seats[winner]
    opponents = [person for other in room.opponents_of(winner) if (person := other.person or other.invited)]
    if seat.person is None or seat.was_replaced or not opponents:
        return False
    stored_since: Any = connection.ops.adapt_datetimefield_value(since)
    own_seats: dict[int, int] = dict(_wins_since(seat.person.id, stored_since))
    if len(own_seats) < min(WINS_A_DAY_OVER_ONE_OPPONENT, WINS_A_DAY_OVER_GUESTS):
        return False
    faced = list(_opponents(own_seats))
    times_faced = Counter(each.player_id for each in faced)
    wins_over_guests = len({each.room_id for each in faced if each.is_guest})
    return any(
        times_faced[person.id] >= WINS_A_DAY_OVER_ONE_OPPONENT
        or (person.is_guest and wins_over_guests >= WINS_A_DAY_OVER_GUESTS)
        for person in opponents
    )


@Prepared
def _wins_since(player_id: int, since: str) -> QuerySet[MatchScore, Any]:
    wins = MatchScore.objects.filter(player=player_id, finished_at__gte=since, won=True, counted=True)
    return wins.values_list("room", "seat")


def _opponents(own_seats: dict[int, int]) -> Iterator[_Faced]:
    """Everyone on another side in these rooms, also if they shared the win."""
    columns = ("room", "seat", "player", "player__is_guest", "room__variant", "room__seat_count", "room__options")
    for room_id, seat, player_id, is_guest, *rules in MatchScore.objects.filter(room__in=own_seats).values_list(
        *columns
    ):
        if seat not in shared_rules(*rules).side_of[own_seats[room_id]]:
            yield _Faced(room_id, player_id, is_guest)


def add(scores: list[MatchScore]) -> None:
    """Tally the scores of matches that count."""
    wins: dict[tuple[str, str, int], list[bool]] = defaultdict(list)
    for score in scores:
        if score.player_id:
            for period in Standing.periods(score.finished_at).values():
                wins[score.board, period, score.player_id].append(score.won)
    _add_to_standings([(*key, sum(each), len(each)) for key, each in wins.items()])


@transaction.atomic
def recount(player_ids: Iterable[int]) -> None:
    """Tally these players again from their matches."""
    lock_results()
    for player_id in player_ids:
        Standing.objects.filter(player=player_id).delete()
        add(list(MatchScore.objects.filter(player=player_id, counted=True)))
