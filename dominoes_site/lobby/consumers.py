"""The socket of the pages outside a room: news of the lobby and of one's own matches, and quick pairing."""

import re
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext_lazy as _

from dominoes_site.common.consumers import GuardedConsumer, news_for
from dominoes_site.lobby.feed import feed_of
from dominoes_site.pairing import services
from games.base import guessing
from games.base.names import clean_code
from games.base.refusals import Refusal
from games.live.review_queue import visible_room_id
from games.notices.page import LOBBY, matches_topic, player_topic, tournament_topic
from games.protocol.outgoing import FromSite, Seeking

_TYPES = "watch_lobby, unwatch_lobby, watch_review, watch_tournament, seek, stop_seeking, ping"


class SiteConsumer(GuardedConsumer):
    seek_id: int | None = None
    game = pair = ""
    tournament = ""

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
            case "watch_tournament":
                await self._watch_tournament(message.get("code"))
            case "seek":
                await self._seek(services.check_game(message.get("game")), _pair_in(message))
            case "stop_seeking":
                await self._stop_seeking()
            case _:
                raise Refusal("malformed", _("The message's type must be one of: %(types)s."), types=_TYPES)

    async def closed(self) -> None:
        feed_of(self.runtime).remove(self)
        self.runtime.reviewer.watchers.remove(self)
        if self.seek_id is not None:
            # If the database is away, the search lapses by itself in a few seconds.
            with suppress(Refusal):
                await self.runtime.database.run(services.give_up, self.seek_id)

    async def _watch_tournament(self, code: object) -> None:
        """The news is only that it has changed, so whoever has the code may hear it."""
        if not isinstance(code, str) or self.tournament not in ("", clean_code(code)):
            raise Refusal("malformed", _("Give the code of one tournament, as text."))
        self.tournament = clean_code(code)
        self.subscribe(tournament_topic(self.tournament))
        await self.send_json({"type": "tournament", "code": self.tournament})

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

    async def _seek(self, game: str, pair: str) -> None:
        player_id, run = self.visitor.player_id, self.runtime.database.run
        if player_id is None:
            raise Refusal("unauthorized", _("Give a name or log in to find an opponent."))
        if self.seek_id is None or (game, pair) != (self.game, self.pair):
            self.seek_id, self.game, self.pair = await run(services.begin, player_id, game, pair), game, pair
        outcome = await run(services.look, player_id, self.seek_id, pair)
        if not isinstance(outcome, services.Waiting | services.AwaitingPartner):
            self.seek_id = None
        await self.send_json(_told(outcome))

    async def _stop_seeking(self) -> None:
        seek_id, self.seek_id = self.seek_id, None
        if seek_id and (paired := await self.runtime.database.run(services.stop, self.visitor.player_id, seek_id)):
            await self.send_json(_told(paired))
        await self.send_json({"type": "seek_stopped"})


def _pair_in(message: dict[str, Any]) -> str:
    pair = message.get("pair", "")
    if not isinstance(pair, str) or not re.fullmatch("[0-9a-f]{0,32}", pair):
        raise Refusal("malformed", _("pair must be the token at the end of the pair’s link."))
    return pair


def _told(outcome: services.Outcome) -> FromSite:
    match outcome:
        case services.Waiting(seconds, ratings, others, was_stood_up):
            return Seeking(type="seeking", seconds=seconds, ratings=ratings, others=others, stood_up=was_stood_up)
        case services.Paired(code):
            return {"type": "paired", "code": code}
        case services.AwaitingPartner(has_joined):
            return {"type": "awaiting_partner", "has_joined": has_joined}
        case services.PairEnded():
            return {"type": "pair_ended"}
    return {"type": "seek_ended"}
