"""This process's sockets, by room and by topic. Other threads may use the snapshots, and nothing else here."""

from typing import Protocol

import orjson

from games.protocol.outgoing import Line, Message, Presence
from games.protocol.seat_state import Frames, Shown
from games.rooms.state import RoomState

SIGNED_OUT = 4001
RESTARTING = 4012
_EAGER_ATTEMPTS = 4


class Listener(Protocol):
    player_id: int | None
    credential: str
    opened_at: int

    async def push(self, text: str) -> None: ...

    async def dismiss(self, code: int) -> None: ...


class Viewer(Listener, Protocol):
    shown_rev: int
    is_social: bool
    takes_patches: bool
    shown: Shown | None

    async def hear(self, line: Line) -> None: ...

    async def ask_if_there(self) -> None: ...

    async def check_attendance(self, is_needed: bool) -> None: ...


class Audience:
    """A room's sockets, and its latest snapshot. It exists only while there is a socket."""

    __slots__ = ("_attempts", "frames", "presence", "presence_due", "presence_shown_at", "room", "viewers")

    def __init__(self, room: RoomState) -> None:
        self.room = room
        self.frames = Frames(room)
        self.viewers: list[Viewer] = []
        self.presence: Presence | None = None
        self.presence_shown_at, self.presence_due = 0.0, False
        self._attempts = (0, 0)

    def may_try_again(self) -> bool:
        """Back-off for repairs that the sweeper asks for every second. It starts afresh when the room changes."""
        rev, asked = self._attempts
        asked = asked + 1 if rev == self.room.rev else 1
        self._attempts = self.room.rev, asked
        return asked <= _EAGER_ATTEMPTS or asked.bit_count() == 1


class Hub:
    def __init__(self) -> None:
        self.audiences: dict[int, Audience] = {}
        self.topics: dict[str, set[Listener]] = {}
        self.listeners: set[Listener] = set()

    def snapshot(self, room_id: int) -> RoomState | None:
        """The latest known state of a watched room. It may be behind the database, so check its `rev`."""
        audience = self.audiences.get(room_id)
        return audience.room if audience else None

    def remember(self, room: RoomState) -> None:
        audience = self.audiences.get(room.id)
        if audience and audience.room.rev < room.rev:
            audience.room = room

    def enter(self, room: RoomState, viewer: Viewer) -> None:
        if room.id not in self.audiences:
            self.audiences[room.id] = Audience(room)
        self.audiences[room.id].viewers.append(viewer)
        self.remember(room)

    def exit(self, room_id: int, viewer: Viewer) -> None:
        audience = self.audiences[room_id]
        audience.viewers = [other for other in audience.viewers if other is not viewer]
        if not audience.viewers:
            del self.audiences[room_id]

    def subscribe(self, topic: str, listener: Listener) -> None:
        self.topics.setdefault(topic, set()).add(listener)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        self.topics[topic].discard(listener)
        if not self.topics[topic]:
            del self.topics[topic]

    async def show(self, room: RoomState) -> None:
        """Send each socket that is behind this snapshot its own view of it."""
        audience = self.audiences.get(room.id)
        if audience is None:
            return
        self.remember(room)
        behind = [viewer for viewer in audience.viewers if viewer.shown_rev < room.rev]
        frames = audience.frames
        if behind:
            frames.move_to(room)
        for viewer in behind:
            # Another state may have been shown while a push waited.
            if viewer.shown_rev >= room.rev:
                continue
            if frames.room is not room:
                frames.move_to(room)
            viewer.shown_rev = room.rev
            if viewer.takes_patches:
                frame, viewer.shown = frames.patch_for(viewer.player_id, viewer.shown)
            else:
                frame = frames.frame_for(viewer.player_id)
            await viewer.push(frame)

    async def show_again(self, room: RoomState, viewer: Viewer) -> None:
        """Send one socket a fresh state, even if it has seen it."""
        self.remember(room)
        if audience := self.audiences.get(room.id):
            viewer.shown_rev = min(viewer.shown_rev, audience.room.rev - 1)
            await self.show(audience.room)

    async def announce(self, topic: str, message: Message) -> None:
        if listeners := self.topics.get(topic):
            text = orjson.dumps(message).decode()
            for listener in list(listeners):
                await listener.push(text)

    async def announce_to_each(self, topics: list[str], message: Message) -> None:
        for topic in topics:
            await self.announce(topic, message)

    async def revoke(self, player_id: int, only: str, spare: str, at: int) -> None:
        for listener in list(self.topics.get(sockets_topic(player_id), ())):
            credential = listener.credential
            if listener.opened_at <= at and only in ("", credential) and (not spare or spare != credential):
                await listener.dismiss(SIGNED_OUT)

    async def dismiss_all(self) -> None:
        for listener in list(self.listeners):
            await listener.dismiss(RESTARTING)


def sockets_topic(player_id: int) -> str:
    """Every socket of a player, of any kind."""
    return f"sockets:{player_id}"
