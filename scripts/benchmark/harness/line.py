"""A room's socket that costs the load far less than it costs the server, so that thousands fit beside it."""

import asyncio
from collections.abc import Callable
from typing import Any

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State as Link
from websockets.uri import parse_uri

from tests.support.patches import patched

State = dict[str, Any]
AS_A_PAGE = "?social=1&patches=1&news=1"


class Line(asyncio.Protocol):
    """`state` is always the latest. The counts are of all that has come since it was opened."""

    def __init__(self, url: str) -> None:
        self._protocol = ClientProtocol(parse_uri(url), max_size=None)
        self._waiting: tuple[Callable[[State], bool], asyncio.Future[None]] | None = None
        self._failure: Exception | None = None
        self.state: State = {}
        self.latest: dict[str, State] = {}
        self.frames: dict[str, int] = {}
        self.bytes = 0

    @classmethod
    async def open(cls, port: int, path: str, headers: dict[str, str]) -> "Line":
        line = cls(f"ws://127.0.0.1:{port}{path}")
        await asyncio.get_running_loop().create_connection(lambda: line, "127.0.0.1", port)
        request = line._protocol.connect()
        request.headers.update(headers)
        line._protocol.send_request(request)
        line._flush()
        await line.until(lambda state: line._protocol.state is Link.OPEN)
        return line

    async def until(self, condition: Callable[[State], bool]) -> None:
        if condition(self.state):
            return
        if self._failure:
            raise self._failure
        self._waiting = condition, asyncio.get_running_loop().create_future()
        await self._waiting[1]

    def send(self, message: dict[str, Any]) -> None:
        self._protocol.send_text(orjson.dumps(message))
        self._flush()

    def ping(self) -> None:
        self._protocol.send_ping(b"")
        self._flush()

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport

    def connection_lost(self, error: Exception | None) -> None:
        self._fail(ConnectionError("The socket was closed"))

    def data_received(self, data: bytes) -> None:
        self.bytes += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._take(orjson.loads(event.data))
        self._flush()
        if self._waiting and not self._waiting[1].done() and self._waiting[0](self.state):
            self._waiting[1].set_result(None)

    def _take(self, message: State) -> None:
        kind = message["type"]
        self.latest[kind], self.frames[kind] = message, self.frames.get(kind, 0) + 1
        if kind == "state":
            self.state = message
        elif kind == "patch":
            self.state = patched(self.state, message["changes"])
        elif kind == "error":
            self._fail(RuntimeError(f"The server refused a message: {message}"))

    def _fail(self, failure: Exception) -> None:
        self._failure = failure
        if self._waiting and not self._waiting[1].done():
            self._waiting[1].set_exception(failure)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data and not self._transport.is_closing():
                self._transport.write(data)
