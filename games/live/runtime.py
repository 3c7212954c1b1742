"""The parts of a server process, wired together, started and stopped as one."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError

from games.base import clock, metrics
from games.base.refusals import Refusal
from games.live import chat, housekeeping, reviews, sweeper
from games.live.bots import BotTurns
from games.live.bus import Bus, RedisRelay
from games.live.delivery import Delivery
from games.live.housekeeping import Analyzer
from games.live.hub import Hub
from games.live.idle_reviews import IdleReviewer
from games.live.presence import EXCHANGE_SECONDS, ROLL_CALL_SECONDS, Headcount, Peers, hidden_key, room_key, seat_key
from games.live.tasks import DatabaseThreads, Tasks
from games.live.workers import Background, Result, run_apart
from games.live.writer import Writer
from games.models import Heartbeat
from games.notices import outbox
from games.notices.page import EVERY_PAGE, PageNotices, matches_topic
from games.protocol.outgoing import Changed
from games.queries import site
from games.rooms import events
from games.rooms.state import Change, RoomState
from games.storage.process import Process, attach, this_process

FAREWELL_SECONDS = 1.0
# The event loop's timers may fire a little early.
TIMER_SLACK_SECONDS = 0.02


class Runtime(Process):
    """Nothing runs until `start` is called. A test may `attach` a fresh one, and use any part of it alone."""

    def __init__(self) -> None:
        self.tasks = Tasks()
        self.database = DatabaseThreads(3, "database")
        self.bus = Bus()
        self.hub = Hub()
        self.writer = Writer()
        self.relay = RedisRelay(self.bus)
        self.presence = Headcount(self.hub, self.relay, self.tasks)
        self.peers = Peers(self.relay.process, self.presence)
        self.delivery = Delivery(self.hub, self.relay, self.presence, self.database, self.tasks)
        self.sweeper = sweeper.Sweeper(self.hub, self.writer, self.delivery, self.database)
        self.bots = BotTurns(self.writer, self.tasks, settings.BOT_WORKERS)
        self.reviewer = reviews.Reviewer(self.database, self.tasks)
        self.idle_reviewer = IdleReviewer(self.database, self.tasks)
        self.analyzer = Analyzer(self.database, self.tasks)
        self._background = Background()
        self._notice_at = site.details().notice_at
        self._outbox_workers = {queue: DatabaseThreads(outbox.threads_of(queue), queue) for queue in outbox.queues()}

        self.bus.route(
            {
                "committed": self.delivery.deliver,
                "share": self.share_now,
                "changed": self.delivery.hear_of_change,
                "matches": self._tell_of_matches,
                "announce": self.hub.announce,
                "announce_to_each": self.hub.announce_to_each,
                "outbox": self._wake_outbox,
                "reviews": self._hear_of_reviews,
                "overloaded": self._hear_of_overload,
                "revoke": self.hub.revoke,
                "chat": partial(chat.pass_on, self.hub),
                **self.presence.handlers,
            }
        )
        listeners = self.delivery.listeners
        PageNotices(self.share_now, listeners)
        listeners.subscribe(self.analyzer.analyze_if_due, events.MatchEnded)
        if settings.IDLE_REVIEWS:
            listeners.subscribe(self.idle_reviewer.wake, events.MatchEnded)
        listeners.subscribe(self.bots.take_turn, events.Dealt, events.Moved, events.BotStoodIn, events.Resumed)
        listeners.subscribe(self.bots.take_turn, events.BotOverdue)
        listeners.subscribe(lambda room, event: self.presence.show(room.id), *events.OF_SEATS)

    def start(self) -> None:
        """Call from the event loop. A second call does nothing."""
        if self.writer.is_started:
            return
        self.bus.start()
        self.writer.start()
        metrics.SOCKETS.set_function(self.hub.listeners.__len__)
        metrics.ROOMS.set_function(self.hub.audiences.__len__)
        self.tasks.spawn(self.bus.run())
        self.tasks.repeat(sweeper.DEADLINE_SECONDS, self.sweeper.meet_deadlines_if_any)
        self.tasks.repeat(sweeper.RECHECK_SECONDS, self.sweeper.recheck)
        self.tasks.repeat(reviews.POLL_SECONDS, self.reviewer.work_through_queue)
        self.tasks.repeat(reviews.POLL_SECONDS, self.idle_reviewer.wake)
        self.tasks.repeat(site.REFRESH_SECONDS, self._refresh_site)
        self.tasks.spawn(housekeeping.keep_house())
        for queue, worker in self._outbox_workers.items():
            self.tasks.repeat(outbox.POLL_SECONDS, partial(worker.run, outbox.carry_out_due, queue))
        if self.relay.is_enabled:
            self.tasks.spawn(self.relay.run())
        if self.peers.may_exist:
            self.tasks.repeat(EXCHANGE_SECONDS, self.peers.exchange)
            self.tasks.repeat(ROLL_CALL_SECONDS, self.presence.call_roll)

    async def stop(self) -> None:
        """Commit and push what is waiting, then tell every socket to connect again."""
        self.presence.leave()
        self.peers.leave()
        await self.writer.drain()
        await asyncio.sleep(0.05)
        await self.hub.dismiss_all()
        for _tick in range(20):
            await asyncio.sleep(FAREWELL_SECONDS / 20)
            if not self.hub.listeners:
                break
        self.tasks.cancel_all()
        self._background.stop()
        # Python waits for a pool as it exits anyway, and prints a traceback if it meets one that is half closed.
        await asyncio.to_thread(self.bots.stop)
        await self.idle_reviewer.stopped()
        await self.reviewer.stop()

    def can_serve_a_move(self) -> bool:
        if self.writer.is_started and not self.writer.is_healthy:
            return False
        try:
            Heartbeat.objects.exists()
        except DatabaseError:
            return False
        return True

    def snapshot(self, room_id: int) -> RoomState | None:
        return self.hub.snapshot(room_id)

    def publish(self, changes: list[Change]) -> None:
        for change in changes:
            self.hub.remember(change.after)
        self.bus.post("committed", changes)

    def share(self, kind: str, *arguments: Any) -> None:
        self.bus.share(kind, *arguments)

    async def share_now(self, kind: str, *arguments: Any) -> None:
        self.relay.send(kind, *arguments)
        await self.bus.handle(kind, *arguments)

    def note_overload(self) -> None:
        """Every process is told, at most once a second, since any of them may meet a room's deadline."""
        if abs((now := clock.now()) - self.overloaded_at) > clock.SECOND:
            self.overloaded_at = now
            self.relay.send("overloaded")

    async def _hear_of_reviews(self) -> None:
        self.idle_reviewer.make_way()
        await self.reviewer.hear_of_change()

    async def _hear_of_overload(self) -> None:
        self.overloaded_at = clock.now()

    def is_watched(self, room_id: int) -> bool:
        return bool(self.presence.count(room_key(room_id)))

    def is_at_table(self, room_id: int, player_id: int) -> bool:
        return bool(self.presence.count(seat_key(room_id, player_id)))

    def is_looking(self, room_id: int, player_id: int) -> bool:
        return self.presence.count(seat_key(room_id, player_id)) > self.presence.count(hidden_key(room_id, player_id))

    def is_away(self, room_id: int, player_id: int) -> bool:
        can_know = self.writer.is_started and self.peers.are_all_counted
        return can_know and not self.presence.is_there(room_id, player_id)

    def is_confirmed(self, room_id: int, player_id: int) -> bool:
        return not self.writer.is_started or self.presence.is_confirmed(room_id, player_id)

    def rooms_in_memory(self) -> list[int]:
        return list(self.hub.audiences)

    def run_in_background(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return self._background.run(function, *arguments)

    def run_apart(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return run_apart(function, *arguments)

    async def _wake_outbox(self, queue: str, due: int | None = None) -> None:
        async def carry_out() -> None:
            if due:
                await asyncio.sleep((due - clock.now()) / clock.SECOND + TIMER_SLACK_SECONDS)
            with suppress(Refusal):  # The database is away, and polling will find the entry.
                await self._outbox_workers[queue].run(outbox.carry_out_due, queue)

        self.tasks.spawn(carry_out())

    async def _refresh_site(self) -> None:
        """Each process tells its own sockets, and only once it can itself give them the new notice."""
        await self.database.run(site.refresh)
        if self._notice_at != site.details().notice_at:
            self._notice_at = site.details().notice_at
            await self.hub.announce(EVERY_PAGE, Changed(type="notice"))

    async def _tell_of_matches(self, player_ids: list[int]) -> None:
        for player_id in player_ids:
            await self.hub.announce(matches_topic(player_id), Changed(type="matches"))


def current_runtime() -> Runtime:
    """This process's runtime, which is made when it is first asked for."""
    process = this_process()
    if not isinstance(process, Runtime):
        attach(process := Runtime())
    return process
