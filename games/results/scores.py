"""What a match is played for, and its result, which is written in the transaction that ends it."""

from games.base import clock
from games.base.ranking import place_among
from games.engine.match import Match
from games.models import MatchScore
from games.results import careers, lineups, rank_changes, ratings, solo, standings
from games.results.writing import lock_results
from games.rooms.setup import VOUCHED
from games.rooms.solo import level_faced
from games.rooms.state import RoomState


def with_forecast(room: RoomState, now: int) -> RoomState:
    """Note on the room whether its match would count and be rated. It is renewed whenever the room's people change.

    It assumes that people with accounts will take the free seats, and that anyone may win.
    """
    room = ratings.unrated_if_marked(room)
    uncounted = standings.why_uncounted(room, range(len(room.seats)), clock.as_datetime(now))
    unrated = ratings.why_unrated(room, now) if room.is_unstarted else room.setup.unrated
    if (uncounted, unrated) == (room.setup.uncounted, room.setup.unrated):
        return room
    return room.change_setup(uncounted=uncounted, unrated=unrated)


def record_result(room: RoomState, now: int) -> RoomState:
    match = room.match
    if not match.winners:
        return room.change_setup(uncounted="called_off", unrated=room.setup.unrated or "called_off")
    if not room.policy.keeps_results:
        return room
    lock_results()
    room, finished_at = ratings.unrated_if_marked(room), clock.as_datetime(now)
    uncounted = standings.why_uncounted(room, match.winners, finished_at)
    room, counted = room.change_setup(uncounted=uncounted), not uncounted
    scores = [
        MatchScore(
            room_id=room.id,
            seat=number,
            player_id=seat.person.id if seat.person else None,
            bot="" if seat.person else seat.bot,
            was_bot_account=seat.is_for_bot_account,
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
    if counted:
        standings.add(scores)
    if room.setup.is_rated:
        rank_changes.note_by_rating(scores, ratings.apply_result(scores, match.rules.sides))
    elif counted:
        rank_changes.note_by_wins(scores)
    if level := level_faced(room):
        own = scores[room.people_playing()[0]]
        own.level_faced = level
        solo.add(own, room.setup.was_hinted)
    MatchScore.objects.bulk_create(scores)
    if uncounted != VOUCHED:
        table = careers.Table(scores, match.rules.side_of)
        careers.add(table)
        lineups.add([table])
    return ratings.with_scored_ratings(room, scores) if room.setup.is_rated else room


def move(guest_id: int, heir_id: int, room_ids: list[int]) -> None:
    """Give the heir the guest's results in these rooms, in the transaction that moves the seats.

    The work does not grow with either's history. `finish_moving` does what is left, after the last room.
    """
    lock_results()
    leaving = MatchScore.objects.filter(room__in=room_ids, player=guest_id).exclude(room__seats__player=guest_id)
    moved = MatchScore.objects.filter(pk__in=list(leaving.values_list("pk", flat=True)))
    lineups.take_back(careers.tables_of(moved))
    if moved.update(player=heir_id):
        lineups.add(careers.tables_of(moved))
        standings.add(list(moved.filter(counted=True)))
        careers.add_past(heir_id, moved)
        solo.add_past(heir_id, moved)


def finish_moving(guest_id: int, heir_id: int) -> None:
    """Tally what stayed with the guest, and the heir's streak, which runs through the matches of both."""
    standings.recount([guest_id])
    careers.recount(guest_id)
    solo.recount(guest_id)
    careers.recount_streaks(heir_id)


def places(match: Match) -> list[int]:
    """Each seat's place by its total, except that the side that left comes last."""
    by_seat = [_standing(match, seat) for seat in range(match.rules.seats)]
    of_each_side = [by_seat[side[0]] for side in match.rules.sides]
    return [place_among(own, of_each_side) for own in by_seat]


def _standing(match: Match, seat: int) -> tuple[bool, int]:
    """Sorts the best first."""
    has_left = match.end is not None and match.end.seat in match.rules.side_of[seat]
    total = match.scores[seat]
    return has_left, total if match.rules.low_score_wins else -total
