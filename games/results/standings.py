"""The wins boards: which matches count, and the running tallies."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from django.db.models import F

from games.models import MatchScore, Standing
from games.rooms.setup import Uncounted
from games.rooms.state import RoomState

WINS_A_DAY_OVER_ONE_OPPONENT = 20
WINS_A_DAY_OVER_GUESTS = 30


def why_uncounted(room: RoomState, winners: Iterable[int], moment: datetime) -> Uncounted | Literal[""]:
    """Why the match would not count, if these seats won it at that moment. A free seat may yet be a person's."""
    sides = room.match.rules.sides
    if sum(any(room.seats[seat].person or not room.seats[seat].bot for seat in side) for side in sides) < 2:
        return "one_side"
    midnight = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    return "daily_limit" if any(_is_over_a_limit(room, seat, midnight) for seat in winners) else ""


def _is_over_a_limit(room: RoomState, winner: int, since: datetime) -> bool:
    seat = room.seats[winner]
    opponents = [person for other in room.opponents_of(winner) if (person := other.person or other.invited)]
    if seat.person is None or seat.was_replaced or not opponents:
        return False
    wins = MatchScore.objects.filter(player=seat.person.id, finished_at__gte=since, won=True, counted=True)
    own_seats = dict(wins.values_list("room", "seat"))
    if len(own_seats) < min(WINS_A_DAY_OVER_ONE_OPPONENT, WINS_A_DAY_OVER_GUESTS):
        return False
    faced = _opponents_scores(own_seats)
    times_faced = Counter(score.player_id for score in faced)
    wins_over_guests = len({score.room_id for score in faced if score.player and score.player.is_guest})
    return any(
        times_faced[person.id] >= WINS_A_DAY_OVER_ONE_OPPONENT
        or (person.is_guest and wins_over_guests >= WINS_A_DAY_OVER_GUESTS)
        for person in opponents
    )


def _opponents_scores(own_seats: dict[int, int]) -> list[MatchScore]:
    """Of everyone on another side in these rooms, also if they shared the win."""
    at_those_tables = MatchScore.objects.filter(room__in=own_seats).select_related("room", "player")
    return [score for score in at_those_tables if score.seat not in score.room.rules.side_of[own_seats[score.room_id]]]


def add(scores: list[MatchScore]) -> None:
    """Tally one match."""
    board, periods = scores[0].board, Standing.periods(scores[0].finished_at).values()
    wins = {score.player_id: int(score.won) for score in scores if score.player_id}
    rows = [Standing(board=board, period=period, player_id=player_id) for player_id in wins for period in periods]
    Standing.objects.bulk_create(rows, ignore_conflicts=True)
    for gain in set(wins.values()):
        players = [player_id for player_id, won in wins.items() if won == gain]
        tallies = Standing.objects.filter(board=board, period__in=periods, player__in=players)
        tallies.update(played=F("played") + 1, wins=F("wins") + gain)


def recount(player_ids: Iterable[int]) -> None:
    """Tally these players again from their matches."""
    for player_id in player_ids:
        tallies: dict[tuple[str, str], Standing] = {}
        for score in MatchScore.objects.filter(player=player_id, counted=True):
            for period in Standing.periods(score.finished_at).values():
                fresh = Standing(board=score.board, period=period, player_id=player_id)
                tally = tallies.setdefault((score.board, period), fresh)
                tally.played += 1
                tally.wins += score.won
        Standing.objects.filter(player=player_id).delete()
        Standing.objects.bulk_create(tallies.values())
