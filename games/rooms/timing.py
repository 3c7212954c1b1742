"""When the server must next act on a room. One column serves clocks, bots and expiry."""

from django.conf import settings

from games.clock import DAY, MINUTE, SECOND
from games.rooms.state import RoomState

PRIVATE_ROOM_LIFE = 7 * DAY
PUBLIC_ROOM_LIFE = DAY
SILENCE_BEFORE_CLAIM = 7 * DAY
WAIT_BEFORE_LONE_VOTE = 2 * MINUTE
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
    """For a wait that begins now."""
    length = _longest_wait(room)
    return None if length is None else now + length


def _longest_wait(room: RoomState) -> int | None:
    if room.match.phase == "finished":
        return None
    if room.is_unstarted:
        return room.policy.time_to_come or _life_while_unused(room)
    if room.bot_to_move:
        return int(settings.BOT_DELAY * SECOND) + BOT_GRACE
    return room.setup.turn_seconds * SECOND if room.setup.turn_seconds else None


def _life_while_unused(room: RoomState) -> int:
    return PUBLIC_ROOM_LIFE if room.setup.is_public else PRIVATE_ROOM_LIFE


def shown_deadline(room: RoomState) -> int | None:
    """The deadline, if it is one that players should watch."""
    is_only_expiry = room.is_unstarted and not room.policy.time_to_come
    return None if is_only_expiry or room.bot_to_move else room.deadline


def claim_at(room: RoomState) -> int | None:
    is_waiting_for_a_person = room.deadline is None and room.match.phase != "finished"
    return room.active_at + SILENCE_BEFORE_CLAIM if is_waiting_for_a_person else None


def lone_vote_at(room: RoomState) -> int:
    """The first moment at which waiting alone gives anyone a new right."""
    return room.active_at + WAIT_BEFORE_LONE_VOTE


def has_given_a_right(room: RoomState, since: int, now: int) -> bool:
    """Whether the time between two moments has let someone send what they could not before."""
    moments = (claim_at(room), lone_vote_at(room) if room.has_stand_ins and room.is_under_way else None)
    return any(moment is not None and since < moment <= now for moment in moments)
