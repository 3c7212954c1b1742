"""Quick pairing's part of the site's socket."""

import re
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext_lazy as _

from dominoes_site.common.consumers import SiteHandler
from dominoes_site.pairing import services
from dominoes_site.pairing.protocol import FromSite, Seeking, SeekStopped
from games.base.refusals import Refusal


class PairingHandler(SiteHandler):
    types = ("seek", "stop_seeking")
    seek_id: int | None = None
    game = pair = ""

    async def handle(self, message: dict[str, Any]) -> None:
        if message["type"] == "seek":
            await self._seek(services.check_game(message.get("game")), _pair_in(message))
        else:
            await self._stop_seeking()

    async def closed(self) -> None:
        if self.seek_id is not None:
            # If the database is away, the search lapses by itself in a few seconds.
            with suppress(Refusal):
                await self.runtime.database.run(services.give_up, self.seek_id)

    async def _seek(self, game: str, pair: str) -> None:
        player_id, run = self.player_id, self.runtime.database.run
        if player_id is None:
            raise Refusal("unauthorized", _("Give a name or log in to find an opponent."))
        if self.seek_id is None or (game, pair) != (self.game, self.pair):
            self.seek_id, self.game, self.pair = await run(services.begin, player_id, game, pair), game, pair
        outcome = await run(services.look, player_id, self.seek_id, pair)
        if not isinstance(outcome, services.Waiting | services.AwaitingPartner):
            self.seek_id = None
        await self.socket.send_json(_told(outcome))

    async def _stop_seeking(self) -> None:
        seek_id, self.seek_id = self.seek_id, None
        if seek_id and (paired := await self.runtime.database.run(services.stop, self.player_id, seek_id)):
            await self.socket.send_json(_told(paired))
        await self.socket.send_json(SeekStopped(type="seek_stopped"))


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
