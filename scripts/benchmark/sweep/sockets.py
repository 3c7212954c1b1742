"""Each type of socket message, sent to the real server. Its CPU clock is read in a way that only Linux has."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable
from typing import Any, TypeVar, cast, get_args

import uvloop

from dominoes_site.common.consumers import SiteConsumer
from dominoes_site.common.features import modules_named
from dominoes_site.common.live.pages import pages_by_name
from games.protocol.incoming import MessageType
from scripts.benchmark.harness.line import AS_A_PAGE, Line, State
from scripts.benchmark.sweep.meter import Cost, Meter
from scripts.benchmark.sweep.sites import Site
from tests.support.server import Server

TRIES = 3
# What a message sets going, such as a job or a push to the other seat, has this long to be counted.
SETTLING_SECONDS = 0.03
PATIENCE_SECONDS = 60
Answer = TypeVar("Answer")


class Patient(Line):
    """A refusal is counted, and does not end the line."""

    def _take(self, message: State) -> None:
        super()._take({**message, "type": "refusal"} if message["type"] == "error" else message)

    async def ask(self, message: State, answer: str = "pong") -> None:
        """A socket answers in order, so a pong shows that the message before it was dealt with."""
        before = self.frames.get(answer, 0)
        self.send(message)
        if answer == "pong" and message["type"] != "ping":
            self.send({"type": "ping"})
        await asyncio.wait_for(self.until(lambda state: self.frames.get(answer, 0) > before), PATIENCE_SECONDS)


class Script:
    def __init__(self, meter: Meter, site: Site, server: Server) -> None:
        self.meter, self.site, self.server = meter, site, server
        self.tries: dict[str, list[float]] = defaultdict(list)
        self.lines: list[Line] = []

    async def timed(self, name: str, work: Awaitable[Answer]) -> Answer:
        clock_id = ~self.server.process.pid << 3 | 2
        started = time.clock_gettime(clock_id)
        answer = await work
        await asyncio.sleep(SETTLING_SECONDS)
        self.tries[f"socket {name}"].append(1000 * (time.clock_gettime(clock_id) - started))
        return answer

    async def say(self, line: Patient, kind: str, answer: str = "pong", **fields: Any) -> None:
        name = f"{kind} {fields['page']}" if kind == "watch" else kind
        await self.timed(name, line.ask({"type": kind, **fields}, answer))
        if refusal := line.latest.pop("refusal", None):
            self.tries[f"socket {name}"].pop()
            self.meter.skipped[f"socket {name}"] = refusal["message"]

    async def open(self, path: str, token: str) -> Patient:
        line = cast(Patient, await Patient.open(self.server.port, path, {"Authorization": f"Bearer {token}"}))
        self.lines.append(line)
        await line.ask({"type": "ping"})
        return line

    async def room(self, *others: str, **choices: Any) -> list[Patient]:
        """A new room of the visitor's, with a line for each of its people."""
        code = self.server.api("rooms", {"variant": "fives", **choices}, self.site.tokens[0])["code"]
        for token in others:
            self.server.api(f"rooms/{code}/join", {}, token)
        return [await self.open(f"/ws/v1/rooms/{code}{AS_A_PAGE}", token) for token in (self.site.tokens[0], *others)]

    async def deal(self, *lines: Patient) -> None:
        for line in lines:
            await self.say(line, "ready", commitment=line.state["commitment"], nonce="ab")
        for line in lines:
            await asyncio.wait_for(line.until(lambda state: state["round"] > 0), PATIENCE_SECONDS)

    async def before_a_deal(self) -> None:
        host, other = await self.room(self.site.tokens[1], seats=4)
        await self.say(host, "setup", turn_seconds=60)
        await self.say(host, "add_bot", seat=2, level="easy")
        await self.say(host, "swap", seats=[1, 2])
        await self.say(host, "remove", seat=1)
        await self.say(other, "sit", seat=3)
        await self.say(host, "start")
        await self.say(other, "leave")

    async def at_a_table(self) -> None:
        host, other = lines = await self.room(self.site.tokens[1])
        await self.deal(*lines)
        await self.say(host, "ready_ahead", commitment=host.state["next_commitment"] or "", nonce="ab")
        mover = lines[host.state["turn"]]
        await self.say(mover, "move", seq=mover.state["seq"], move=mover.state["legal"][0])
        await self.say(other, "chat", text="Well played")
        await self.say(host, "report", id=host.latest["chat"]["lines"][-1]["id"])
        await self.say(host, "attention", away=False)
        await self.say(host, "call_off")
        await self.say(host, "withdraw")
        await self.say(host, "finish")
        await self.say(other, "decline")
        for vote in ("adjourn", "resume"):
            for line in lines:
                await self.say(line, vote)
        await self.say(host, "claim")
        await self.say(host, "take_back")
        await self.say(other, "resign")
        await self.say(host, "rematch")

    async def with_three(self) -> None:
        lines = await self.room(self.site.tokens[1], self.server.guest(), seats=3)
        await self.deal(*lines)
        await self.say(lines[0], "replace", seat=1)

    async def with_a_bot(self) -> None:
        (line,) = await self.room(bots=["easy"])
        await self.deal(line)
        await asyncio.wait_for(line.until(lambda state: bool(state["legal"])), PATIENCE_SECONDS)
        await self.say(line, "hint")

    async def outside_rooms(self) -> None:
        site, token = self.site, self.site.tokens[0]
        await self.timed("opening, a room", self.open(f"/ws/v1/rooms/{site.rooms['finished']}{AS_A_PAGE}", token))
        line = await self.timed("opening, the site", self.open("/ws/v1/me", token))
        await self.say(line, "ping")
        await self.say(line, "watch_review", code=site.rooms["finished"])
        await self.say(line, "watch_tournament", code=site.tournaments["playing"])
        await self.say(line, "watch_lobby", "lobby_rows")
        await self.say(line, "unwatch_lobby")
        await self.say(line, "seek", game="fives")
        await self.say(line, "stop_seeking")
        for page, code in {"home": "", "club": site.club.code, "tournament": site.tournaments["playing"]}.items():
            await self.say(line, "watch", "parts", page=page, code=code)
            await self.say(line, "unwatch")

    async def run(self) -> None:
        for _ in range(TRIES):
            for part in (self.outside_rooms, self.before_a_deal, self.at_a_table, self.with_three, self.with_a_bot):
                await part()
                while self.lines:
                    self.lines.pop().close()


def measure(meter: Meter, site: Site, server: Server) -> None:
    modules_named("consumers")
    script = Script(meter, site, server)
    uvloop.run(script.run())
    meter.costs |= {name: Cost(min(tries)) for name, tries in script.tries.items() if tries}
    watches = [f"watch {page}" for page in pages_by_name()]
    for kind in {*get_args(MessageType), *SiteConsumer.handler_classes, *watches} - {"watch"}:
        meter.skipped.setdefault(f"socket {kind}", "the script never sends it")
