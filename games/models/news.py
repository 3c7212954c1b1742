"""What became of a room while one of its players was not looking."""

from django.db import models

from games.models.matches import Room
from games.models.players import Player


class RoomNews(models.Model):
    """It is kept until its player has seen it, since the room has by then left their list of matches."""

    class Kind(models.TextChoices):
        WON = "won"
        ENDED = "ended"
        CALLED_OFF = "called_off"
        DECLINED = "declined"
        UNANSWERED = "unanswered"
        SEAT_GIVEN = "seat_given"

    player = models.ForeignKey(Player, models.CASCADE, related_name="room_news", db_index=False)
    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    invited = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", help_text="Who did not come.")

    class Meta:
        verbose_name_plural = "room news"
        indexes = [models.Index(fields=["player", "room"], name="news_of_a_player")]

    def __str__(self) -> str:
        return f"News of room {self.room_id}"
