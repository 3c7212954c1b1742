"""A match's result, written in the transaction that ends it."""

from games import clock
from games.engine.match import Match
from games.models import MatchScore, Player
from games.results import ratings, standings
from games.rooms.state import RoomState


def record_result(room: RoomState, now: int) -> RoomState:
    match = room.match
    if not match.winners:
        return room.change_setup(uncounted="called_off", unrated=room.setup.unrated or "called_off")
    Player.objects.lock(room.player_ids)
    finished_at = clock.as_datetime(now)
    uncounted = standings.why_uncounted(room, match.winners, finished_at)
    room, counted = room.change_setup(uncounted=uncounted), not uncounted
    scores = [
        MatchScore(
            room_id=room.id,
            seat=number,
            player_id=seat.person.id if seat.person else None,
            bot="" if seat.person else seat.bot,
            board=room.board,
            total=match.scores[number],
            place=place,
            won=number in match.winners and not seat.was_replaced,
            was_replaced=seat.was_replaced,
            counted=counted,
            finished_at=finished_at,
        )
        for number, (seat, place) in enumerate(zip(room.seats, places(match), strict=True))
    ]
    if room.setup.is_rated:
        ratings.apply_result(scores, match.rules.sides)
    MatchScore.objects.bulk_create(scores)
    if counted:
        standings.add(scores)
    return ratings.with_scored_ratings(room, scores) if room.setup.is_rated else room


def places(match: Match) -> list[int]:
    """Each seat's place by its total, except that the side that left comes last."""
    by_seat = [_standing(match, seat) for seat in range(match.rules.seats)]
    of_each_side = [by_seat[side[0]] for side in match.rules.sides]
    return [1 + sum(other < own for other in of_each_side) for own in by_seat]


def _standing(match: Match, seat: int) -> tuple[bool, int]:
    """Sorts the best first."""
    has_left = match.end is not None and match.end.seat in match.rules.side_of[seat]
    total = match.scores[seat]
    return has_left, total if match.rules.low_score_wins else -total
