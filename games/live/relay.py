"""Messages between processes, over the Redis channel layer. They only hasten things: the database is the truth."""

import asyncio
import logging
import uuid
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers
from django.conf import settings

from games.live.bus import Bus

logger = logging.getLogger(__name__)

GROUP = "processes"
MOST_WAITING = 20_000
SEND_SECONDS = 2
# Each process hears its own roll call every couple of seconds, so silence means a broken subscription.
SILENCE_SECONDS = 5


class RedisRelay:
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
