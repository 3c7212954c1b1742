"""What the site has to tell players, and the devices on which they asked to be told."""

from django.db import models

from games.models.matches import Room
from games.models.players import Player

ENDPOINT_LENGTH = 2000


class RoomNews(models.Model):
    """What became of a room while a player was not looking. It is kept until they have seen it."""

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


class PushSubscription(models.Model):
    """One browser's address at its push service. It belongs to a login, and ends with it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    credential = models.CharField(max_length=64, help_text="The login or token that made it, as its sockets name it.")
    session_key = models.CharField(max_length=40, blank=True, help_text="Empty if a token made it.")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88, help_text="The browser's public key.")
    auth = models.CharField(max_length=24, help_text="The browser's secret for encryption.")
    server_key = models.CharField(max_length=88, help_text="The site's public key when it was made.")
    language = models.CharField(max_length=8)
    renewed_at = models.BigIntegerField(help_text="In ms since 1970.")

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"
