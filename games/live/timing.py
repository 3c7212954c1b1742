"""When the server must next act on a room. One column serves clocks, bots and expiry."""

from django.conf import settings

from games.clock import DAY, SECOND
from games.live.state import RoomState

PRIVATE_ROOM_LIFE = 7 * DAY
PUBLIC_ROOM_LIFE = DAY
PAIRED_SHOW_UP = 30 * SECOND
SILENCE_BEFORE_CLAIM = 7 * DAY
# After this, any process moves for a bot whose own process has not.
BOT_GRACE = 2500


def begins_new_wait(before: RoomState, after: RoomState) -> bool:
    """Whether the room now waits for something else. A person's clock covers their whole turn, draws included."""
    old, new = before.match, after.match
    if old.phase != new.phase or old.turn != new.turn or before.bot_to_move != after.bot_to_move:
        return True
    if after.is_unstarted:
        return before.occupancy != after.occupancy
    return old.seq != new.seq and bool(after.bot_to_move or not after.setup.turn_seconds)


def deadline_for(room: RoomState, now: int) -> int | None:
    setup = room.setup
    if room.match.phase == "finished":
        return None
    if not room.match.rounds:
        return now + (PAIRED_SHOW_UP if setup.is_paired else PUBLIC_ROOM_LIFE if setup.is_public else PRIVATE_ROOM_LIFE)
    if room.bot_to_move:
        return now + int(settings.BOT_DELAY * SECOND) + BOT_GRACE
    return now + setup.turn_seconds * SECOND if setup.turn_seconds else None


def shown_deadline(room: RoomState) -> int | None:
    """The deadline, if it is one that players should watch."""
    if room.deadline is None or room.bot_to_move or (room.is_unstarted and not room.setup.is_paired):
        return None
    return room.deadline


def claim_at(room: RoomState) -> int | None:
    is_waiting_for_a_person = room.deadline is None and room.match.phase != "finished"
    return room.active_at + SILENCE_BEFORE_CLAIM if is_waiting_for_a_person else None
