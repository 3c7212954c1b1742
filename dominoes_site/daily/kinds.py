"""A daily room: one player's only try at the day's deals, which stay sealed until midnight."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal
from games.engine.match import set_deal
from games.engine.rules import Rules
from games.engine.shuffle import Deal, chained_secret
from games.rooms.deals import Dealer
from games.rooms.kinds import Policy, RoomKind, register
from games.rooms.state import RoomState
from games.words.catalog import title_of


class SetDealer(Dealer):
    """Every deal follows from the secret that the room was opened with. Nonces are accepted and not used."""

    def next_deal(self, room: RoomState) -> Deal:
        return set_deal(room.match, room.next_secret)

    def secret_after(self, secret: str) -> str:
        return chained_secret(secret)


@register
class DailyRoom(RoomKind):
    name = "daily"
    policy = Policy(may_arrange=False, may_vote=False, may_hint=False, keeps_results=False, has_own_stakes=True)
    dealer = SetDealer()
    template = "daily/at_table.html"
    why_played_out = _("You get one try at the daily deal. Play it to the end, or resign once it has begun.")
    why_no_rematch = _("You get one try at the daily deal, so there is no rematch.")
    why_private = _("This is someone’s daily deal. Only they may see it until the day is over.")
    why_sealed = _("A daily deal can be replayed once its day is over.")

    def title(self, preset: str | None, rules: Rules[Any], name: str | None) -> str:
        return gettext("Daily deal: %(game)s") % {"game": title_of(rules.board)}

    def refusal(self, room: RoomState, seat: int, message_type: str) -> Refusal | None:
        if message_type == "resign" and room.is_unstarted:
            return Refusal("illegal", _("The match has not begun."))
        return super().refusal(room, seat, message_type)

    def first_deadline(self, room: RoomState, now: int) -> int | None:
        """A room that is never dealt expires with its day."""
        return room.setup.sealed_until

    def page_context(self, request: HttpRequest, room: RoomState) -> Mapping[str, Any]:
        """The page invites nobody."""
        return {"preview_title": room.title}
