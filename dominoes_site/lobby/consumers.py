"""The home page's part of the site's socket: the public rooms, and word of one's own matches."""

from typing import Any

from dominoes_site.common.consumers import SiteHandler
from dominoes_site.lobby.feed import feed_of
from games.notices.page import matches_topic
from games.protocol.outgoing import Changed


class LobbyHandler(SiteHandler):
    types = ("watch_lobby", "unwatch_lobby")

    async def handle(self, message: dict[str, Any]) -> None:
        if message["type"] == "unwatch_lobby":
            await self.closed()
            return
        feed_of(self.runtime).add(self.socket, self.socket.visitor.language)
        if self.player_id:
            self.socket.subscribe(matches_topic(self.player_id))
            # This covers whatever changed before the page was listening.
            await self.socket.send_json(Changed(type="matches"))

    async def closed(self) -> None:
        feed_of(self.runtime).remove(self.socket)
