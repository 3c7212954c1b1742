"""A club's own socket, for programs: it says only that the club has changed, and takes word of who is here."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access
from dominoes_site.clubs.live_page import ClubPage
from dominoes_site.clubs.models import Club
from dominoes_site.common.consumers import GuardedConsumer, socket_path
from games.base.refusals import Refusal
from games.live.hub import SIGNED_OUT


class ClubConsumer(GuardedConsumer):
    _is_here = False

    async def admit(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        self._page = await self.runtime.database.run(ClubPage.find, code, self.player_id)

    async def opened(self) -> None:
        for topic in self._page.topics:
            self.subscribe(topic)

    async def handle(self, message: dict[str, Any]) -> None:
        if message.get("type") not in ("here", "away"):
            raise Refusal("malformed", _("The message's type must be here, away or ping."))
        await self._count_as_here(message["type"] == "here")

    async def closed(self) -> None:
        await self._count_as_here(False)

    async def push(self, text: str) -> None:
        if text == '{"type":"club"}':
            self.runtime.tasks.spawn(self._tell_of_change(text))
        else:
            await super().push(text)

    async def _tell_of_change(self, text: str) -> None:
        """The change may be that this player is no longer a member. During an outage that cannot be known."""
        with suppress(Refusal):
            if await self.runtime.database.run(access.is_member, Club(pk=self._page.club_id), self.player_id):
                await super().push(text)
            else:
                await super().push('{"type":"shut_out"}')
                await self.dismiss(SIGNED_OUT)

    async def _count_as_here(self, is_here: bool) -> None:
        if is_here != self._is_here:
            self._is_here = is_here
            await (self._page.joined if is_here else self._page.left)(self)


websocket_urlpatterns = [socket_path(r"^ws/v1/clubs/(?P<code>[^/]+)$", ClubConsumer)]
