"""Calls: telling the members who want to know that a table has opened, on their open pages and by push."""

from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from dominoes_site.clubs import limits, live
from dominoes_site.clubs.models import ClubRoom, Membership
from games.base import clock
from games.base.refusals import Refusal
from games.models import Player, PlayerBlock, Room, Seat
from games.notices.outbox import job
from games.notices.page import refresh_cards, take_back_card
from games.notices.push.sending import Message, notice
from games.rooms.kinds import FRIENDLY
from games.rooms.state import RoomState
from games.storage.process import this_process

# After this long, members are no longer called to a table, though the club's page still lists it.
NEWS_FOR = 30 * clock.MINUTE
_CARDS = 3
# This many members are told in each transaction. It is small because, on SQLite, moves wait for the transaction.
_TOLD_AT_ONCE = 10


class Call(NamedTuple):
    room: Room
    club_name: str
    host_name: str


def has_free_seat(room: RoomState) -> bool:
    return room.is_unstarted and any(seat.is_free for seat in room.seats)


def call_to(room: RoomState, host: Player) -> None:
    if has_free_seat(room):
        with suppress(Refusal):
            limits.CALLS.spend(host.pk)
            table_opened.post(room_id=room.id)


def take_back_call(room: RoomState) -> None:
    """Make the pages that may be showing the call refresh their cards."""
    if not room.match.seq and not room.setup.follows_id and room.setup.kind == FRIENDLY:
        table_taken.post(str(room.id), room_id=room.id)


def calls_for(player_id: int) -> list[Call]:
    """The calls to show this player. Few players want any, so one cheap query checks that first."""
    wanted = _wanted_by(player_id).values_list("club", flat=True)
    # A club's page that is in front lists the tables itself.
    clubs = [club_id for club_id in wanted if not live.is_on_page(club_id, player_id)]
    hosts = _calling(player_id).filter(room__club_room__club__in=clubs)[:_CARDS] if clubs else ()
    return list(map(_as_call, hosts))


@job("call to a club's table", life=NEWS_FOR, queue="rooms")
def table_opened(room_id: int) -> None:
    """Members who are looking at the club's page see the table there, and those at its other tables are busy."""
    tables = ClubRoom.objects.unfinished().filter(club__rooms=room_id).values("room")
    seats = Seat.objects.filter(room__in=tables, player__isnull=False).values_list("room", "player")
    playing = {player_id for table_id, player_id in seats if this_process().is_looking(table_id, player_id)}
    elsewhere = [each for each in _listeners(room_id) if each[1] not in playing and not live.is_on_page(*each)]
    for start in range(0, len(elsewhere), _TOLD_AT_ONCE):
        with transaction.atomic():
            for club_id, player_id in elsewhere[start : start + _TOLD_AT_ONCE]:
                refresh_cards(player_id)
                table_is_open.send(player_id, f"club {club_id}", room_id=room_id)


@job("end of a call to a club's table", life=NEWS_FOR, queue="rooms")
def table_taken(room_id: int) -> None:
    if code := Room.objects.filter(pk=room_id).values_list("code", flat=True).first():
        take_back_card(code, [player_id for _club_id, player_id in _listeners(room_id)])


@notice("club table")
def table_is_open(player_id: int, room_id: int) -> Message | None:
    seat = _calling(player_id).filter(room=room_id).first()
    if seat is None:
        return None
    room, club_name, host_name = _as_call(seat)
    title = gettext("%(name)s has opened a table") % {"name": host_name}
    until = int(room.created_at.timestamp() * clock.SECOND) + NEWS_FOR
    return Message(title, f"{club_name} · {room.title}", f"/r/{room.code}", until)


def _listeners(room_id: int) -> list[tuple[int, int]]:
    wanting = Membership.objects.current().filter(club__rooms=room_id, wants_notices=True)
    seated = Seat.objects.filter(room=room_id, player=OuterRef("player"))
    return list(wanting.exclude(Exists(seated)).values_list("club", "player"))


def _calling(player_id: int) -> QuerySet[Seat]:
    """The host's seat at each table that calls this player, the newest first."""
    tables = ClubRoom.objects.unfinished().filter(club__in=_wanted_by(player_id).values("club"))
    seats = Seat.objects.filter(room=OuterRef("room"))
    blocks = PlayerBlock.objects.filter(
        Q(blocker=player_id, blocked=OuterRef("player")) | Q(blocked=player_id, blocker=OuterRef("player"))
    )
    hosts = Seat.objects.filter(
        Exists(seats.filter(player=None, invited=None, bot="")),
        ~Exists(seats.filter(player=player_id)),
        ~Exists(blocks),
        room__in=tables.values("room"),
        room__started_at=None,
        room__follows=None,
        room__created_at__gt=clock.as_datetime(clock.now() - NEWS_FOR),
        number=F("room__host_seat"),
        player__isnull=False,
    )
    return hosts.select_related("player", "room__club_room__club").order_by("-room")


def _as_call(host: Seat) -> Call:
    return Call(host.room, host.room.club_room.club.name, str(host.player))


def _wanted_by(player_id: int) -> QuerySet[Membership]:
    return Membership.objects.filter(player=player_id, is_removed=False, wants_notices=True)
