"""Changes that are small enough to travel whole to another process, which then need not read the room.

A deal is never one, so no secret passes through Redis.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine.tiles import Move
from games.rooms.events import Moved
from games.rooms.state import Change, RoomState

_SEAT_FIELDS = ("nonce", "nonce_ahead", "timeouts", "vote")


class Step(NamedTuple):
    """At most one move, and each seat's `_SEAT_FIELDS` if any has changed."""

    move: Move | None
    deadline: int | None
    active_at: int
    seats: Sequence[Sequence[Any]] | None = None

    def taken_from(self, room: RoomState) -> RoomState:
        seats = room.seats
        if self.seats:
            changes = [dict(zip(_SEAT_FIELDS, values, strict=True)) for values in self.seats]
            seats = tuple(seat._replace(**changed) for seat, changed in zip(seats, changes, strict=True))
        match = room.match.play(self.move) if self.move else room.match
        return RoomState(
            room.id, room.setup, seats, match, room.rev + 1, room.next_secret, self.deadline, self.active_at
        )


def as_step(change: Change) -> Step | None:
    before, after = change.before, change.after
    moves = [event.move for event in change.events if isinstance(event, Moved)]
    if before is None or len(moves) > 1 or len(before.match.rounds) != len(after.match.rounds):
        return None
    step = Step(moves[0] if moves else None, after.deadline, after.active_at)
    if moves and after.differs_only_by_moves(before):
        return step
    step = step._replace(seats=[[getattr(seat, field) for field in _SEAT_FIELDS] for seat in after.seats])
    return step if len(before.seats) == len(after.seats) and step.taken_from(before) == after else None
