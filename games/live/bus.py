"""The way from any thread to the event loop. Handlers run there one at a time, in the order of posting."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from django.db import transaction

logger = logging.getLogger(__name__)
Handler = Callable[..., Awaitable[None]]


class Bus:
    """Until it is started, as in a management command, it drops everything; servers then notice the new `rev`."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._handlers: dict[str, Handler] = {}
        self._inbox: asyncio.Queue[tuple[str, tuple[Any, ...]]] = asyncio.Queue()

    def route(self, handlers: dict[str, Handler]) -> None:
        self._handlers |= handlers

    def start(self, handlers: dict[str, Handler] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self.route(handlers or {})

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
