"""Messages to the event loop: `Bus` carries them from other threads, and `RedisRelay` from other processes."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]


GROUP = "processes"
MOST_WAITING = 20_000
SEND_SECONDS = 2
# Each process hears its own roll call every couple of seconds, so silence means a broken subscription.
SILENCE_SECONDS = 5


class Bus:
    """Runs a handler on the event loop for each message, one at a time and in the order of posting.

    A management command never starts it, so its messages are dropped. Servers notice the room's new `rev` instead.
    """

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._handlers: dict[str, Handler] = {}
        self._inbox: asyncio.Queue[tuple[str, tuple[Any, ...]]] = asyncio.Queue()

    def route(self, handlers: dict[str, Handler]) -> None:
        self._handlers |= handlers

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    def post(self, kind: str, *arguments: Any) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, (kind, arguments))

    def share(self, kind: str, *arguments: Any) -> None:
        """Post to every process, once the present transaction is committed. The arguments must be JSON values."""
        transaction.on_commit(lambda: self.post("share", kind, *arguments))

    async def handle(self, kind: str, *arguments: Any) -> None:
        try:
            # A newer process may share a kind that this one does not know.
            if handler := self._handlers.get(kind):
                await handler(*arguments)
        except Exception:
            logger.exception("Could not deliver %s", kind)

    async def run(self) -> None:
        while True:
            kind, arguments = await self._inbox.get()
            await self.handle(kind, *arguments)


class RedisRelay:
    """Messages over Redis only make things prompt. Any may be lost, so the database remains the truth."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self.process = uuid.uuid4().hex
        self.is_enabled = bool(settings.REDIS_URL)
        self._unsent: list[tuple[Any, ...]] = []
        self._has_mail = asyncio.Event()
        self._is_broken = False

    @property
    def is_broken(self) -> bool:
        return self._is_broken

    def send(self, kind: str, *arguments: Any) -> None:
        """Tell the other processes. All that is sent in one turn of the loop travels together."""
        if self.is_enabled and len(self._unsent) < MOST_WAITING:
            self._unsent.append((kind, *arguments))
            self._has_mail.set()

    async def run(self) -> None:
        while self.is_enabled:
            layer: Any = channel_layers.make_backend("default")
            try:
                async with asyncio.timeout(SEND_SECONDS):
                    channel = await layer.new_channel()
                    await layer.group_add(GROUP, channel)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._publish(layer))
                    tasks.create_task(self._listen(layer, channel))
            except Exception as error:
                if not self._is_broken:
                    cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                    logger.warning("Redis is out of reach, so changes are read from the database: %r", cause)
                self._is_broken = True
                self._unsent.clear()
            finally:
                with suppress(Exception):
                    await asyncio.wait_for(layer.flush(), SEND_SECONDS)
            await asyncio.sleep(0.5)

    async def _publish(self, layer: Any) -> None:
        while True:
            await self._has_mail.wait()
            self._has_mail.clear()
            messages, self._unsent = self._unsent, []
            async with asyncio.timeout(SEND_SECONDS):
                await layer.group_send(GROUP, {"from": self.process, "messages": messages})

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                parcel = await layer.receive(channel)
            if self._is_broken:
                self._is_broken = False
                logger.info("Redis is back")
            if parcel["from"] != self.process:
                for kind, *arguments in parcel["messages"]:
                    await self._bus.handle(kind, *arguments)
