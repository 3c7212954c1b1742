"""A table of scripted players on real sockets, with one move in flight."""

import asyncio
import secrets
import time
from collections.abc import Callable
from random import Random
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Server

State = dict[str, Any]
AT_ONCE = 20


class Table:
    def __init__(self, server: Server, room: dict[str, Any], seed: int) -> None:
        self._tokens = [server.guest() for _ in range(2 - len(room.get("bots", ())))]
        code = server.api("rooms", room, self._tokens[0])["code"]
        for token in self._tokens[1:]:
            server.api(f"rooms/{code}/join", {}, token)
        self._url = f"ws://127.0.0.1:{server.port}/ws/v1/rooms/{code}"
        self._chance = Random(seed)
        self._sockets: list[ClientConnection] = []
        self._states: list[State] = []
        self.latencies: list[float] = []

    @property
    def state(self) -> State:
        return self._states[0]

    @property
    def is_playing(self) -> bool:
        return bool(self.state["phase"] != "finished")

    async def connect(self) -> None:
        for token in self._tokens:
            headers = {"Authorization": f"Bearer {token}"}
            socket = await connect(
                self._url, additional_headers=headers, proxy=None, compression=None, ping_interval=None
            )
            self._sockets.append(socket)
            self._states.append(orjson.loads(await socket.recv()))

    async def close(self) -> None:
        for socket in self._sockets:
            await socket.close()

    async def play(self, until: Callable[[State], bool] = lambda state: False, think: float = 0) -> None:
        """Play random legal moves until the condition holds or the match ends, with pauses that average `think`."""
        while self.is_playing and not until(self.state):
            if self.state["phase"] == "waiting":
                await self._deal()
            elif self.state["turn"] < len(self._sockets):
                if think:
                    await asyncio.sleep(2 * think * self._chance.random())
                await self._move(self.state["turn"])
            else:
                await self._read(0, "seq", self.state["seq"])

    async def _deal(self) -> None:
        dealt = self.state["round"]
        for socket in self._sockets:
            await _send(
                socket, {"type": "ready", "commitment": self.state["commitment"], "nonce": secrets.token_hex(16)}
            )
        for seat in range(len(self._sockets)):
            await self._read(seat, "round", dealt)

    async def _move(self, seat: int) -> None:
        seq, move = self.state["seq"], self._chance.choice(self._states[seat]["legal"])
        sent_at = time.perf_counter()
        await _send(self._sockets[seat], {"type": "move", "seq": seq, "move": move})
        await self._read((seat + 1) % len(self._sockets), "seq", seq)
        self.latencies.append(time.perf_counter() - sent_at)
        await self._read(seat, "seq", seq)

    async def _read(self, seat: int, counter: str, past: int) -> None:
        while self._states[seat][counter] <= past:
            message = orjson.loads(await self._sockets[seat].recv(decode=False))
            if message["type"] != "state":
                raise RuntimeError(f"The server refused a move: {message}")
            self._states[seat] = message


async def _send(socket: ClientConnection, message: dict[str, Any]) -> None:
    await socket.send(orjson.dumps(message), text=True)


def open_tables(server: Server, count: int, **room: Any) -> list[Table]:
    return [Table(server, room, seed) for seed in range(count)]


async def connect_all(tables: list[Table]) -> None:
    for start in range(0, len(tables), AT_ONCE):
        await asyncio.gather(*(table.connect() for table in tables[start : start + AT_ONCE]))
