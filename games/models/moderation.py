"""What the site's staff have done to players and names."""

from django.db import models

from games.base.names import CHAT_LENGTH
from games.models.players import Player


class StaffAction(models.Model):
    class Kind(models.TextChoices):
        BAN = "ban"
        LIFT = "lift"
        RENAME = "rename"
        UNMARK = "unmark"

    kind = models.CharField(max_length=8, choices=Kind)
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="sanctions", help_text="Null if something else was renamed."
    )
    by = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="staff_actions", help_text="Null if done from a shell."
    )
    old_name = models.CharField(max_length=CHAT_LENGTH, blank=True)
    new_name = models.CharField(max_length=CHAT_LENGTH, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} at {self.at}"
