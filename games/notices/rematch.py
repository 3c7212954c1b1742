"""Telling a finished room what has become of its rematch, so that its page never shows an offer that has lapsed."""

from games.base import clock
from games.notices.outbox import job
from games.rooms.events import RoomEvent
from games.rooms.setup import Declined
from games.rooms.state import RoomState
from games.storage.commit import perform
from games.storage.loading import load_room
from games.storage.rematches import progress_of


def on_change_of_table(room: RoomState, event: RoomEvent) -> None:
    """Two rooms are never locked at once, so the earlier one hears of it through the outbox."""
    if room.setup.follows_id and not room.match.seq and len(room.match.rounds) < 2:
        report_back.post(str(room.id), room_id=room.id)


@job("news of a rematch", life=30 * clock.DAY, queue="rooms")
def report_back(room_id: int) -> None:
    following = load_room(room_id)
    if following.setup.follows_id:
        # Read again under the lock, or two processes could report in the wrong order.
        perform(following.setup.follows_id, lambda room: _updated(room, load_room(room_id, following)))


def _updated(room: RoomState, following: RoomState) -> RoomState:
    offered, closed = room.setup.rematch, following.setup.closed
    if offered is None or offered["code"] != following.code:
        return room
    if following.match.phase == "finished" and not following.match.rounds:
        was_declined = closed and closed["reason"] == "declined" and offered["kept"]
        declined = Declined(seat=offered["kept"][0], votes=["rematch"], rev=room.rev + 1) if was_declined else None
        return room.change_setup(rematch=None, declined=declined)
    progress = progress_of(room, following, offered["seat"])
    return room if progress == offered else room.change_setup(rematch=progress)
