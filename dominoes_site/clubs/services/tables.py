"""Opening a club's table."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access, limits
from dominoes_site.clubs.models import Club, ClubRoom
from dominoes_site.clubs.services import calls
from dominoes_site.lobby.services import room_opening
from games.base.refusals import Refusal
from games.models import Player
from games.queries.lobby import open_seats
from games.rooms.state import RoomState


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
    """Refuse a table that the host may not open, or return the function that files it once it is open."""
    access.require_member(club, host.pk)
    if settings.RATE_LIMITS:
        _check_quotas(club, host)

    def file_table(room: RoomState) -> None:
        access.file_room(club, room.id)
        calls.call_to(room, host)

    return file_table


def waiting_tables_of(club: Club, player: Player) -> QuerySet[ClubRoom]:
    return club.rooms.unfinished().filter(room__in=open_seats(player.pk).values("room"), room__started_at=None)


def _check_quotas(club: Club, host: Player) -> None:
    if waiting_tables_of(club, host).count() >= limits.WAITING_TABLES_A_MEMBER:
        text = _("You are already waiting at %(most)s of the club’s tables. Cancel one first.")
        raise Refusal("rate_limited", text, most=limits.WAITING_TABLES_A_MEMBER)
    if club.rooms.unfinished().count() >= limits.UNFINISHED_TABLES:
        text = _("A club may have at most %(most)s unfinished tables. Wait for one to end.")
        raise Refusal("rate_limited", text, most=limits.UNFINISHED_TABLES)
