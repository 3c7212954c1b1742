"""Making a club of a table whose match is over: its people, its rules, and the matches of its series."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access, members, running, tallies
from dominoes_site.clubs.models import Club, ClubRoom
from dominoes_site.lobby.room_form import as_choices
from games.models import Player, Room
from games.notices.page import refresh_cards
from games.refusals import Refusal
from games.results.writing import lock_results
from games.rooms.state import RoomState
from games.storage.opening import are_blocked

# The kinds of room that belong to their own players.
KINDS = ("friendly", "paired")
MATCHES_EACH_WAY = 20


def require_may_found(room: RoomState, player_id: int | None) -> None:
    if room.seat_of(player_id) is None:
        raise Refusal("not_seated", _("You have no seat in this room."))
    if room.match.phase != "finished":
        raise Refusal("illegal", _("A table can be made a club once its match is over."))
    if room.setup.kind not in KINDS or ClubRoom.objects.filter(room=room.id).exists():
        raise Refusal("illegal", _("This table cannot be made a club."))


def company(room: RoomState, founder_id: int) -> list[Player]:
    """The others who would become members."""
    others = Player.objects.filter(pk__in=room.player_ids, is_active=True).exclude(pk=founder_id).order_by("pk")
    return [other for other in others if not are_blocked(founder_id, other.pk)]


@transaction.atomic
def make_club_of(room: RoomState, founder: Player, name: str) -> Club:
    """The others did not ask for it, so they are told, and are not called to its tables until they say so."""
    lock_results()
    require_may_found(room, founder.pk)
    Player.objects.lock(room.player_ids)
    club = running.make_club(founder, name, as_choices(room))
    for other in company(room, founder.pk):
        with suppress(Refusal):  # They are in as many clubs as they may be.
            members.join(club, other, wants_notices=False)
            refresh_cards(other.pk)
    for each in _series(room.id):
        table = access.file_room(club, each.pk)
        if each.finished_at:
            tallies.close(table.pk, each.rules, was_dealt=bool(each.round_number))
    return club


def _series(room_id: int) -> list[Room]:
    """The room, those that it is a rematch of and its own rematches, in order."""
    unfiled = Room.objects.filter(club_room=None, kind__in=KINDS)
    series = [Room.objects.get(pk=room_id)]
    for _step in range(MATCHES_EACH_WAY):
        if series[0].follows_id and (earlier := unfiled.filter(pk=series[0].follows_id).first()):
            series.insert(0, earlier)
    for _step in range(MATCHES_EACH_WAY):
        if series[-1].rematch and (later := unfiled.filter(code=series[-1].rematch["code"]).first()):
            series.append(later)
    return series
