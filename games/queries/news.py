"""What a player has yet to be shown of their rooms. No blocked player is named."""

from collections.abc import Collection

from django.db.models import QuerySet

from games.models import PlayerBlock, RoomNews, Seat


def unread_news(player_id: int) -> QuerySet[RoomNews]:
    """The newest first."""
    blocked = PlayerBlock.objects.filter(blocker=player_id).values("blocked")
    news = RoomNews.objects.filter(player=player_id).exclude(invited__in=blocked)
    return news.select_related("room", "invited").order_by("-pk")


def others_in(room_ids: Collection[int], reader_id: int) -> dict[int, list[str]]:
    """The names of the other people in each room."""
    seats = Seat.objects.filter(room__in=room_ids, player__name__gt="").exclude(player=reader_id)
    names: dict[int, list[str]] = {room_id: [] for room_id in room_ids}
    for room_id, name in seats.exclude(player__blocked_by__blocker=reader_id).values_list("room", "player__name"):
        names[room_id].append(name)
    return names
