from django.db import models

from games.models import Player


class Seek(models.Model):
    """Someone who is waiting for an opponent. It is a row so that every process sees it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="seek")
    game = models.CharField(max_length=20)
    rating = models.FloatField()
    since = models.BigIntegerField(help_text="When the wait began, in ms since 1970.")
    was_stood_up = models.BooleanField(default=False, help_text="Their last opponent did not come, so they go first.")
    seen_at = models.BigIntegerField(db_index=True, help_text="When the page last asked, in ms since 1970.")

    def __str__(self) -> str:
        return f"{self.player} seeks {self.game}"
