"""Who is waiting for opponents. These tables were made by the lobby app, so their migrations are in its folder."""

from django.db import models
from django.urls import reverse

from games.models import Player


class Seek(models.Model):
    """Someone who is waiting for an opponent. It is a row so that every process sees it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="seek")
    game = models.CharField(max_length=20)
    rating = models.FloatField()
    since = models.BigIntegerField(help_text="When the wait began, in ms since 1970.")
    was_stood_up = models.BooleanField(default=False, help_text="Their last opponent did not come, so they go first.")
    seen_at = models.BigIntegerField(db_index=True, help_text="When the page last asked, in ms since 1970.")
    pair = models.CharField(max_length=32, default="", help_text="The token of the pair that they wait in, if any.")

    class Meta:
        app_label = "lobby"

    def __str__(self) -> str:
        return f"{self.player} seeks {self.game}"


class Pair(models.Model):
    """Two friends who look for opponents together. Until one takes up the link, there is only the host."""

    token = models.CharField(max_length=32, unique=True)
    game = models.CharField(max_length=20)
    host = models.OneToOneField(Player, models.CASCADE, related_name="+")
    friend = models.OneToOneField(Player, models.CASCADE, related_name="+", null=True)
    made_at = models.BigIntegerField(db_index=True, help_text="In ms since 1970.")

    class Meta:
        app_label = "lobby"

    def __str__(self) -> str:
        return f"{self.host} and {self.friend} at {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("pair", args=[self.game, self.token])

    def has(self, player_id: int | None) -> bool:
        return player_id is not None and player_id in (self.host_id, self.friend_id)
