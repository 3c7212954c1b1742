"""A room's socket: each message becomes an action for the writer, and every change comes back as a state."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast
from urllib.parse import parse_qs

from django.utils.translation import gettext_lazy as _

from dominoes_site.common.consumers import GuardedConsumer, SiteHandler, news_for, socket_path
from games.base import clock, guessing, limits
from games.base.names import clean_code
from games.base.refusals import Refusal
from games.live import attendance, chat
from games.live.bots import Overtaken
from games.live.presence import CONFIRMED_SECONDS, confirmed_key, hidden_key, room_key, seat_key
from games.live.review_queue import visible_room_id
from games.notices import mail
from games.notices.page import player_topic
from games.notices.push import tables
from games.protocol.incoming import (
    AddBot,
    Answer,
    Attention,
    Chat,
    Command,
    Decline,
    Leave,
    Play,
    Ready,
    Remove,
    ReportLine,
    SeatCommand,
    SetUp,
    Swap,
    ToTheRoom,
    parse_message,
)
from games.protocol.outgoing import Changed, ChatLines, Hint, Line, Reported, RollCall
from games.protocol.seat_state import Shown
from games.rooms import leaving, playing, seating, voting
from games.rooms.choices import Choices
from games.rooms.state import Action, RoomState
from games.storage import arrivals, finding, rematches, settling
from games.storage.loading import load_room

_COMMANDS: dict[str, Callable[[RoomState, int | None], RoomState]] = {
    "resign": leaving.resign,
    "call_off": voting.call_off,
    "adjourn": voting.adjourn,
    "resume": voting.resume,
    "finish": voting.finish,
    "withdraw": voting.withdraw,
    "take_back": leaving.take_back,
    "claim": leaving.claim,
    "start": seating.start,
    "rematch": rematches.offer_rematch,
    "hint": playing.take_hint,
}
_SEAT_COMMANDS: dict[str, Callable[[RoomState, int | None, int], RoomState]] = {
    "sit": seating.sit,
    "replace": voting.replace,
}


def action_for(message: ToTheRoom, me: int | None) -> Action:
    match message:
        case Play(seq=seq, move=move):
            return lambda room: playing.move(room, me, seq, move)
        case Ready(type="ready_ahead", commitment=commitment, nonce=nonce):
            return lambda room: playing.ready_ahead(room, me, commitment, nonce or "")
        case Ready(commitment=commitment, nonce=nonce):
            return lambda room: playing.ready(room, me, commitment, nonce or "")
        case Command(type=name):
            return lambda room: _COMMANDS[name](room, me)
        case SeatCommand(type=seat_command, seat=seat):
            return lambda room: _SEAT_COMMANDS[seat_command](room, me, seat)
        case AddBot(seat=seat, level=level):
            return lambda room: seating.add_bot(room, me, seat, level)
        case Decline(vote=vote):
            return lambda room: voting.decline(room, me, vote)
        case Leave(hand_over=hand_over):
            return lambda room: seating.leave(room, me, hand_over)
        case Remove(seat=seat, bar=bar):
            return lambda room: seating.remove(room, me, seat, bar)
        case Swap(seats=seats):
            return lambda room: seating.swap(room, me, *seats)
        case SetUp():
            choices = cast(Choices, message.model_dump(exclude={"type"}, exclude_unset=True))
            return lambda room: seating.set_up(room, me, choices)
        case Answer(id=public_id, yes=is_yes):
            return lambda room: arrivals.answer(room, me, public_id.strip().lower(), is_yes)


HINT_LEVEL = "master"
_EXTRAS = ("social", "patches", "news", "roll_call")
# A socket that leaves a roll call unanswered for this many checks, a second apart, is away until it answers.
CHECKS_TO_ANSWER = 5


class RoomConsumer(GuardedConsumer):
    shown: Shown | None = None
    _history_ids: tuple[int, ...] | None = None
    _early_lines: tuple[Line, ...] = ()
    _hint_seq: int | None = None
    _is_counted = False
    _is_hidden = False
    _looking_since: int | None = None
    _stated = Attention(type="attention", away=False)
    _confirmation: asyncio.TimerHandle | None = None
    # None unless a roll call awaits its answer.
    _checks_missed: int | None = None

    async def admit(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        self._admitted: RoomState = await self.runtime.database.run(
            finding.room_state, code, self.visitor.address, self.player_id, guessing.keys_in(self.scope["headers"])
        )
        self.room_id = self._admitted.id
        self.shown_rev = 0
        asked = parse_qs(self.scope["query_string"].decode("latin-1"))
        extras = (asked.get(name) == ["1"] for name in _EXTRAS)
        self.is_social, self.takes_patches, self._takes_news, self._takes_roll_calls = extras
        self._checked_grace = self._admitted.setup.grace_until

    async def opened(self) -> None:
        hub = self.runtime.hub
        hub.enter(self._admitted, self)
        del self._admitted
        if self._takes_news and self.player_id:
            self.subscribe(player_topic(self.player_id))
        self._count_as_there(True)
        self._looking_since = clock.now()
        # A page may connect while it is hidden, so it must say that it is there. A program has shown it by connecting.
        self._confirm(not self._takes_roll_calls)
        if self._room.setup.is_held:
            # Restart the held clock first, so that the first state shows it running.
            await attendance.note_coming_or_going(self._room, self.player_id)
        await hub.show(self._room)
        if self.player_id in settling.people_to_confirm(self._room, clock.now()):
            await self.ask_if_there()
        room, lines, news = await self.runtime.database.run(self._read_on_entering, self._room)
        await hub.show(room)
        await self.runtime.presence.greet(self.room_id, self)
        if self.is_social:
            self._history_ids = tuple(line["id"] for line in lines)
            lines += [line for line in self._early_lines if line["id"] not in self._history_ids]
            await self.send_json(ChatLines(type="chat", lines=lines))
        for message in news:
            await self.send_json(message)
        await attendance.note_coming_or_going(self._room, self.player_id)

    def _read_on_entering(self, known: RoomState) -> tuple[RoomState, list[Line], list[Changed]]:
        # A change may have been pushed between the read for the handshake and entering the audience.
        room = load_room(self.room_id, known)
        lines = chat.history(room, self.player_id) if self.is_social else []
        return room, lines, news_for(self.player_id, room.id) if self._takes_news and self.player_id else []

    async def hear(self, line: Line) -> None:
        """A line that is said while the history is being read must come once, and after it."""
        if self._history_ids is None:
            self._early_lines += (line,)
        elif line["id"] not in self._history_ids:
            await self.send_json(ChatLines(type="chat", lines=[line]))

    async def ask_if_there(self) -> None:
        """Send a roll call or a ping, because a connection can die without its socket being closed."""
        if self._is_counted and self._confirmation is None and self._checks_missed is None:
            self._checks_missed = 0
            await (self.send_json(RollCall(type="roll_call")) if self._takes_roll_calls else self.ping())

    async def check_attendance(self, is_needed: bool) -> None:
        """Called each second while it matters who is there. After downtime every player is asked once."""
        if self.room_id not in self.runtime.hub.audiences:
            return
        grace, self._checked_grace = self._checked_grace, self._room.setup.grace_until
        if self._checks_missed is not None:
            self._checks_missed += 1
            if self._checks_missed == CHECKS_TO_ANSWER:
                self.runtime.tasks.spawn(self._give_up_asking(self._room))
        elif is_needed or grace != self._checked_grace:
            await self.ask_if_there()

    async def _give_up_asking(self, room: RoomState) -> None:
        if self._checks_missed is not None:
            await self._attend(room, is_there=False)

    async def ponged(self) -> None:
        await self._take_answer()

    async def _take_answer(self) -> None:
        self._checks_missed = None
        was_counted, is_there = self._is_counted, not self._stated.away
        room = self._room
        self._confirm(is_there)
        await self._attend(room, is_there, self._stated.hidden)
        if was_counted and is_there and settling.is_due(room):
            await self.runtime.writer.submit(self.room_id, settling.go_on_if_due)

    def _confirm(self, is_there: bool) -> None:
        """Mark the player as confirmed present for a few seconds, or remove that mark."""
        me, earlier, self._confirmation = self.player_id, self._confirmation, None
        if me is None:
            return
        if earlier:
            earlier.cancel()
        if is_there and attendance.matters(self._room, me):
            self._confirmation = asyncio.get_running_loop().call_later(CONFIRMED_SECONDS, self._confirm, False)
        if step := bool(self._confirmation) - bool(earlier):
            self.runtime.presence.adjust([confirmed_key(self.room_id, me)], step)

    async def closed(self) -> None:
        room = self._room
        self._confirm(False)
        self.runtime.hub.exit(self.room_id, self)
        await self._attend(room, is_there=False)

    async def handle(self, message: dict[str, Any]) -> None:
        me = self.player_id
        if not self._takes_roll_calls:
            self._confirm(not self._stated.away)
        match parse_message(message):
            case Command(type="rematch"):
                await self._rematch()
            case Command(type="hint"):
                await self._hint()
            case Decline() if self._room.match.phase == "finished":
                await self._decline_rematch()
            case Attention() as stated:
                self._stated = stated
                await self._take_answer()
            case Chat(text=text, key=key):
                await self._say(text, key)
            case ReportLine(id=line_id):
                await self.runtime.database.run(chat.report, self._room, me, line_id)
                await self.send_json(Reported(type="reported", id=line_id))
            case to_the_room:
                await self._act(action_for(to_the_room, me))

    @property
    def _room(self) -> RoomState:
        return self.runtime.hub.audiences[self.room_id].room

    def _count_as_there(self, is_there: bool) -> None:
        if is_there != self._is_counted:
            self._is_counted = is_there
            keys = [room_key(self.room_id), *([seat_key(self.room_id, self.player_id)] if self.player_id else [])]
            self.runtime.presence.adjust(keys, +1 if is_there else -1, self.room_id)

    def _count_as_hidden(self, is_hidden: bool) -> None:
        if self.player_id and is_hidden != self._is_hidden:
            self._is_hidden = is_hidden
            self.runtime.presence.adjust([hidden_key(self.room_id, self.player_id)], +1 if is_hidden else -1)

    async def _attend(self, room: RoomState, is_there: bool, is_hidden: bool = False) -> None:
        """A hidden page keeps its place at the table, but its player is told of turns as if they had gone."""
        me, looked_since, is_looking = self.player_id, self._looking_since, is_there and not is_hidden
        self._looking_since = (looked_since or clock.now()) if is_looking else None
        self._count_as_hidden(is_there and is_hidden)
        await self._come_or_go(room, is_there)
        # A socket that the server closed has not looked away: it will reconnect, or has lost its login.
        has_looked_away = not (is_looking or self._is_dismissed)
        if me and looked_since and has_looked_away and tables.may_have_missed_turn(room, me, looked_since):
            with suppress(Refusal):  # The database is away.
                await self.runtime.database.run(tables.tell_of_missed_turn, room, me)
        if me and looked_since and not is_looking and mail.is_owed(room, me, looked_since):
            with suppress(Refusal):
                await self.runtime.database.run(mail.tell_of_turn_left_behind, room)

    async def _come_or_go(self, room: RoomState, is_there: bool) -> None:
        if is_there != self._is_counted:
            self._count_as_there(is_there)
            await self.runtime.presence.show(self.room_id)
            await attendance.note_coming_or_going(room, self.player_id)

    async def _act(self, action: Action) -> RoomState:
        """Waiting for the answer keeps one action a socket in the queue, and its replies in order."""
        if self.player_id is None:
            self._room.require_seat(None)
        outcome = await self.runtime.writer.submit(self.room_id, action)
        if outcome.room and outcome.refusal and outcome.refusal.code == "stale":
            await self.refuse(outcome.refusal)
            await self.runtime.hub.show_again(outcome.room, self)
            return outcome.room
        return outcome.unwrap()

    async def _say(self, text: str, key: str | None) -> None:
        try:
            said_before = await self.runtime.database.run(chat.say, self._room, self.player_id, text, key)
        except Refusal as refusal:
            await self.refuse(refusal, key)
            return
        if said_before and self.is_social:
            await self.send_json(ChatLines(type="chat", lines=[said_before]))

    async def _rematch(self) -> None:
        """Offer one or, if both asked at the same moment, accept the other's."""
        await self.runtime.database.run(rematches.spend_allowance, self._room, self.player_id, self.visitor.address)
        room = await self._act(lambda room: rematches.offer_rematch(room, self.player_id))
        person = room.seats[room.require_seat(self.player_id)].person
        if room.setup.rematch and person:
            next_id = await self.runtime.database.run(finding.room_id, room.setup.rematch["code"])
            if (await self.runtime.writer.submit(next_id, lambda offered: arrivals.join(offered, person))).refusal:
                raise Refusal("illegal", _("Your seat in the rematch is no longer free."))

    async def _decline_rematch(self) -> None:
        room = await self._act(lambda room: voting.decline(room, self.player_id))
        if room.setup.rematch and (me := self.player_id):
            next_id = await self.runtime.database.run(finding.room_id, room.setup.rematch["code"])
            (await self.runtime.writer.submit(next_id, lambda offered: seating.decline(offered, me))).unwrap()

    async def _hint(self) -> None:
        room = playing.ask_for_hint(self._room, self.player_id)
        await self.runtime.database.run(limits.HINTS.spend, self.player_id)
        if not room.setup.was_hinted:
            room = await self._act(lambda latest: playing.take_hint(latest, self.player_id))
        if self._hint_seq != room.match.seq:
            self._hint_seq = room.match.seq
            self.runtime.tasks.spawn(self._send_hint(room))

    async def _send_hint(self, room: RoomState) -> None:
        """Runs as its own task, so that no move or ping waits behind a slow hint."""
        seq = room.match.seq
        try:
            with suppress(Overtaken):
                move, reason = await self.runtime.bots.advise(room, HINT_LEVEL)
                if self in self.runtime.hub.listeners and self._room.match.seq == seq:
                    await self.send_json(Hint(type="hint", seq=seq, move=move, reason=reason))
        finally:
            if self._hint_seq == seq:
                self._hint_seq = None


class ReviewHandler(SiteHandler):
    """On the site's socket, it tells a replay's page how its review is getting on."""

    types = ("watch_review",)

    async def handle(self, message: dict[str, Any]) -> None:
        code = message.get("code")
        if not isinstance(code, str):
            raise Refusal("malformed", _("Give the table’s code as text."))
        address, keys = self.socket.visitor.address, guessing.keys_in(self.socket.scope["headers"])
        room_id = await self.runtime.database.run(visible_room_id, code, address, self.player_id, keys)
        self.runtime.reviewer.watch(self.socket, room_id, clean_code(code))

    async def closed(self) -> None:
        self.runtime.reviewer.watchers.remove(self.socket)


websocket_urlpatterns = [socket_path(r"^ws/v1/rooms/(?P<code>[^/]+)/?$", RoomConsumer)]
