"""What happens when a player connects to a table or disconnects: a clock may start, and the lobby may change."""

from games.base import clock
from games.live.runtime import current_runtime
from games.notices.page import LOBBY
from games.rooms import timing
from games.rooms.state import RoomState
from games.storage import settling
from games.storage.commit import perform


def matters(room: RoomState, player_id: int) -> bool:
    """Whether a clock may soon start because this player is there."""
    is_awaiting_people = room.is_unstarted or room.is_adjourned or timing.is_in_grace(room, clock.now())
    return is_awaiting_people and room.seat_of(player_id) is not None


def note_poll(room: RoomState, player_id: int) -> RoomState:
    """A program that polls the state counts as present, like a socket. Call it from a request's thread."""
    if not matters(room, player_id):
        return room
    runtime = current_runtime()
    runtime.presence.note_visit(room.id, player_id)
    runtime.share("visit", room.id, player_id)
    return perform(room.id, settling.go_on_if_due) if settling.is_due(room) else room


async def note_coming_or_going(room: RoomState, player_id: int | None) -> None:
    runtime = current_runtime()
    if room.is_unstarted and room.setup.is_public and room.seat_of(player_id) == room.setup.host_seat:
        await runtime.share_now("announce", LOBBY, {"type": "lobby"})
    if settling.is_due(room):
        await runtime.writer.submit(room.id, settling.go_on_if_due)
