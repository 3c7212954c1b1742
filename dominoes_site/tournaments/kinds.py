"""A tournament's room. Others depend on its result, so it is never called off, and whoever stays away loses it."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dominoes_site.tournaments.models import Table, Tournament
from dominoes_site.tournaments.pure import knockout
from dominoes_site.tournaments.services import access, walkovers
from games.base.clock import MINUTE
from games.base.refusals import Refusal
from games.queries.prepared import Prepared
from games.rooms.kinds import IsAway, Policy, RoomKind, register
from games.rooms.state import RoomState

_OF_TABLE = ("round", "number", "leg", "places_as_played", "note")
_OF_TOURNAMENT = ("code", "name", "format", "organiser_id", "club_id", "has_third_place")


@register
class TournamentRoom(RoomKind):
    name = "tournament"
    policy = Policy(
        may_arrange=False,
        may_vote=False,
        may_hint=False,
        has_time_to_come=True,
        longest_silence=5 * MINUTE,
        has_own_stakes=True,
    )
    template = "tournaments/at_table.html"
    why_played_out = _("A tournament match is played to the end, unless you resign.")
    why_no_rematch = _("There is no rematch in a tournament.")

    def refusal(self, room: RoomState, seat: int, message_type: str) -> Refusal | None:
        if message_type == "take_back" and (person := room.seats[seat].person) and person.id in room.setup.barred:
            return Refusal("illegal", _("You are no longer in this tournament."))
        return super().refusal(room, seat, message_type)

    def has_stand_ins(self, room: RoomState) -> bool:
        return len(room.match.rules.sides) > 2 and not room.setup.is_rated

    def first_deadline(self, room: RoomState, now: int) -> int | None:
        """There is none at first. The tournament sets the deadline for arriving once all the round's rooms are open."""
        return None

    def expire(self, room: RoomState, is_away: IsAway) -> RoomState:
        return walkovers.at_time_up(room, is_away)

    def resign_before_deal(self, room: RoomState, seat: int) -> RoomState:
        return walkovers.concede(room, [seat])

    def page_context(self, request: HttpRequest, room: RoomState) -> Mapping[str, Any]:
        row = _table_in.first(room.id)
        if row is None:
            return {}
        table, tournament = dict(zip(_OF_TABLE, row, strict=False)), row[len(_OF_TABLE) :]
        table["tournament"] = Tournament(**dict(zip(_OF_TOURNAMENT, tournament, strict=True)))
        table["is_for_third"] = table["tournament"].has_third_place and is_for_third(room.id)
        return {"table": table} if access.may_see(table["tournament"], request.user.pk) else {}


def is_for_third(room_id: int) -> bool:
    """Whether this is the room of a knockout's match for third place."""
    tables = Table.objects.filter(room=room_id, number=knockout.THIRD_PLACE_TABLE, tournament__has_third_place=True)
    rounds = tables.values_list("round", "tournament__drawn")
    return any(number == knockout.usual_rounds(len(drawn)) for number, drawn in rounds)


@Prepared
def _table_in(room_id: int) -> QuerySet[Table, Any]:
    """A whole hall opens its rooms' pages at once, so this reads only what the page shows."""
    of_tournament = (f"tournament__{column}" for column in _OF_TOURNAMENT)
    return Table.objects.filter(room=room_id).values_list(*_OF_TABLE, *of_tournament)
