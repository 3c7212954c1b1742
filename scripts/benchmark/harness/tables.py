"""A table of scripted players on real sockets, with one move in flight."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from scripts.benchmark.harness.line import Line, State
from tests.support.server import Server

AT_ONCE = 20


class Table:
    """With several servers, its seats are spread over them. `extras` is the query of its sockets' address."""

    def __init__(self, servers: Sequence[Server], room: dict[str, Any], seed: int, extras: str = "") -> None:
        tokens = [servers[0].guest() for _ in range(room.get("seats", 2) - len(room.get("bots", ())))]
        self.code = servers[0].api("rooms", room, tokens[0])["code"]
        for token in tokens[1:]:
            servers[0].api(f"rooms/{self.code}/join", {}, token)
        self.tokens = tokens
        self.logins = [{"Authorization": f"Bearer {token}"} for token in tokens]
        self._servers, self._extras, self._chance = servers, extras, Random(seed)
        self.lines: list[Line] = []
        self.latencies: list[float] = []

    @property
    def state(self) -> State:
        return self.lines[0].state

    @property
    def is_playing(self) -> bool:
        return bool(self.state["phase"] != "finished")

    async def connect(self) -> None:
        self.lines = [await self.line_for(seat) for seat in range(len(self.logins))]

    async def line_for(self, seat: int) -> Line:
        port = self._servers[seat % len(self._servers)].port
        line = await Line.open(port, f"/ws/v1/rooms/{self.code}{self._extras}", self.logins[seat])
        await line.until(bool)
        return line

    async def close(self) -> None:
        for line in self.lines:
            line.close()

    async def play(self, until: Callable[[State], bool] = lambda state: False, think: float = 0) -> None:
        """Play random legal moves until the condition holds or the match ends, with pauses that average `think`."""
        while self.is_playing and not until(self.state):
            if self.state["phase"] == "waiting":
                await self._deal()
            elif self.state["turn"] < len(self.lines):
                if think:
                    await asyncio.sleep(2 * think * self._chance.random())
                await self._move(self.state["turn"])
            else:
                await _past(self.lines[0], "seq", self.state["seq"])

    async def take_turn(self, seat: int) -> None:
        """One player's whole turn, if it is theirs, whether or not the others are connected."""
        line = self.lines[seat]
        while legal := line.state["legal"]:
            line.send({"type": "move", "seq": line.state["seq"], "move": self._chance.choice(legal)})
            await _past(line, "seq", line.state["seq"])

    async def agree(self) -> None:
        """Wait until every seat has seen the latest move."""
        latest = max(line.state["seq"] for line in self.lines)
        for line in self.lines:
            await _past(line, "seq", latest - 1)

    async def _deal(self) -> None:
        dealt = self.state["round"]
        for line in self.lines:
            line.send({"type": "ready", "commitment": self.state["commitment"], "nonce": secrets.token_hex(16)})
        for line in self.lines:
            await _past(line, "round", dealt)

    async def _move(self, seat: int) -> None:
        seq, mover = self.state["seq"], self.lines[seat]
        sent_at = time.perf_counter()
        mover.send({"type": "move", "seq": seq, "move": self._chance.choice(mover.state["legal"])})
        await _past(self.lines[(seat + 1) % len(self.lines)], "seq", seq)
        self.latencies.append(time.perf_counter() - sent_at)
        for line in self.lines:
            await _past(line, "seq", seq)


async def _past(line: Line, counter: str, count: int) -> None:
    await line.until(lambda state: state[counter] > count)


def open_tables(server: Server | Sequence[Server], count: int, extras: str = "", **room: Any) -> list[Table]:
    return [Table([server] if isinstance(server, Server) else server, room, seed, extras) for seed in range(count)]


async def connect_all(tables: list[Table]) -> None:
    for start in range(0, len(tables), AT_ONCE):
        await asyncio.gather(*(table.connect() for table in tables[start : start + AT_ONCE]))
