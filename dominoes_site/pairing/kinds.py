"""A paired room: the site chose its players, and they have a short time to come."""

from games.base.clock import SECOND
from games.rooms.kinds import IsAway, Policy, RoomKind, register, state_field
from games.rooms.state import RoomState

TIME_TO_COME = 30 * SECOND


@register
class PairedRoom(RoomKind):
    name = "paired"
    policy = Policy(may_arrange=False, has_time_to_come=True)
    template = "pairing/paired_room.html"

    def first_deadline(self, room: RoomState, now: int) -> int | None:
        return now + TIME_TO_COME

    def expire(self, room: RoomState, is_away: IsAway) -> RoomState:
        """Record who did not come, so that those who were stood up keep their places in the queue."""
        for number, seat in enumerate(room.seats):
            if seat.person and (not seat.is_ready or is_away(seat.person.id)):
                return room.close("expired", number)
        return room.close("expired")


@state_field
def paired(room: RoomState) -> bool:
    return room.setup.kind == PairedRoom.name
