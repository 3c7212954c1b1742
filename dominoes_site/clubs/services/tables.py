"""Opening a club's table, calling members to it, and keeping the club in step with its rooms as they change."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access, limits, live
from dominoes_site.clubs.models import Club, ClubRoom, Membership
from dominoes_site.clubs.services import tallies
from dominoes_site.lobby.services import room_opening
from games.base import clock
from games.base.refusals import Refusal
from games.models import Player, PlayerBlock, Room, Seat
from games.notices.outbox import job
from games.notices.page import refresh_cards
from games.notices.push.sending import Message, notice
from games.queries.lobby import open_seats
from games.rooms import events
from games.rooms.events import Listeners, RoomEvent
from games.rooms.state import RoomState
from games.words.labels import game_title

# After this a table is no longer news. The club's page still lists it.
NEWS_FOR = 30 * clock.MINUTE
_CARDS = 3
# In one transaction. On SQLite, moves wait for it.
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
    """Have the pages that may show the call read their cards again."""
    if not room.match.seq and not room.setup.follows_id and room.setup.kind == "friendly":
        table_taken.post(str(room.id), room_id=room.id)


def calls_for(player_id: int) -> list[Call]:
    """Few players have any, which one cheap read can tell."""
    return list(map(_as_call, _calling(player_id)[:_CARDS])) if _wanted_by(player_id).exists() else []


@job("call to a club's table", life=NEWS_FOR, queue="rooms")
def table_opened(room_id: int) -> None:
    """Whoever has the club's page in front sees the table there."""
    elsewhere = [listener for listener in _listeners(room_id) if not live.is_on_page(*listener)]
    for start in range(0, len(elsewhere), _TOLD_AT_ONCE):
        with transaction.atomic():
            for club_id, player_id in elsewhere[start : start + _TOLD_AT_ONCE]:
                refresh_cards(player_id)
                table_is_open.send(player_id, f"club {club_id}", room_id=room_id)


@job("end of a call to a club's table", life=NEWS_FOR, queue="rooms")
def table_taken(room_id: int) -> None:
    for _club_id, player_id in _listeners(room_id):
        refresh_cards(player_id)


@notice("club table")
def table_is_open(player_id: int, room_id: int) -> Message | None:
    seat = _calling(player_id).filter(room=room_id).first()
    if seat is None:
        return None
    room, club_name, host_name = _as_call(seat)
    title = gettext("%(name)s has opened a table") % {"name": host_name}
    until = int(room.created_at.timestamp() * clock.SECOND) + NEWS_FOR
    return Message(title, f"{club_name} · {game_title(room.preset, room.rules.board)}", f"/r/{room.code}", until)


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


@transaction.atomic
def open_table(club: Club, host: Player, open_room: Callable[[], RoomState]) -> RoomState:
    """File the room that `open_room` makes, and call the members to it. Raises Refusal."""
    file_table = _allow_table(club, host)
    room = open_room()
    file_table(room)
    return room


@receiver(room_opening)
def _on_room_opening(
    host: Player, club: str | None = None, like: int | None = None, invited: Player | None = None, **kwargs: Any
) -> Callable[[RoomState], None] | None:
    """Two members who play again do so in the club of their last match."""
    if club is not None:
        return _allow_table(access.find_club(club, host.pk), host)
    shared = access.shared_club_of(like, host.pk, invited.pk) if like and invited else None
    return _allow_table(shared, host) if shared else None


def _allow_table(club: Club, host: Player) -> Callable[[RoomState], None]:
    """Refuse a table that the host may not open. Otherwise give the function that files it once it is open."""
    access.require_member(club, host.pk)
    if settings.RATE_LIMITS:
        _check_quotas(club, host)

    def file_table(room: RoomState) -> None:
        access.file_room(club, room.id)
        call_to(room, host)

    return file_table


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
        live.announce_change(club_id)
        if not has_free_seat(room):
            take_back_call(room)


def _on_dealt(room: RoomState, event: events.Dealt) -> None:
    if event.round == 1 and (club_id := _club_of(room.id)):
        live.announce_change(club_id)


def _on_ended(room: RoomState, event: RoomEvent) -> None:
    if club_id := _club_of(room.id):
        tallies.close(room.id, room.match.rules, was_dealt=bool(room.match.rounds))
        live.announce_change(club_id)
        take_back_call(room)


def _club_of(room_id: int) -> int | None:
    return ClubRoom.objects.filter(room=room_id).values_list("club", flat=True).first()
