"""The socket of the pages outside a room: news of the lobby and of one's own matches, and quick pairing."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext_lazy as _

from dominoes_site.lobby import pairing
from dominoes_site.lobby.feed import feed_of
from games import guessing
from games.live.review_queue import visible_room_id
from games.names import clean_code
from games.notices.page import LOBBY, matches_topic, player_topic
from games.protocol.outgoing import Seeking
from games.refusals import Refusal
from games.sockets.base import GuardedConsumer
from games.sockets.news import news_for


class SiteConsumer(GuardedConsumer):
    seek_id: int | None = None
    game = ""

    async def opened(self) -> None:
        if player_id := self.visitor.player_id:
            self.subscribe(player_topic(player_id))
            for message in await self.runtime.database.run(news_for, player_id):
                await self.send_json(message)

    async def handle(self, message: dict[str, Any]) -> None:
        match message.get("type"):
            case "watch_lobby":
                await self._watch_lobby(wants_rows=message.get("rows") is True)
            case "unwatch_lobby":
                feed_of(self.runtime).remove(self)
            case "watch_review":
                await self._watch_review(message.get("code"))
            case "seek":
                await self._seek(pairing.check_game(message.get("game")))
            case _:
                raise Refusal(
                    "malformed", _("The message's type must be watch_lobby, unwatch_lobby, watch_review, seek or ping.")
                )

    async def closed(self) -> None:
        feed_of(self.runtime).remove(self)
        self.runtime.reviewer.watchers.remove(self)
        if self.seek_id is not None:
            # If the database is away, the search lapses by itself in a few seconds.
            with suppress(Refusal):
                await self.runtime.database.run(pairing.give_up, self.seek_id)

    async def _watch_review(self, code: object) -> None:
        if not isinstance(code, str):
            raise Refusal("malformed", _("Give the room's code as text."))
        keys = guessing.keys_in(self.scope["headers"])
        room_id = await self.runtime.database.run(visible_room_id, code, self.visitor.address, self.player_id, keys)
        self.runtime.reviewer.watch(self, room_id, clean_code(code))

    async def _watch_lobby(self, wants_rows: bool) -> None:
        """What is sent at once covers whatever changed before the page was listening."""
        if self.player_id:
            self.subscribe(matches_topic(self.player_id))
        if not wants_rows:
            self.subscribe(LOBBY)
            await self.send_json({"type": "lobby"})
            return
        feed_of(self.runtime).add(self, self.visitor.language)
        if self.player_id:
            await self.send_json({"type": "matches"})

    async def _seek(self, game: str) -> None:
        player_id = self.visitor.player_id
        if player_id is None:
            raise Refusal("unauthorized", _("Give a name or log in to find an opponent."))
        if self.seek_id is None or game != self.game:
            self.seek_id, self.game = await self.runtime.database.run(pairing.begin, player_id, game), game
        outcome = await self.runtime.database.run(pairing.look, player_id, self.seek_id)
        if isinstance(outcome, pairing.Waiting):
            await self.send_json(
                Seeking(
                    type="seeking",
                    seconds=outcome.seconds,
                    ratings=outcome.ratings,
                    others=outcome.others,
                    stood_up=outcome.was_stood_up,
                )
            )
            return
        self.seek_id = None
        if outcome:
            await self.send_json({"type": "paired", "code": outcome.code})
        else:
            await self.send_json({"type": "seek_ended"})
