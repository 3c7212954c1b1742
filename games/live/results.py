"""A match's result, written in the transaction that ends it."""

from games import clock
from games.engine.match import Match
from games.live import ratings, standings
from games.live.state import RoomState
from games.models import MatchScore, Player


def record_result(room: RoomState, now: int) -> RoomState:
    match = room.match
    if not match.winners:
        return room
    Player.objects.lock(room.player_ids)
    finished_at = clock.as_datetime(now)
    counted = standings.is_counted(room, finished_at)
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
    rules = match.rules
    left = rules.side_of[match.end.seat] if match.end and match.end.seat is not None else ()
    sign = 1 if rules.low_score_wins else -1
    keys = [(seat in left, sign * match.scores[seat]) for seat in range(rules.seats)]
    return [1 + sum(keys[side[0]] < key for side in rules.sides) for key in keys]
