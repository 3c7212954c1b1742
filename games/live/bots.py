"""Playing bots' turns: think in a worker, then move through the writer like anyone else."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from django.conf import settings

from games import metrics
from games.bots.choice import choose_move
from games.bots.exact import exact_move, seed_for
from games.bots.hints import Advice, hint_for
from games.engine.match import Match
from games.engine.tiles import DONE, Move
from games.engine.view import SeatView, seat_view
from games.live.tasks import Tasks
from games.live.workers import Workers
from games.live.writer import Writer
from games.rooms import playing
from games.rooms.events import RoomEvent
from games.rooms.state import RoomState

# Shorter than timing.BOT_GRACE, so that a slow worker is given up on before another process steps in.
PATIENCE_SECONDS = 1.5
FULL_EFFORT_QUEUE = 2
LONGEST_QUEUE = 50
# An exact move takes a fraction of a second, so a worker that needs this long is stuck.
EXACT_PATIENCE_SECONDS = 30

Chosen = TypeVar("Chosen", Move, Advice)


class Thinkers:
    """Some workers and their queue. The longer that is, the less thought; with none to be had, almost none."""

    def __init__(self, count: int) -> None:
        self.workers = Workers(count)
        self._thinking = 0

    async def consider(self, choose: Callable[..., Chosen], view: SeatView, level: str, seed: int) -> Chosen:
        if self._thinking < LONGEST_QUEUE * self.workers.count:
            self._thinking += 1
            effort = min(1.0, FULL_EFFORT_QUEUE * self.workers.count / self._thinking)
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return await self.workers.run(choose, view, level, seed, effort)
            except (TimeoutError, BrokenExecutor, OSError):
                pass
            finally:
                self._thinking -= 1
        metrics.HASTY_BOT_MOVES.inc()
        return choose(view, level, seed, effort=0)


class BotTurns:
    def __init__(self, writer: Writer, tasks: Tasks, workers: int) -> None:
        # A master thinks for longer, and no other table's bot should wait behind it.
        self.masters, self._others = Thinkers(workers), Thinkers(workers)
        self.workers = self._others.workers
        # Exact moves cannot be hurried, so they must neither starve nor lengthen the others' queue.
        self.exact_workers = Workers(max(1, workers), may_starve=False)
        self._exact_places = asyncio.Semaphore(self.exact_workers.count)
        self._writer, self._tasks = writer, tasks
        self._begun: set[tuple[int, int]] = set()

    async def take_turn(self, room: RoomState, event: RoomEvent | None = None) -> None:
        """Begin a move if one is a bot's to make: once, however many events of a change lead here."""
        if room.bot_to_move and (room.id, room.match.seq) not in self._begun:
            self._begun.add((room.id, room.match.seq))
            self._tasks.spawn(self._move(room))

    async def think(self, room: RoomState, level: str) -> Move:
        """A move for the seat on turn."""
        legal = room.match.legal
        if len(legal) == 1:
            return legal[0]
        if room.policy.has_exact_bots:
            return await self._think_exactly(room.match, level)
        return await self._consider(choose_move, room, level)

    async def advise(self, room: RoomState, level: str) -> Advice:
        return await self._consider(hint_for, room, level)

    async def _consider(self, choose: Callable[..., Chosen], room: RoomState, level: str) -> Chosen:
        match = room.match
        view, seed = seat_view(match, match.rounds[-1].position.turn), seed_for(match)
        thinkers = self.masters if level == "master" else self._others
        return await thinkers.consider(choose, view, level, seed)

    def stop(self) -> None:
        for workers in (self.workers, self.masters.workers, self.exact_workers):
            workers.stop(wait=True)

    async def _think_exactly(self, match: Match, level: str) -> Move:
        """Whatever goes wrong, the move comes later and is the same."""
        view, seed = seat_view(match, match.rounds[-1].position.turn), seed_for(match)
        async with self._exact_places:
            try:
                async with asyncio.timeout(EXACT_PATIENCE_SECONDS):
                    return await self.exact_workers.run(exact_move, view, level, seed)
            except (TimeoutError, BrokenExecutor, OSError):
                return await asyncio.to_thread(exact_move, view, level, seed)

    async def _move(self, room: RoomState) -> None:
        moves_at = time.monotonic() + settings.BOT_DELAY * _share_of_delay(room.match)
        try:
            move = await self.think(room, room.bot_to_move)
            await asyncio.sleep(max(0.0, moves_at - time.monotonic()))
            await self._writer.submit(room.id, lambda latest: playing.bot_move(latest, room.match.seq, move))
        finally:
            self._begun.discard((room.id, room.match.seq))


def _share_of_delay(match: Match) -> float:
    """A run of forced draws at the full delay would drag, and so would a chain, whose pace must tell nothing."""
    if DONE in match.legal:
        return 0.4
    return 0.6 if len(match.legal) == 1 and match.rounds[-1].moves else 1
