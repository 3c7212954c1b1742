"""The lobby's lists for open home pages. They are read once for all pages, and each row is drawn once a language."""

import asyncio
import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Protocol

import orjson
from django.template.loader import render_to_string
from django.utils import translation

from games.base.refusals import Refusal
from games.engine.catalog import shared_rules
from games.engine.errors import DominoesError
from games.live.runtime import Runtime
from games.models import Player
from games.notices.page import LOBBY
from games.protocol.outgoing import LobbyRow, LobbyRows
from games.queries.public_rooms import Lists, Lobby, Occupant, PublicRoom, lobby_for
from games.storage.process import this_process
from games.words.labels import game_title


@dataclass(frozen=True, eq=False)
class Drawn:
    """Each list's rows by their rooms' codes, in order."""

    open: dict[str, str]
    playing: dict[str, str]


def draw_rows(lists: Lists, language: str) -> Drawn:
    open_rows = {room.code: _row("open", room, _host_is_away(room), language) for room in lists.open}
    playing_rows = {room.code: _row("playing", room, False, language) for room in lists.playing}
    return Drawn(*({code: row for code, row in rows.items() if row} for rows in (open_rows, playing_rows)))


def _host_is_away(room: PublicRoom) -> bool:
    return room.host_id is not None and this_process().is_away(room.id, room.host_id)


@lru_cache(maxsize=512)
def _row(kind: str, room: PublicRoom, host_is_away: bool, language: str) -> str:
    """Empty for a room whose rules cannot be read, which must not take the lobby down."""
    try:
        board = shared_rules(room.variant, room.seat_count, json.loads(room.options)).board
    except DominoesError:
        return ""
    seats = [{"player": _person(seat), "bot": seat.bot} for seat in room.occupants]
    people = [seat["player"] for seat in seats if seat["player"]]
    with translation.override(language):
        context = {"room": room, "title": game_title(room.preset, board), "seats": seats, "host_is_away": host_is_away}
        return render_to_string(f"lobby/{kind}_row.html", context | {"people": people})


def _person(seat: Occupant) -> Player | None:
    if seat.public_id is None:
        return None
    return Player(public_id=seat.public_id, name=seat.name or "", is_guest=bool(seat.is_guest))


logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1.0
# Some changes are never announced: a polling host's falling silent, a command's work, anything while Redis is away.
RECHECK_SECONDS = 5.0
PUSHES_AT_ONCE = 20


class Watcher(Protocol):
    player_id: int | None

    async def push(self, text: str) -> None: ...


class Feed:
    """Sends changed rows to this process's open home pages. It runs only while one is watching."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._languages: dict[Watcher, str] = {}
        self._shown: dict[Watcher, Drawn] = {}
        self._is_stale = asyncio.Event()
        self._is_running = False

    def add(self, watcher: Watcher, language: str) -> None:
        """The watcher's next message has every row."""
        self.remove(watcher)
        self._languages[watcher] = language
        self._is_stale.set()
        if not self._is_running:
            self._is_running = True
            self._runtime.tasks.spawn(self._run())

    def remove(self, watcher: Watcher) -> None:
        self._languages.pop(watcher, None)
        self._shown.pop(watcher, None)

    async def push(self, text: str) -> None:
        """The hub calls this when the public rooms have changed."""
        self._is_stale.set()

    async def refresh(self) -> None:
        watchers = dict(self._languages)
        viewers = {watcher.player_id for watcher in watchers}
        lobby = await self._runtime.database.run(_read, viewers, set(watchers.values()))
        drawn_once, written_once = cache(draw_rows), cache(_message)
        pushes = 0
        for watcher, language in watchers.items():
            if watcher not in self._languages:
                continue
            drawn = drawn_once(lobby.shown_to(watcher.player_id), language)
            text = written_once(self._shown.get(watcher), drawn)
            self._shown[watcher] = drawn
            if text:
                await watcher.push(text)
                pushes += 1
                if pushes % PUSHES_AT_ONCE == 0:
                    await asyncio.sleep(0)  # This lets moves be handled between pushes.

    async def _run(self) -> None:
        listener: Any = self
        self._runtime.hub.subscribe(LOBBY, listener)
        try:
            while self._languages:
                self._is_stale.clear()
                try:
                    await self.refresh()
                except Refusal:
                    pass  # The database is away, and the pages keep what they have.
                except Exception:
                    logger.exception("The lobby could not be read")
                await asyncio.sleep(PAUSE_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._is_stale.wait(), RECHECK_SECONDS - PAUSE_SECONDS)
        finally:
            self._is_running = False
            self._runtime.hub.unsubscribe(LOBBY, listener)


@lru_cache(maxsize=1)
def feed_of(runtime: Runtime) -> Feed:
    return Feed(runtime)


def _read(viewers: set[int | None], languages: set[str]) -> Lobby:
    """Also draws the rows that most pages will want, to spare the event loop."""
    lobby = lobby_for(viewers)
    for language in languages:
        draw_rows(lobby.shown_to(None), language)
    return lobby


def _message(before: Drawn | None, after: Drawn) -> str:
    """The message that turns one drawing into the next, or "" if nothing has changed."""
    had = before or Drawn({}, {})
    if before and _in_order(before) == _in_order(after):
        return ""
    message = LobbyRows(type="lobby_rows", open=_rows(had.open, after.open), playing=_rows(had.playing, after.playing))
    return orjson.dumps(message).decode()


def _in_order(drawn: Drawn) -> tuple[list[str], list[str]]:
    return list(drawn.open.values()), list(drawn.playing.values())


def _rows(before: dict[str, str], after: dict[str, str]) -> list[LobbyRow]:
    return [{"code": code} if before.get(code) == row else {"code": code, "html": row} for code, row in after.items()]
