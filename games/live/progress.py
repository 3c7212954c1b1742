"""What follows from any action: a deal when all are ready, the result when the match ends, the next deadline."""

from games.engine.shuffle import shuffled
from games.live import ratings, results, timing
from games.live.state import RoomState
from games.rooms.deals import deal_source


def follow_up(before: RoomState, after: RoomState, now: int) -> RoomState:
    """The room to commit, one `rev` on."""
    if after.match.phase == "waiting":
        if before.match.phase == "playing":
            after = after._replace(seats=tuple(seat._replace(nonce=None) for seat in after.seats))
        if all(seat.is_ready for seat in after.seats):
            after = deal(after, now)
    elif after.match.phase == "finished" and before.match.phase != "finished":
        after = after._replace(seats=tuple(seat._replace(invited=None, vote="") for seat in after.seats))
        after = results.record_result(after, now)
    deadline, active_at = after.deadline, after.active_at
    if timing.begins_new_wait(before, after):
        deadline, active_at = timing.deadline_for(after, now), now
    return RoomState(
        after.id, after.setup, after.seats, after.match, before.rev + 1, after.next_secret, deadline, active_at
    )


def deal(room: RoomState, now: int) -> RoomState:
    if room.is_unstarted and ratings.may_be_rated(room, now):
        room = ratings.with_ratings(room.change_setup(is_rated=True))
    nonces = ["" if seat.bot else seat.nonce or "" for seat in room.seats]
    match = room.match.deal(shuffled(room.match.next_tiles(), room.next_secret, nonces))
    return room._replace(match=match, next_secret=deal_source().secret_after(room.next_secret))
