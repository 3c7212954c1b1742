"""Released functions and classes whose present form takes other arguments."""

from datetime import datetime
from typing import Any, Literal

from django.conf import settings

from games import catalog
from games.engine.catalog import PRESETS
from games.live import chat
from games.live.bots import BotTurns
from games.live.presence import Headcount
from games.live.relay import RedisRelay
from games.live.runtime import current_runtime
from games.models import Player, Room
from games.notices import mail
from games.protocol import incoming
from games.protocol.outgoing import Line, OwnState
from games.protocol.seat_state import own_part
from games.queries.public_rooms import PublicRoom, lobby_for
from games.results.standings import why_uncounted
from games.rooms import deals, permissions, setup
from games.rooms.events import TurnBegan
from games.rooms.policy import POLICIES
from games.rooms.state import RoomState
from games.storage.settling import rate_if_due, settle

GAME_TITLES = {key: catalog.title_of(key) for key in PRESETS}
LEVEL_NAMES = {level: bot.level for level, bot in catalog.BOTS.items()}
PAIRED_SHOW_UP = POLICIES["paired"].time_to_come


class _TakesAnySetup(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, setup.Setup)


class Setup(setup.Setup, metaclass=_TakesAnySetup):
    __slots__ = ()

    def __new__(
        cls,
        code: str,
        chosen_options: Any,
        preset: str,
        turn_seconds: int | None,
        is_public: bool,
        is_paired: bool,
        is_rated: bool,
        host_seat: int,
        barred: list[int],
        rematch: Any,
    ) -> "Setup":
        kind = "paired" if is_paired else "friendly"
        fields = code, chosen_options, preset, turn_seconds, is_public, kind, is_rated, host_seat, barred, rematch
        return super().__new__(cls, *fields)  # type: ignore[arg-type]


class Command(incoming.Message):
    type: Literal[incoming.CommandType, "leave"]


class SeatCommand(incoming.Message):
    type: Literal[incoming.SeatCommandType, "remove"]
    seat: int


class Bots:
    def __init__(self, turns: BotTurns | None = None) -> None:
        runtime = current_runtime()
        self._turns = turns or BotTurns(runtime.writer, runtime.tasks, settings.BOT_WORKERS)
        self.workers, self.think = self._turns.workers, self._turns.think

    def take_turn(self, room: RoomState) -> None:
        current_runtime().tasks.spawn(self._turns.take_turn(room))


def shared_bots() -> Bots:
    return Bots(current_runtime().bots)


class Presence(Headcount):
    def __init__(self) -> None:
        super().__init__(current_runtime().hub, current_runtime().relay)


class Relay(RedisRelay):
    def __init__(self) -> None:
        super().__init__(current_runtime().bus)


async def deliver_chat(room_id: int, line: Line, blockers: list[int]) -> None:
    await chat.pass_on(current_runtime().hub, room_id, line, blockers)


async def hear_of_change(room_id: int, rev: int, step: list[Any] | None, player_ids: list[int]) -> None:
    await current_runtime().bus.handle("matches", player_ids)
    await current_runtime().delivery.hear_of_change(room_id, rev, step)


def remind_of_turn(room: RoomState) -> None:
    if room.match.turn is not None:
        mail.on_turn_began(room, TurnBegan(room.match.turn))


def deal(room: RoomState, now: int) -> RoomState:
    return deals.deal(rate_if_due(room, now))


def follow_up(before: RoomState, after: RoomState, now: int) -> RoomState:
    return settle(before, after, now).after


def is_counted(room: RoomState, finished_at: datetime) -> bool:
    return not why_uncounted(room, room.match.winners or (), finished_at)


def own_state(room: RoomState, seat: int | None) -> OwnState:
    person = None if seat is None else room.seats[seat].person
    player_id = person.id if person else None
    return own_part(room, player_id, seat, permissions.allowed(room, player_id))


def open_rooms(viewer: Player | None) -> list[Room]:
    viewer_id = viewer.pk if viewer else None
    return _as_rows(lobby_for({viewer_id}).shown_to(viewer_id).open)


def matches_to_watch(viewer: Player | None) -> list[Room]:
    viewer_id = viewer.pk if viewer else None
    return _as_rows(lobby_for({viewer_id}).shown_to(viewer_id).playing)


def _as_rows(rooms: list[PublicRoom]) -> list[Room]:
    listed = Room.objects.filter(pk__in=[room.id for room in rooms])
    return list(listed.order_by("-created_at", "-pk").prefetch_related("seats__player"))
