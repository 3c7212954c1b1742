"""What a player's socket is told on connecting, of rooms other than the one that it may be in."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import RoomNews, Seat
from games.protocol.outgoing import Changed
from games.queries.lobby import awaited_at, kept_seats, open_seats
from games.queries.prepared import Prepared


def news_for(player_id: int) -> list[Changed]:
    """Few players have any, which three cheap reads can tell."""
    news = []
    if _some_news(player_id) or (_a_kept_seat(player_id) and kept_seats(player_id).exists()):
        news.append(Changed(type="invitations"))
    if _a_table_at_rest(player_id) and awaited_at(player_id):
        news.append(Changed(type="awaited"))
    return news


@Prepared
def _some_news(player_id: int) -> QuerySet[RoomNews, Any]:
    return RoomNews.objects.filter(player=player_id).values_list("pk")[:1]


@Prepared
def _a_kept_seat(player_id: int) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(invited=player_id, is_open=True).order_by().values_list("pk")[:1]


@Prepared
def _a_table_at_rest(player_id: int) -> QuerySet[Seat, Any]:
    company = Seat.objects.filter(room=OuterRef("room"), player__isnull=False).exclude(number=OuterRef("number"))
    is_at_rest = Q(room__started_at=None) | Q(room__paused_after__isnull=False)
    is_awaited = Q(is_at_rest, Exists(company)) | Q(room__is_held=True)
    return open_seats(player_id).filter(is_awaited).values_list("pk")[:1]
