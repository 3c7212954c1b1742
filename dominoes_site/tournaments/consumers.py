"""A tournament page's part of the site's socket."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from dominoes_site.common.consumers import SiteHandler
from dominoes_site.tournaments.protocol import TournamentChanged
from dominoes_site.tournaments.services.access import tournament_topic
from games.base.names import clean_code
from games.base.refusals import Refusal


class TournamentHandler(SiteHandler):
    """Anyone who has the code may listen, since the message says only that the tournament has changed."""

    types = ("watch_tournament",)
    code = ""

    async def handle(self, message: dict[str, Any]) -> None:
        code = message.get("code")
        if not isinstance(code, str) or self.code not in ("", clean_code(code)):
            raise Refusal("malformed", _("Give the code of one tournament, as text."))
        self.code = clean_code(code)
        self.socket.subscribe(tournament_topic(self.code))
        await self.socket.send_json(TournamentChanged(type="tournament", code=self.code))
