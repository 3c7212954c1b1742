"""The socket of a club's page: it says when to read the page again, and is how a member comes to be "here"."""

from typing import Any

import orjson
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access, live
from dominoes_site.common.consumers import GuardedConsumer, socket_path
from games.base.refusals import Refusal
from games.live.hub import SIGNED_OUT

_SHUT_OUT = orjson.dumps(live.SHUT_OUT).decode()


class ClubConsumer(GuardedConsumer):
    _is_here = False

    async def admit(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        self._club_id, self._member_id = await self.runtime.database.run(_membership, code, self.player_id)

    async def opened(self) -> None:
        self.subscribe(live.club_topic(self._club_id))
        self.subscribe(live.member_topic(self._club_id, self._member_id))

    async def handle(self, message: dict[str, Any]) -> None:
        if message.get("type") not in ("here", "away"):
            raise Refusal("malformed", _("The message's type must be here, away or ping."))
        await self._count_as_here(message["type"] == "here")

    async def closed(self) -> None:
        await self._count_as_here(False)

    async def push(self, text: str) -> None:
        await super().push(text)
        if text == _SHUT_OUT:
            await self.dismiss(SIGNED_OUT)

    async def _count_as_here(self, is_here: bool) -> None:
        if is_here != self._is_here:
            self._is_here = is_here
            self.runtime.presence.adjust([live.presence_key(self._club_id, self._member_id)], +1 if is_here else -1)
            await self.runtime.share_now("announce", live.club_topic(self._club_id), live.CHANGED)


def _membership(code: str, player_id: int | None) -> tuple[int, int]:
    membership = access.require_member(access.find_club(code, player_id), player_id)
    return membership.club_id, membership.player_id


websocket_urlpatterns = [socket_path(r"^ws/v1/clubs/(?P<code>[^/]+)$", ClubConsumer)]
