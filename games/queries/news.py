"""What a player has yet to be shown of their rooms. A name is its owner's own text, so a blocked player's is left out."""

from django.db.models import QuerySet

from games.models import Player, PlayerBlock, Room, RoomNews


def unread_news(player_id: int) -> QuerySet[RoomNews]:
    """The newest first."""
    blocked = PlayerBlock.objects.filter(blocker=player_id).values("blocked")
    news = RoomNews.objects.filter(player=player_id).exclude(invited__in=blocked)
    return news.select_related("room", "invited").order_by("-pk")


def others_in(room: Room, reader_id: int) -> list[str]:
    """The names of the other people."""
    others = Player.objects.filter(seats__room=room).exclude(pk=reader_id).exclude(blocked_by__blocker=reader_id)
    return list(others.exclude(name="").order_by("seats__number").values_list("name", flat=True))
