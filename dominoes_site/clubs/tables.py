"""Opening a club's table, and keeping the club in step with its rooms, in the transactions that change them."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access, calls, limits, news, tallies
from dominoes_site.clubs.models import Club, ClubRoom, Membership
from games.models import Player
from games.queries.lobby import open_seats
from games.queries.prepared import Prepared
from games.refusals import Refusal
from games.rooms import events
from games.rooms.events import Listeners, RoomEvent
from games.rooms.state import RoomState


@transaction.atomic
def open_table(club: Club, host: Player, open_room: Callable[[], RoomState]) -> RoomState:
    """File the room that `open_room` makes, and call the members to it. Raises Refusal."""
    access.require_member(club, host.pk)
    if settings.RATE_LIMITS:
        _check_quotas(club, host)
    room = open_room()
    access.file_room(club, room.id)
    calls.call_to(room, host)
    return room


def waiting_tables_of(club: Club, player: Player) -> QuerySet[ClubRoom]:
    return club.rooms.unfinished().filter(room__in=open_seats(player.pk).values("room"), room__started_at=None)


def _check_quotas(club: Club, host: Player) -> None:
    if waiting_tables_of(club, host).count() >= limits.WAITING_TABLES_A_MEMBER:
        text = _("You sit at %(most)s of the club’s tables that have not begun. Cancel one first.")
        raise Refusal("rate_limited", text, most=limits.WAITING_TABLES_A_MEMBER)
    if club.rooms.unfinished().count() >= limits.UNFINISHED_TABLES:
        text = _("A club may have at most %(most)s unfinished tables. Wait for one to end.")
        raise Refusal("rate_limited", text, most=limits.UNFINISHED_TABLES)


def listen(listeners: Listeners[None]) -> None:
    listeners.subscribe(_on_opened, events.RoomOpened)
    listeners.subscribe(_on_seats, *events.OF_SEATS)
    listeners.subscribe(_on_dealt, events.Dealt)
    listeners.subscribe(_on_ended, events.MatchEnded)


def _on_opened(room: RoomState, event: RoomEvent) -> None:
    """A rematch is the club's too, for as long as one of its members is at the table."""
    if room.setup.follows_id and (club_id := _club_of(room.setup.follows_id)):
        people = [person.id for seat in room.seats if (person := seat.person or seat.invited)]
        members = Membership.objects.current().filter(club=club_id, player__in=people)
        if member := members.select_related("club").first():
            access.file_room(member.club, room.id)


def _on_seats(room: RoomState, event: RoomEvent) -> None:
    if room.match.phase != "finished" and (club_id := _club_of(room.id)):
        news.announce_change(club_id)
        if not calls.has_free_seat(room):
            calls.take_back(room)


def _on_dealt(room: RoomState, event: events.Dealt) -> None:
    if event.round == 1 and (club_id := _club_of(room.id)):
        news.announce_change(club_id)


def _on_ended(room: RoomState, event: RoomEvent) -> None:
    if club_id := _club_of(room.id):
        tallies.close(room.id, room.match.rules, was_dealt=bool(room.match.rounds))
        news.announce_change(club_id)
        calls.take_back(room)


def _club_of(room_id: int) -> int | None:
    found = _filed_under.first(room_id)
    return found[0] if found else None


@Prepared
def _filed_under(room_id: int) -> QuerySet[ClubRoom, Any]:
    return ClubRoom.objects.filter(room=room_id).values_list("club")
