"""What follows from any action: a deal when all are ready, the result when the match ends, the next deadline."""

from games.results import ratings, scores
from games.rooms import timing
from games.rooms.deals import deal
from games.rooms.state import Change, RoomState


def settle(before: RoomState, after: RoomState, now: int) -> Change:
    """The change to commit, one `rev` on."""
    if after.match.phase == "waiting":
        if before.match.phase == "playing":
            after = after.change_every_seat(nonce=None)
        if all(seat.is_ready for seat in after.seats):
            after = deal(rate_if_due(after, now))
    elif after.match.phase == "finished" and before.match.phase != "finished":
        after = scores.record_result(after.without_invitations().change_every_seat(vote=""), now)
    deadline, active_at = after.deadline, after.active_at
    if timing.begins_new_wait(before, after):
        deadline, active_at = timing.deadline_for(after, now), now
    settled = RoomState(
        after.id, after.setup, after.seats, after.match, before.rev + 1, after.next_secret, deadline, active_at
    )
    return Change(before, settled, after.events)


def rate_if_due(room: RoomState, now: int) -> RoomState:
    """Whether a match is rated is settled at its first deal."""
    if room.is_unstarted and ratings.may_be_rated(room, now):
        return ratings.with_ratings(room.change_setup(is_rated=True))
    return room
