"""The wins boards: which matches count, and the running tallies."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from django.db.models import F

from games.models import MatchScore, Standing
from games.rooms.state import RoomState

WINS_A_DAY_OVER_ONE_OPPONENT = 20
WINS_A_DAY_OVER_GUESTS = 30


def is_counted(room: RoomState, finished_at: datetime) -> bool:
    match = room.match
    if not room.setup.preset or not all(seat.person for seat in room.seats):
        return False
    outcome = match.rounds[0].position.outcome
    was_cut_short = outcome is not None and outcome.reason == "stopped"
    if match.end and match.end.reason == "resigned" and was_cut_short and not room.setup.is_rated:
        return False
    midnight = finished_at.replace(hour=0, minute=0, second=0, microsecond=0)
    return all(_win_counts(room, seat, midnight) for seat in match.winners or () if not room.seats[seat].was_replaced)


def _win_counts(room: RoomState, winner: int, since: datetime) -> bool:
    opponents = room.opponents_of(winner)
    if all(seat.bot for seat in opponents):
        return False
    person = room.seats[winner].person
    wins = MatchScore.objects.filter(player=person and person.id, finished_at__gte=since, won=True, counted=True)
    beaten = list(
        MatchScore.objects.filter(room__in=wins.values("room"), won=False).values_list(
            "room", "player", "player__is_guest"
        )
    )
    times_beaten = Counter(player_id for _, player_id, _ in beaten)
    wins_over_guests = len({room_id for room_id, _, is_guest in beaten if is_guest})
    return all(
        times_beaten[seat.person.id] < WINS_A_DAY_OVER_ONE_OPPONENT
        and not (seat.person.is_guest and wins_over_guests >= WINS_A_DAY_OVER_GUESTS)
        for seat in opponents
        if seat.person
    )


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
