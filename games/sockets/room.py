"""A room's socket: each message becomes an action for the writer, and every change comes back as a state."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs

from django.utils.translation import gettext_lazy as _

from games import limits
from games.live import chat, leaving, opening, playing, rooms, seating
from games.live.bots import bots
from games.live.executor import in_database
from games.live.hub import hub
from games.live.presence import presence, room_key, seat_key
from games.live.state import Action, RoomState
from games.live.store import load_room
from games.live.writer import writer
from games.refusals import Refusal
from games.sockets.base import GuardedConsumer
from games.sockets.messages import AddBot, Chat, Command, Play, Ready, Report, SeatCommand, parse_message

_COMMANDS: dict[str, Callable[[RoomState, int | None], RoomState]] = {
    "resign": leaving.resign,
    "call_off": leaving.call_off,
    "withdraw": leaving.withdraw,
    "take_back": leaving.take_back,
    "claim": leaving.claim,
    "leave": seating.leave,
    "start": seating.start,
}
_SEAT_COMMANDS: dict[str, Callable[[RoomState, int | None, int], RoomState]] = {
    "sit": seating.sit,
    "remove": seating.remove,
    "replace": leaving.replace,
}


class RoomConsumer(GuardedConsumer):
    _history_ids: tuple[int, ...] | None = None
    _early_lines: tuple[chat.Line, ...] = ()

    async def admit(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        self._admitted: RoomState = await in_database(rooms.room_state, code, self.visitor.address, self.player_id)
        self.room_id = self._admitted.id
        self.shown_rev = 0
        self.is_social = parse_qs(self.scope["query_string"].decode("latin-1")).get("social") == ["1"]

    async def opened(self) -> None:
        hub.enter(self._admitted, self)
        del self._admitted
        presence.adjust(self._presence_keys(), +1, self.room_id)
        await hub.show(self._room)
        # A change may have been pushed between the read for the handshake and entering the audience.
        await hub.show(await in_database(load_room, self.room_id, self._room))
        await presence.show(self.room_id, even_unchanged=self.is_social)
        if self.is_social:
            lines = await in_database(chat.history, self._room, self.player_id)
            self._history_ids = tuple(line["id"] for line in lines)
            lines += [line for line in self._early_lines if line["id"] not in self._history_ids]
            await self.send_json({"type": "chat", "lines": lines})

    async def hear(self, line: chat.Line) -> None:
        """A line that is said while the history is being read must come once, and after it."""
        if self._history_ids is None:
            self._early_lines += (line,)
        elif line["id"] not in self._history_ids:
            await self.send_json({"type": "chat", "lines": [line]})

    async def closed(self) -> None:
        hub.exit(self.room_id, self)
        presence.adjust(self._presence_keys(), -1, self.room_id)
        await presence.show(self.room_id)

    async def handle(self, message: dict[str, Any]) -> None:
        me = self.player_id
        match parse_message(message):
            case Play(seq=seq, move=move):
                await self._act(lambda room: playing.move(room, me, seq, move))
            case Ready(commitment=commitment, nonce=nonce):
                await self._act(lambda room: playing.ready(room, me, commitment, nonce or ""))
            case Command(type="rematch"):
                await self._rematch()
            case Command(type="hint"):
                await self._hint()
            case Command(type=name):
                await self._act(lambda room: _COMMANDS[name](room, me))
            case SeatCommand(type=seat_command, seat=seat):
                await self._act(lambda room: _SEAT_COMMANDS[seat_command](room, me, seat))
            case AddBot(seat=seat, level=level):
                await self._act(lambda room: seating.add_bot(room, me, seat, level))
            case Chat(text=text):
                await in_database(chat.say, self._room, me, text)
            case Report(id=line_id):
                await in_database(chat.report, self._room, me, line_id)
                await self.send_json({"type": "reported", "id": line_id})

    @property
    def _room(self) -> RoomState:
        return hub.audiences[self.room_id].room

    def _presence_keys(self) -> list[str]:
        return [room_key(self.room_id), *([seat_key(self.room_id, self.player_id)] if self.player_id else [])]

    async def _act(self, action: Action) -> RoomState:
        """Waiting for the answer keeps one action a socket in the queue, and its replies in order."""
        if self.player_id is None:
            self._room.require_seat(None)
        outcome = await writer.submit(self.room_id, action)
        if outcome.room and outcome.refusal and outcome.refusal.code == "stale":
            await self.refuse(outcome.refusal)
            await hub.show_again(outcome.room, self)
            return outcome.room
        return outcome.unwrap()

    async def _rematch(self) -> None:
        """Offer one or, if both asked at the same moment, accept the other's."""
        await in_database(limits.ROOMS.spend, limits.address_key(self.visitor.address))
        room = await self._act(lambda room: opening.offer_rematch(room, self.player_id))
        person = room.seats[room.require_seat(self.player_id)].person
        if room.setup.rematch and person:
            next_id = await in_database(rooms.room_id, room.setup.rematch["code"])
            if (await writer.submit(next_id, lambda offered: seating.join(offered, person))).refusal:
                raise Refusal("illegal", _("Your seat in the rematch is no longer free."))

    async def _hint(self) -> None:
        room = self._room
        seat = room.require_seat(self.player_id)
        if room.match.turn != seat:
            raise Refusal("not_your_turn", _("It is not your turn."))
        side = room.match.rules.side_of[seat]
        if any(other.person for number, other in enumerate(room.seats) if number not in side):
            raise Refusal("illegal", _("Hints are given only when every opponent is a bot."))
        await in_database(limits.HINTS.spend, self.player_id)
        move = await bots.think(room, "expert")
        if self._room.match.seq == room.match.seq:
            await self.send_json({"type": "hint", "seq": room.match.seq, "move": move})
