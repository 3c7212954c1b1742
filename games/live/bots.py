"""Playing bots' turns: think in a worker, then move through the writer like anyone else.

A bot's thinking is never cut short, so on a busy machine it makes the same move, only later.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from django.conf import settings

from games.base import clock, metrics
from games.bots.choice import exact_move, seed_for
from games.bots.review.hints import Advice, hint_for
from games.engine.match import Match
from games.engine.tiles import DONE, Move
from games.engine.view import seat_view
from games.live.tasks import Tasks
from games.live.workers import Workers
from games.live.writer import Writer
from games.rooms import playing
from games.rooms.events import RoomEvent
from games.rooms.state import RoomState
from games.storage.process import this_process

# A choice takes under a second of CPU, so a worker that needs this long is stuck.
PATIENCE_SECONDS = 30
# Each time that a hint has been awaited for this long, the asker's clock gets that time back.
HINT_WAIT = clock.SECOND
# These choose in well under a millisecond, which is less than it costs to ask a worker.
_INSTANT_LEVELS = ("easy", "medium")

Chosen = TypeVar("Chosen", Move, Advice)


class Overtaken(Exception):
    """The table moved on while this choice was in the queue."""


class Thinkers:
    """Some workers, and a queue that is served in order. Without a worker, a thread of the server does the work."""

    def __init__(self, count: int) -> None:
        self.workers = Workers(count, settings.BOT_IDLE_SECONDS, may_starve=False)
        self._places = asyncio.Semaphore(max(1, count))

    async def consider(self, room: RoomState, choose: Callable[[], Chosen]) -> Chosen:
        with metrics.THINKING_BOTS.track_inprogress():
            async with self._places:
                if _has_moved_on(room):
                    raise Overtaken
                if self.workers.count:
                    with suppress(TimeoutError, BrokenExecutor, OSError):
                        async with asyncio.timeout(PATIENCE_SECONDS):
                            return await self.workers.run(choose)
                metrics.CHOICES_WITHOUT_WORKER.inc()
                return await asyncio.to_thread(choose)


class BotTurns:
    def __init__(self, writer: Writer, tasks: Tasks, workers: int) -> None:
        # A master thinks for longer, and no other table's bot should wait behind it.
        self.masters, self.experts = Thinkers(workers), Thinkers(workers)
        self._writer, self._tasks = writer, tasks
        self._begun: set[tuple[int, int]] = set()

    async def take_turn(self, room: RoomState, event: RoomEvent) -> None:
        """Start thinking if a bot is on turn. Several events of one change may call this, and it starts only once."""
        if room.bot_to_move and (room.id, room.match.seq) not in self._begun:
            self._begun.add((room.id, room.match.seq))
            self._tasks.spawn(self._move(room))

    async def think(self, room: RoomState, level: str) -> Move:
        """A move for the seat on turn. Raises Overtaken."""
        legal = room.match.legal
        return legal[0] if len(legal) == 1 else await self._consider(exact_move, room, level)

    async def advise(self, room: RoomState, level: str) -> Advice:
        """Raises Overtaken."""
        advice = asyncio.ensure_future(self._consider(hint_for, room, level))
        try:
            while True:
                await asyncio.wait([advice], timeout=HINT_WAIT / clock.SECOND)
                if advice.done():
                    return advice.result()
                await self._writer.submit(room.id, partial(playing.wait_for_hint, seq=room.match.seq, waited=HINT_WAIT))
        finally:
            advice.cancel()

    def stop(self) -> None:
        for workers in (self.experts.workers, self.masters.workers):
            workers.stop(wait=True)

    async def _consider(self, choose: Callable[..., Chosen], room: RoomState, level: str) -> Chosen:
        match = room.match
        choice = partial(choose, seat_view(match, match.rounds[-1].position.turn), level, seed_for(match))
        if level in _INSTANT_LEVELS:
            return choice()
        return await (self.masters if level == "master" else self.experts).consider(room, choice)

    async def _move(self, room: RoomState) -> None:
        moves_at = time.monotonic() + settings.BOT_DELAY * _share_of_delay(room.match)
        try:
            with suppress(Overtaken):
                move = await self.think(room, room.bot_to_move)
                await asyncio.sleep(max(0.0, moves_at - time.monotonic()))
                await self._writer.submit(room.id, lambda latest: playing.bot_move(latest, room.match.seq, move))
        finally:
            self._begun.discard((room.id, room.match.seq))


def _has_moved_on(room: RoomState) -> bool:
    """Judged by this process's snapshot, which may be missing or older than `room`."""
    latest = this_process().snapshot(room.id)
    return latest is not None and (latest.match.seq > room.match.seq or latest.match.phase == "finished")


def _share_of_delay(match: Match) -> float:
    """Forced moves are quicker, so that they do not drag. A chain has one pace, which gives nothing away."""
    if DONE in match.legal:
        return 0.4
    return 0.6 if len(match.legal) == 1 and match.rounds[-1].moves else 1
