"""The public rooms for programs: the home page's rows, by their rooms' codes."""

from typing import Any

import orjson

from dominoes_site.common.consumers import WatchHandler
from dominoes_site.lobby.live_page import HomePage


class LobbyHandler(WatchHandler):
    types = ("watch_lobby", "unwatch_lobby")

    async def handle(self, message: dict[str, Any]) -> None:
        self._codes: dict[str, list[dict[str, str]]] = {"open": [], "playing": []}
        await super().handle({"type": message["type"].removesuffix("_lobby"), "page": HomePage.name})

    async def push(self, text: str) -> None:
        changes = orjson.loads(text).get("rows")
        if changes is None:
            return
        # The feed leaves out a list that has not changed, and this message always has both.
        lists = self._codes
        for name, rows in changes.items():
            lists[name.removesuffix("-rooms")] = [{"code": row.pop("id").rpartition("-")[2], **row} for row in rows]
        self._codes = {name: [{"code": row["code"]} for row in rows] for name, rows in lists.items()}
        await self.socket.send_json({"type": "lobby_rows", **lists})
